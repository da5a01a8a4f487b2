//! Puts the dragon lair into words.

use super::voice::Voice;
use super::{listed, odds};
use crate::command;
use crate::game;
use crate::game::lair::{Action, Deduction, Event, Note, Secrets, Signs, Spell, View};
use crate::messages::Prompt;
use crate::model::play::Mode;
use crate::view::page::{Medium, Page, Table, Tone};

const SIGNS: &str = "Next door, a draft means a pit, wings mean bats and smoke the dragon.";

pub fn opening(page: &mut impl Page, mode: Mode, is_familiar: bool) {
    let is_browser = page.medium() == Medium::Browser;
    if is_browser {
        let hint = if mode.is_kept() { "" } else { " Hint shows the safest room." };
        page.line(Tone::Good, format_args!("Find the gold. Choose a room to go to.{hint}"));
        page.line(Tone::Plain, SIGNS);
    }
    if is_familiar {
        return page.line(Tone::Title, "** The Dragon Lair: a new cave, and gold to find **");
    }
    page.line(Tone::Title, "** The Dragon Lair **");
    page.line(
        Tone::Story,
        "You are a wizard, out for a walk in the woods, when the trees blink out and you stand in \
         the dark of a dragon's lair. So this is where the townspeople's gold has been going! \
         Find it to win. You have a wand with five dragon-kill spells.",
    );
    if is_browser {
        return;
    }
    page.line(Tone::Plain, SIGNS);
    if page.medium() == Medium::Lines {
        page.line(
            Tone::Plain,
            "Type a room's number to go there; \"New\" lists those not yet explored.",
        );
        page.hint("Also: `map`, `back`, `travel N`, `cast N`, `rules` and `help`.");
        if !mode.is_kept() {
            page.hint("Not sure where to go? Type `hint` for the safest room, and why.");
        }
    } else {
        let hint = if mode.is_kept() { "" } else { "`hint`, " };
        page.line(Tone::Plain, "Press an arrow to take the tunnel that is drawn that way.");
        page.hint(&format!("Or type a room's number, {hint}`cast N`, `rules` or `help`."));
    }
    page.blank();
}

pub fn event(page: &mut impl Page, event: Event, voice: Voice) {
    let them = voice.object();
    let their = voice.possessive();
    let crouch = || voice.does("crouch", "crouches") + " behind a large boulder";
    let (tone, sentence) = match event {
        Event::Bats { to } => (
            Tone::Warning,
            format!("Bats seize {them}, whirl through the dark and let go in room {to}."),
        ),
        Event::Ran { to } => {
            (Tone::Plain, format!("{} blindly into room {to}.", voice.does("run", "runs")))
        }
        Event::DragonMet => {
            (Tone::Danger, format!("Two eyes open above {them}, as big as shields."))
        }
        Event::Hid { found: true } => {
            (Tone::Danger, format!("{}, but he has seen {them}.", crouch()))
        }
        Event::Hid { found: false } => (
            Tone::Good,
            format!(
                "{}. Blinded by his own smoke, the dragon gives up and wanders off down a tunnel.",
                crouch()
            ),
        ),
        Event::Spell(Spell::Hit) => {
            (Tone::Good, format!("{their} spell strikes! The dragon is dead."))
        }
        Event::Spell(Spell::Missed) => {
            (Tone::Danger, format!("{their} spell goes wide, and its light gives {them} away."))
        }
        Event::Spell(Spell::Wasted) => {
            (Tone::Plain, format!("{their} spell fizzles out. The dragon was not there."))
        }
    };
    page.line(tone, sentence);
}

/// Describes the room that the wizard is in.
pub fn scene(page: &mut impl Page, view: &View, voice: Voice) {
    let View { room, exits, signs, spells, chart, .. } = *view;
    let [first, second, third] = exits;
    page.push(Tone::Hero, format_args!("{} in room {room}.", voice.does("are", "is")));
    page.push(
        Tone::Plain,
        format_args!(" Tunnels lead to {first}, {second} and {third}. Spells: {spells}."),
    );
    let unexplored = exits.into_iter().filter(|&exit| !chart.is_explored(exit));
    let unexplored: Vec<_> = unexplored.map(|exit| exit.to_string()).collect();
    if !unexplored.is_empty() {
        page.push(Tone::Faint, format_args!(" New: {}.", unexplored.join(", ")));
    }
    page.end_paragraph();
    if signs.draft {
        page.line(Tone::Warning, voice.does("feel", "feels") + " a draft.");
    }
    if signs.wings {
        page.line(Tone::Warning, voice.does("hear", "hears") + " wings flapping.");
    }
    if signs.smoke {
        page.line(Tone::Danger, voice.does("smell", "smells") + " smoke.");
    }
    if view.dragon_here {
        page.line(Tone::Danger, "The dragon is here!");
    }
}

/// Says where a walk through explored rooms went.
pub fn walked(page: &mut impl Page, steps: &[game::Action]) {
    let room = |step: &game::Action| match step {
        game::Action::Lair(Action::Move(room)) => Some(room.to_string()),
        _ => None,
    };
    let rooms: Vec<_> = steps.iter().filter_map(room).collect();
    page.line(Tone::Plain, format_args!("You walk to room {}.", rooms.join(", then ")));
}

/// Explains the choices at the dragon. Practice also gives the risk of running.
pub fn choices(page: &mut impl Page, view: &View, mode: Mode) {
    let is_browser = page.medium() == Medium::Browser;
    let running = if mode.is_kept() {
        None
    } else {
        Some(Deduction::of(&view.chart).risk_of_running(view.exits))
    };
    if is_browser {
        // A phone may show only the first lines, so they sum it all up.
        let running = match running {
            Some(risk) => format!("Running has a {} risk.", odds::Percent(risk)),
            None if view.signs.draft => "Running takes any tunnel, and you feel a draft.".into(),
            None => "Running takes any tunnel.".into(),
        };
        page.push(Tone::Danger, "You have met the dragon!");
        page.line(
            Tone::Plain,
            format_args!(" Casting or hiding kills you half the time. {running}"),
        );
    } else if let Some(risk) = running {
        page.line(Tone::Warning, odds::of_running(risk));
    }
    for entry in command::TABLE.iter().filter(|entry| entry.prompts == [Prompt::Dragon]) {
        let is_unarmed = entry.name() == Some("cast") && view.spells == 0;
        let name = match entry.button_at(Prompt::Dragon) {
            Some((button, _)) if is_browser => button.label,
            _ => entry.usage,
        };
        let about = if is_unarmed { "Not now: your wand is empty." } else { entry.about };
        page.item(name, about);
    }
}

pub fn notes(page: &mut impl Page, &View { room: here, chart, .. }: &View) {
    let notes: Vec<_> = chart.notes().collect();
    let row = |Note { room, exits, signs, .. }: &Note| {
        let exits =
            exits.map(|exit| format!("{exit}{}", if chart.is_explored(exit) { "" } else { "?" }));
        let signs = sign_words(*signs);
        vec![
            format!("{room}{}", if *room == here { " (here)" } else { "" }),
            exits.join(", "),
            if signs.is_empty() { "none".into() } else { listed(&signs) },
        ]
    };
    page.line(Tone::Title, "Your notes (? marks a room that you have not explored)");
    page.table(Table {
        headings: vec!["Room", "Tunnels", "Signs when last there"],
        word_columns: 3,
        rows: notes.iter().map(row).collect(),
        own: notes.iter().position(|note| note.room == here),
    });
}

/// Names the signs that are present.
pub fn sign_words(signs: Signs) -> Vec<&'static str> {
    let mut words = Vec::new();
    if signs.draft {
        words.push("draft");
    }
    if signs.wings {
        words.push("wings");
    }
    if signs.smoke {
        words.push("smoke");
    }
    words
}

/// Says where everything was, once the game is over.
pub fn reveal(page: &mut impl Page, secrets: &Secrets) {
    let Secrets { gold, pits: [pit_a, pit_b], bats: [bats_a, bats_b], dragon, .. } = *secrets;
    page.push(
        Tone::Plain,
        format_args!(
            "The gold was in room {gold}, the pits in {pit_a} and {pit_b}, the bats in {bats_a} \
             and {bats_b}, and the dragon "
        ),
    );
    match dragon {
        Some(room) => page.line(Tone::Plain, format_args!("in {room}.")),
        None => page.line(Tone::Plain, "dead."),
    }
}
