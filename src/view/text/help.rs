//! `help` for each screen, and the rules of each game.

use crate::game::Kind;
use crate::model::Prompt;
use crate::view::page::{Page, Tone};

type Items = &'static [(&'static str, &'static str)];

const NAME: Items = &[
    ("NAME", "Play as NAME: 1 to 20 letters, digits, _ or -."),
    ("top", "See the leaderboards."),
    ("json", "Switch to JSON, for scripts, until you disconnect."),
    ("quit", "Leave."),
];
const LOBBY: Items = &[
    ("lair, quest", "Start or resume a ranked game. 1 and 2 do the same."),
    ("lair SEED", "Practise, unranked, on dungeon number SEED. Also quest SEED."),
    ("rules lair", "How a game works. Also rules quest."),
    ("daily", "Play your next game of today's run."),
    ("watch NAME", "Follow somebody's games live."),
    ("history [NAME]", "Recent results, with their ids."),
    ("replay ID", "Go through a finished game turn by turn."),
    ("register", "Guard your name with a password, or change it."),
];
const LAIR: Items = &[
    ("move N", "Walk to room N. The number alone will do."),
    ("cast N", "Send a spell into room N, if you think the dragon is there."),
    ("map", "Read your notes on the rooms you have visited."),
];
pub const DRAGON: Items = &[
    ("r or run", "Flee down a random tunnel, into whatever is there."),
    ("c or cast", "Spend a spell. Half the time he dies; otherwise you do."),
    ("h or hide", "Half the time he leaves; otherwise you burn."),
];
const QUEST: Items = &[
    ("w, a, s, d", "Step north, west, south or east. Or spell it out: north."),
    ("wwdd", "Take up to 20 steps, stopping when something happens."),
    ("p", "Drink a potion, for full health."),
    ("describe", "The map in words. H is you, M monster, F farmer, P potion."),
];
const FIGHT: Items = &[
    ("a or attack", "Strike. If the monster lives, it strikes back."),
    ("r or run", "Try to get away. If you fail, it strikes."),
    ("p or potion", "Drink a potion, for full health. It strikes meanwhile."),
];
const ANY_GAME: Items = &[
    ("look, rules", "See the screen again, or how the game works."),
    ("lobby", "Pause a ranked game, or end a practice game."),
    ("abandon", "Give up at once. A ranked or daily game counts as lost."),
];
const WATCH: Items = &[("look", "See the player's screen again."), ("lobby", "Stop watching.")];
const REPLAY: Items =
    &[("Enter", "The next turn."), ("all", "The rest of the game."), ("lobby", "Stop the replay.")];
const ANYWHERE: Items = &[
    ("top", "The leaderboards. Add lair, quest or daily, and bots."),
    ("stats [NAME]", "Your totals, or somebody else's."),
    ("who", "Who is here."),
    ("say TEXT", "Speak to everyone."),
    ("tell NAME TEXT", "Speak to one player."),
    ("notices on|off", "Hear others, or play in peace."),
    ("color on|off", "Use color, or plain text."),
    ("json", "Switch to JSON, for scripts, until you disconnect."),
    ("quit", "Leave. A ranked game is saved for next time."),
];

pub fn commands(page: &mut impl Page, prompt: Prompt) {
    let here: &[Items] = match prompt {
        Prompt::Name | Prompt::Password => return items(page, NAME),
        Prompt::Lobby => &[LOBBY],
        Prompt::Lair => &[LAIR, ANY_GAME],
        Prompt::Dragon => &[DRAGON, ANY_GAME],
        Prompt::Quest => &[QUEST, ANY_GAME],
        Prompt::Fight => &[FIGHT, ANY_GAME],
        Prompt::Watch => &[WATCH],
        Prompt::Replay => &[REPLAY],
    };
    page.line(Tone::Title, "Here:");
    here.iter().for_each(|list| items(page, list));
    page.line(Tone::Title, "Anywhere:");
    items(page, ANYWHERE);
}

pub fn items(page: &mut impl Page, items: &[(&str, &str)]) {
    for (command, about) in items {
        page.item(command, about);
    }
}

/// What can be done here, in one line.
pub fn in_brief(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Name | Prompt::Password => "Type a name, or `top`, `help` or `quit`.",
        Prompt::Lobby => {
            "Here you can type `lair`, `quest`, `daily`, `top`, `say`, `help` or `quit`."
        }
        Prompt::Lair => "Here you can type `move N`, `cast N`, `map`, `look`, `lobby` or `help`.",
        Prompt::Dragon => "Here you can type `run`, `cast`, `hide` or `help`.",
        Prompt::Quest => "Here you can type `w` (north), `a`, `s`, `d`, `p`, `lobby` or `help`.",
        Prompt::Fight => "Here you can type `a` (attack), `r` (run), `p` (potion) or `help`.",
        Prompt::Watch => "Here you can type `look`, `say TEXT`, `lobby` or `help`.",
        Prompt::Replay => "Here you can press Enter, or type `all`, `lobby` or `help`.",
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
];
const QUEST_RULES: &[&str] = &[
    "To win, slay all six monsters and gather all four items: two potions, armor and a sword. \
     Everything is hidden until you stand on it or beside it (diagonals do not count).",
    "On the map H is you, M a monster, F a farmer and P a potion. A small letter is one that you \
     are done with.",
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
    for paragraph in paragraphs {
        page.blank();
        page.line(Tone::Plain, paragraph);
    }
}
