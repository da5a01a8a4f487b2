//! From the greeting to the lobby.

use super::Count;
use crate::model::{ContestStatus, Name, PasswordStep, Paused, SaveStatus, Screen, Slot};
use crate::view::page::{Page, Tone};

pub const TYPING_SHOWS: &str = "Your typing shows on the screen, unless your client hides it.";

pub fn greeting(page: &mut impl Page, motd: &str, screen: &Screen) {
    page.line(Tone::Title, "Welcome to Yore, a land of dragons, heroes and stolen gold.");
    for line in motd.lines() {
        page.line(Tone::Plain, line);
    }
    match screen {
        Screen::Code => {
            page.line(Tone::Plain, "This server needs a join code. The host can tell you it.")
        }
        _ => ask_name(page),
    }
}

// A full line, because TinyFugue hides a prompt until telnet has been agreed.
pub fn ask_name(page: &mut impl Page) {
    page.line(Tone::Plain, "What is your name? Any will do; you need no account.");
}

pub fn ask_password(page: &mut impl Page, screen: &Screen, typing_shows: bool) {
    let Screen::Password(step) = screen else { return };
    let request = match step {
        PasswordStep::Login => "That name has a password. Type it, or an empty line to go back.",
        PasswordStep::Old => "Type your old password, or an empty line to go back.",
        PasswordStep::New => {
            "Choose a password, or type an empty line to go back. The connection is not \
             encrypted (telnet never is), so pick one that you use nowhere else."
        }
        PasswordStep::Replacement => {
            "Your temporary password is used up, so choose one of your own now. The connection is \
             not encrypted, so pick one that you use nowhere else."
        }
        PasswordStep::Again => return page.line(Tone::Plain, "Type the same password again."),
    };
    page.line(Tone::Plain, request);
    if typing_shows {
        page.line(Tone::Warning, TYPING_SHOWS);
    }
}

pub fn welcome(page: &mut impl Page, name: &Name, unreadable: &[Slot], newer: &[Slot]) {
    page.blank();
    page.line(Tone::Title, format_args!("Well met, {name}."));
    for slot in newer {
        let game = slot.word();
        let text = format_args!(
            "Your saved {game} game is from a newer Yore. It is kept until the host upgrades."
        );
        page.line(Tone::Warning, text);
    }
    for slot in unreadable {
        let game = slot.word();
        let text = format_args!("Your saved {game} game could not be read. It counts for nothing.");
        page.line(Tone::Warning, text);
    }
}

pub fn menu(page: &mut impl Page, paused: &[Paused], contest: Option<&ContestStatus>) {
    page.line(Tone::Plain, "Choose a game:");
    if let Some(status) = contest {
        super::contest::menu_item(page, status);
    }
    page.item("1 or lair", "The dragon lair: feel your way to the gold in the dark.");
    page.item("2 or quest", "The hero quest: explore a map and slay six monsters.");
    page.item("daily", "Today's run: the same dungeons for everyone, one try.");
    for Paused { slot, turns } in paused {
        let (game, turns) = (slot.word(), Count(*turns, "turn"));
        page.hint(&format!("Your {game} game is paused after {turns}; `{game}` resumes it."));
    }
    page.hint("Also: `top`, `who`, `say TEXT`, `watch NAME`, `help` and `quit`.");
}

pub fn left_game(page: &mut impl Page, what: SaveStatus) {
    match what {
        SaveStatus::NothingToSave => page.line(Tone::Plain, "Your practice game is over."),
        _ => saved(page, what),
    }
}

pub fn saved(page: &mut impl Page, saved: SaveStatus) {
    match saved {
        SaveStatus::NothingToSave => {}
        SaveStatus::OnDisk => page.line(Tone::Good, "Your game is saved."),
        SaveStatus::InMemoryOnly => page.line(
            Tone::Warning,
            "Your latest moves were not recorded yet: the server cannot write to its database. \
             They are lost if it stops before it can.",
        ),
    }
}
