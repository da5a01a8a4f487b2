//! Writes `help` for each screen, and the rules of each game.

use crate::command::{self, Entry};
use crate::game::Kind;
use crate::messages::Prompt;
use crate::view::page::{Medium, Page, Tone};

/// Answers `help`. In a browser the answer is about taps, and a button leads to the typed commands.
pub fn here(page: &mut impl Page, prompt: Prompt) {
    if page.medium() != Medium::Browser || matches!(prompt, Prompt::Code | Prompt::Name) {
        return commands(page, prompt);
    }
    let words = match prompt.game() {
        Some(Kind::Lair) => {
            "Tap a room next door to go there, or one further off to walk to it. To send a spell \
             down a tunnel, press Wand first."
        }
        Some(Kind::Quest) => {
            "Explore walks on until something happens. Tap a square to walk there, or take one \
             step with North, West, South or East."
        }
        None => {
            "The gold button is always a good next step. Practice teaches the lair, and the other \
             games count on the boards."
        }
    };
    page.line(Tone::Plain, words);
    page.hint("To chat, type `say hello` in the line below, or `tell NAME hello`.");
    if prompt.game().is_none() {
        page.button("Lair rules", "rules lair");
        page.button("Quest rules", "rules quest");
    }
    page.button("Typed commands", "help commands");
}

fn commands(page: &mut impl Page, prompt: Prompt) {
    let is_browser = page.medium() == Medium::Browser;
    let suits = |entry: &Entry| entry.suits_browser || !is_browser;
    if matches!(prompt, Prompt::Code | Prompt::Name) {
        return list(page, prompt, suits);
    }
    page.line(Tone::Title, "Here:");
    list(page, prompt, |entry| suits(entry) && !entry.is_listed_everywhere());
    page.line(Tone::Title, "Anywhere:");
    list(page, prompt, |entry| suits(entry) && entry.is_listed_everywhere());
}

/// Answers `help WORD`. A word that is not a command gets the usual list.
pub fn on_topic(page: &mut impl Page, topic: &str, prompt: Prompt) {
    let entries = command::entries_for(topic, prompt);
    if entries.is_empty() {
        if topic != "commands" {
            page.line(Tone::Warning, "That is no command. These are:");
        }
        return commands(page, prompt);
    }
    for entry in &entries {
        page.item(entry.usage, entry.about);
    }
    if entries.iter().all(|entry| !entry.prompts.contains(&prompt)) {
        page.hint("That does not work here; `help` lists what does.");
    }
}

fn list(page: &mut impl Page, prompt: Prompt, is_wanted: impl Fn(&Entry) -> bool) {
    for entry in command::entries_at(prompt).filter(|entry| is_wanted(entry)) {
        if let Some(form) = entry.listing_at(prompt) {
            page.item(form, entry.about);
        }
    }
}

/// Says in one line what can be typed here.
pub fn reminder(page: &mut impl Page, prompt: Prompt) {
    let parts: Vec<_> =
        command::entries_at(prompt).filter_map(|entry| entry.reminder_at(prompt)).collect();
    if let [rest @ .., last] = &parts[..] {
        page.hint(&format!("Here you can type {} or {last}.", rest.join(", ")));
    }
}

const LAIR_RULES: &[&str] = &[
    "Find the gold to win. The lair has 20 rooms, each with three tunnels. Next door to a danger \
     you get a sign of it, but not which tunnel it comes from. The gold gives no sign.",
    "A draft means one of the two bottomless pits. To enter one is death.",
    "Wings mean one of the two bat colonies. Bats drop you in a random room, then move away.",
    "Smoke means the dragon. Three turns in four he moves to an adjacent room. If you meet, you \
     must run, cast or hide; casting and hiding each work half the time, and otherwise you die.",
    "Your wand holds five spells. One cast down a tunnel has the same odds if the dragon is \
     there, and is wasted if not. Killing him makes the lair safer, but only the gold wins.",
    "Think: a room with no draft proves all three of its neighbours free of pits. The daily run's \
     lairs are chosen so that such reasoning reaches the gold. In practice, a hint shows how.",
];
const MAP_OF_LETTERS: &str = "On the map H is you, M a monster, F a farmer and P a potion. A small \
                              letter is one that you are done with.";
const MAP_OF_PICTURES: &str = "On the map the green squares are searched. A faded figure is one \
                               that you are done with.";
const QUEST_RULES: &[&str] = &[
    "To win, slay all six monsters and gather all four items: two potions, armor and a sword. \
     Everything is hidden until you stand on it or beside it (diagonals do not count).",
    MAP_OF_LETTERS,
    "One farmer gives you armor once 2 monsters are dead; it takes a third off each blow. The \
     other gives a sword (20-50 damage, against the dagger's 10-30) once 4 are. Go back to them.",
    "In a fight you act first. A monster hits for half to all of its attack level. Running works \
     75%, 50%, 25% or 0% of the time, at speed 0, 1, 2 or 3. Monsters keep their wounds.",
    "A potion restores you to 100 health. Nothing else heals.",
];

pub fn rules(page: &mut impl Page, kind: Kind) {
    let (title, paragraphs) = match kind {
        Kind::Lair => ("The dragon lair", LAIR_RULES),
        Kind::Quest => ("The hero quest", QUEST_RULES),
    };
    page.line(Tone::Title, title);
    for &paragraph in paragraphs {
        let has_pictures = paragraph == MAP_OF_LETTERS && page.medium() == Medium::Browser;
        page.blank();
        page.line(Tone::Plain, if has_pictures { MAP_OF_PICTURES } else { paragraph });
    }
}
