//! From the greeting to the lobby.

use super::Count;
use crate::model::{Client, ContestStatus, Name, PasswordStep, Paused, SaveStatus, Screen, Slot};
use crate::view::page::{Medium, Page, Tone};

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

pub fn ask_password(page: &mut impl Page, screen: &Screen, client: Client) {
    let Screen::Password(step) = screen else { return };
    let way_back = if page.medium() == Medium::Browser {
        "press Back"
    } else {
        "type an empty line to go back"
    };
    let warning = encryption_warning(client);
    let request = match step {
        PasswordStep::Login => format!("That name has a password. Type it, or {way_back}."),
        PasswordStep::Old => format!("Type your old password, or {way_back}."),
        PasswordStep::New => format!("Choose a password, or {way_back}.{warning}"),
        PasswordStep::Replacement => {
            format!("Your temporary password is used up, so choose one of your own now.{warning}")
        }
        PasswordStep::Again => return page.line(Tone::Plain, "Type the same password again."),
    };
    page.line(Tone::Plain, request);
    if !client.hides_passwords {
        page.line(Tone::Warning, TYPING_SHOWS);
    }
}

/// To follow a sentence that asks for a new password.
pub fn encryption_warning(client: Client) -> &'static str {
    match client.is_encrypted {
        true => "",
        false => " The connection is not encrypted, so pick one that you use nowhere else.",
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
