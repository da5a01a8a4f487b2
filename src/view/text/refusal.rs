//! Says why a line was refused, and what to do about it.

use std::borrow::Cow;

use super::help;
use crate::game::{Illegal, View};
use crate::messages::{InUse, Refusal, Screen};
use crate::model::names::Name;
use crate::model::scores::Board;
use crate::tools::MAX_LINE_BYTES;
use crate::view::page::{Medium, Page, Tone};

pub fn write(page: &mut impl Page, refusal: &Refusal, screen: &Screen) {
    page.line(Tone::Warning, explain(refusal, screen));
    if matches!(refusal, Refusal::Unknown { .. } | Refusal::OnlyInGame | Refusal::BadName(_)) {
        help::reminder(page, screen.prompt());
    }
    // Enter opens the same line for commands and chat, so it is easy to forget `say`.
    if page.medium() != Medium::Lines && matches!(refusal, Refusal::Unknown { nearest: None }) {
        page.hint("To chat, start with `say`, as in `say hello`.");
    }
}

/// Says why a key or a button did nothing, in one short line that does not speak of typing.
pub fn of_press(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::Illegal(Illegal::MapEdge) => "That way is the edge of Yore.",
        Refusal::Illegal(Illegal::InFight) => "Hero is in a fight: attack, run or drink a potion.",
        Refusal::Illegal(Illegal::NoFight) => "There is no fight here.",
        Refusal::Illegal(Illegal::NoPotions) => "Hero has no potions.",
        Refusal::Illegal(Illegal::FullHealth) => "Hero is at full health, and keeps the potion.",
        Refusal::Illegal(Illegal::DragonHere) => "The dragon is here: run, cast or hide.",
        Refusal::Illegal(Illegal::NoDragon) => "That is for when you meet the dragon.",
        Refusal::Illegal(Illegal::NoSpells) => "Your wand has no spells left.",
        Refusal::PracticeOnly => "Hints are for practice lairs only.",
        Refusal::NoLastGame => "Finish a game first.",
        Refusal::NoLastLair => "Finish a lair first.",
        Refusal::DailyDone => "You have played today's run. A new one opens tomorrow.",
        Refusal::UnknownReplay => "The replay has ended. Press Lobby to go on.",
        Refusal::NoKnownWay => "No way through explored rooms leads there.",
        Refusal::AlreadyThere => "You are there already.",
        _ => "That does not work now.",
    }
}

/// Says why a line was refused, for a player or a script that typed it.
pub fn explain(refusal: &Refusal, screen: &Screen) -> Cow<'static, str> {
    let words = match refusal {
        Refusal::LineTooLong => {
            return format!(
                "That line was over the limit of {MAX_LINE_BYTES} bytes, and was ignored."
            )
            .into();
        }
        Refusal::NotUtf8 => {
            "That line was ignored, since it is not UTF-8. Set your terminal to UTF-8, or type \
             it without accents."
        }
        Refusal::Unknown { nearest: None } => "Unknown command.",
        Refusal::Unknown { nearest: Some(word) } => {
            return format!("Unknown command. Did you mean '{word}'?").into();
        }
        Refusal::Usage(usage) => return format!("Type it like this: {usage}").into(),
        Refusal::BadRowCount => {
            return format!("A list shows from 1 to {} rows.", Board::MAX_ROWS).into();
        }
        Refusal::OnlyInLobby => "That works in the lobby. Type 'lobby' to go there.",
        Refusal::OnlyInGame => "That works only in a game of your own.",
        Refusal::NoJsonInBrowser => "JSON mode is for scripts, on the telnet port.",
        // A telnet client may not be recognised until after its first line.
        Refusal::NoTerminal if matches!(screen, Screen::Name) => {
            "The full screen needs telnet, or ssh with a terminal. If this is telnet, try once \
             more."
        }
        Refusal::NoTerminal => {
            "The full screen needs telnet, or ssh with a terminal. This client plays in lines."
        }
        Refusal::NoSingleKeys => {
            "Your client will not send single keys, which the full screen needs. ssh will. \
             busybox telnet does so once only: connect again, and type 'screen on' before your \
             name."
        }
        Refusal::StorageFailed => {
            "The server cannot use its database just now, so that was not done. Tell the host."
        }
        Refusal::StorageFull => {
            "The server cannot write to its disk, and has no room to hold another result. Tell \
             the host. You can still 'practice'."
        }
        Refusal::NewerSave => {
            "Your unfinished game needs a newer Yore, and a new game would replace it. Ask the \
             host to upgrade. You can still 'practice'."
        }
        Refusal::Busy => "The server could not deal with that just now.",
        Refusal::WrongScene => "That was pressed on an earlier screen, so it was not done.",
        Refusal::WrongPrompt => "That was meant for another question, so it was not used.",
        Refusal::StrayPassword => {
            "The link dropped, so that was not used, and your password is unchanged. 'register' \
             starts again."
        }
        Refusal::BadName(why) | Refusal::NotAName { why, .. } => return why.to_string().into(),
        Refusal::Misspelled { why, member } => {
            return format!("{why} Did you mean {member}?").into();
        }
        Refusal::NameInUse { why, free } => return name_in_use(*why, free.as_ref()).into(),
        Refusal::NameGone => {
            "The host has just changed or removed that name. What is your name now?"
        }
        Refusal::TooManyLogins => {
            "There have been too many logins from your address. Wait a moment, then try again."
        }
        Refusal::TooManyNames => {
            "Your address has stored too many new names. Wait a little, or use a name that has \
             played here before."
        }
        Refusal::Banned => "That name is banned here.",
        Refusal::WrongCode => "That is not the join code. Ask the host for it.",
        Refusal::WrongPassword => {
            "Wrong password. Try again, or go back. The host can reset a forgotten one."
        }
        Refusal::WrongToken => "Your earlier session has ended. What is your name?",
        Refusal::PasswordNeeded => "You need a password of your own before you go on. Type one.",
        Refusal::TooManyGuesses => "Too many guesses at once. Wait a little, then try again.",
        Refusal::PasswordsDiffer => "The two passwords differ. Choose one, and type it twice.",
        Refusal::SamePassword => "That is the temporary password. Choose one of your own.",
        Refusal::Illegal(illegal) => return against_the_rules(*illegal, screen),
        Refusal::RunTooLong { most } => {
            return format!("One line can take at most {most} steps.").into();
        }
        Refusal::CompassLetter => {
            "The keys are 'w' (north), 'a' (west), 's' (south) and 'd' (east). Or spell it out: \
             'north'."
        }
        Refusal::NoExploring => {
            "Only the quest has 'explore'. Here you choose each room yourself, as in 'move 7'."
        }
        Refusal::NoWayBack => "You did not come here from a room next door. Type a room's number.",
        Refusal::NoKnownWay => {
            "No way through explored rooms leads there. 'map' shows those that you know."
        }
        Refusal::AlreadyThere => "You are there already.",
        Refusal::NextDoor(room) => {
            return format!(
                "Room {room} is next door, and unexplored. To enter it, type '{room}'."
            )
            .into();
        }
        Refusal::NoLastGame => {
            "You have not finished a game yet. Choose 'lair', 'quest' or 'daily'."
        }
        Refusal::NoLastLair => {
            "You have not finished a lair since you connected. 'history' lists ids for 'review \
             ID'."
        }
        Refusal::NotALair => "That game was a quest, and only a lair has a review.",
        Refusal::PracticeOnly => {
            "Hints are for practice lairs only. In the lobby, 'practice' starts one."
        }
        Refusal::BadSeed => {
            return format!("A seed is a whole number from 0 to {}.", u64::MAX).into();
        }
        Refusal::DailyDone => {
            "You have played today's run. A new one opens tomorrow; see 'top daily', or 'stats' \
             for your line to share."
        }
        Refusal::DailySpoiler => {
            "That is a daily game that you have yet to finish. Play it first: 'daily'."
        }
        Refusal::ContestSpoiler => {
            "That game is hidden until the contest ends, since others play the same dungeon."
        }
        Refusal::NoContest => "There is no contest. The host opens one.",
        Refusal::UnknownContest => "No contest has that name. 'top contests' lists them.",
        Refusal::NotEntered => "You are not in the contest.",
        Refusal::ContestBegun => {
            "You have begun a game of the contest, so only the host can take you out."
        }
        Refusal::EntryClosed => {
            "Entry to the contest has closed. Ask the host to admit you, or see 'top contest'."
        }
        Refusal::NotInvited => {
            "This contest is for another group, or you have played its dungeons already. The \
             host can admit you."
        }
        Refusal::UnknownPlayer => "No player has that name. 'who' lists those online.",
        Refusal::NotOnline(name) => {
            return format!("{name} is not online. 'who' lists those who are.").into();
        }
        Refusal::NotListening(name) => {
            return format!("{name} has notices off, and cannot hear you.").into();
        }
        Refusal::InboxFull(name) => {
            return format!("{name} has too many tells waiting, so that one was not sent.").into();
        }
        Refusal::NobodyToReplyTo => "Nobody has told you anything yet. Use 'tell NAME TEXT'.",
        Refusal::Yourself => "That is you. 'who' lists the others.",
        Refusal::Muted => "The host has muted you, so nobody heard that.",
        Refusal::ChatOff => "The host has switched chat off, so nobody heard that.",
        Refusal::Ignored => "That player does not want to be watched.",
        Refusal::TooManyIgnored { most } => {
            return format!("You can ignore at most {most} names. 'notices off' silences all.")
                .into();
        }
        Refusal::TooFast => "You are talking too fast, so nobody heard that. Wait a moment.",
        Refusal::UnknownReplay => {
            "No stored game has that id; old ones are cleared out. 'history' lists yours."
        }
    };
    words.into()
}

fn name_in_use(why: InUse, free: Option<&Name>) -> String {
    let (state, way_on) = match why {
        InUse::Contest => (
            "That name is in the contest, on another device.",
            "ask the host to admit you, and then give it again",
        ),
        InUse::Online => (
            "Somebody is using that name on another device.",
            "quit there, or ask the host to disconnect it. A lost link frees it within three \
             minutes",
        ),
    };
    let example = free.map(|name| format!(", such as {name}")).unwrap_or_default();
    format!("{state} If it is not yours, choose another{example}. If it is, {way_on}.")
}

fn against_the_rules(illegal: Illegal, screen: &Screen) -> Cow<'static, str> {
    Cow::Borrowed(match (illegal, screen) {
        (Illegal::NoSuchExit, Screen::Playing { view: View::Lair(view), .. }) => {
            let [first, second, third] = view.exits;
            return format!("No tunnel leads there. Choose {first}, {second} or {third}.").into();
        }
        (Illegal::NoSuchExit | Illegal::NotThisGame, _) => "You cannot do that now.",
        (Illegal::NoSpells, _) => "Your wand has no spells left.",
        (Illegal::DragonHere, _) => "The dragon is here! Type just 'run', 'cast' or 'hide'.",
        (Illegal::NoDragon, _) => "The dragon is not here. Type a room's number to go there.",
        (Illegal::MapEdge, _) => "That way is the edge of Yore. Choose another.",
        (Illegal::NoPotions, _) => "Hero has no potions.",
        (Illegal::FullHealth, _) => "Hero is at full health, and keeps the potion.",
        (Illegal::InFight, _) => "Hero is in a fight! Type one of 'a', 'r' and 'p'.",
        (Illegal::NoFight, _) => {
            "There is no fight here. Explore with 'x', or move with 'w', 'a', 's' or 'd'."
        }
    })
}
