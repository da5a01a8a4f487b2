//! Words the greeting, the login and the lobby.

use jiff::civil::Date;

use super::{Count, daily};
use crate::game::Kind;
use crate::model::{
    Client, ContestStatus, Menu, Message, Name, NextStep, PasswordStep, Paused, SaveStatus, Screen,
    Slot,
};
use crate::view::Recipient;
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

// The question is a full line, because TinyFugue hides a prompt until telnet has been agreed.
pub fn ask_name(page: &mut impl Page) {
    page.line(Tone::Plain, "What is your name? Any will do; you need no account.");
}

/// `past` has the name's number of games and its last day of play, if it has been here.
pub fn confirm_name(page: &mut impl Page, name: &Name, past: Option<(u32, Option<Date>)>) {
    let Some((games, last)) = past else {
        // The name is not repeated, since it may be a password.
        return page.line(Tone::Plain, "To play under that name, type it once more.");
    };
    let last = last.map(|day| format!(", last on {day}")).unwrap_or_default();
    page.line(
        Tone::Warning,
        format_args!(
            "{name} has been here before, and has finished {}{last}.",
            Count(games, "game")
        ),
    );
    let way = if page.medium() == Medium::Browser { "say so" } else { "type the name once more" };
    page.line(Tone::Plain, format_args!("If that is you, {way}. If not, choose another name."));
}

/// The label of the page's password field.
pub fn password_label(screen: &Screen) -> &'static str {
    match screen {
        Screen::Password(PasswordStep::Old) => "Old password",
        Screen::Password(PasswordStep::New | PasswordStep::Replacement) => "New password",
        Screen::Password(PasswordStep::Again) => "New password again",
        _ => "Password",
    }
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
            format!(
                "Choose a password of your own. Your temporary password is used up once you have.{warning}"
            )
        }
        PasswordStep::Again => return page.line(Tone::Plain, "Type the same password again."),
    };
    page.line(Tone::Plain, request);
    if !client.hides_passwords {
        page.line(Tone::Warning, TYPING_SHOWS);
    }
}

/// Returns a warning to follow a request for a new password, or nothing if the link is encrypted.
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

/// Writes the lobby's menu. A browser gets none of it, because its scene has the same.
pub fn menu(page: &mut impl Page, menu: &Menu, contest: Option<&ContestStatus>) {
    if page.medium() == Medium::Browser {
        return;
    }
    if let Some(words) = contest.and_then(super::contest::missed_entry) {
        page.line(Tone::Warning, words);
    }
    daily::record_and_card(page, &menu.standing.daily);
    page.line(Tone::Plain, "Choose a game:");
    if let Some(about) = contest.and_then(super::contest::offer) {
        page.item("contest", &about);
    }
    page.item("1 or lair", "The dragon lair: feel your way to the gold in the dark.");
    page.item("2 or quest", "The hero quest: explore a map and slay six monsters.");
    page.item("practice", "A lair with hints, which is not ranked.");
    page.item("daily", &daily::offer(menu));
    page.hint("Also: `top`, `who`, `say TEXT`, `watch NAME`, `help` and `quit`.");
}

/// Suggests what to type next, as the last line of a menu or of another reply that ends in the
/// lobby.
pub fn next_step(page: &mut impl Page, message: &Message, to: Recipient) {
    let paused = match message {
        Message::Welcome { menu, .. } | Message::Lobby { menu, .. } => &menu.paused[..],
        Message::Turn(_)
        | Message::Review { .. }
        | Message::Replayed { .. }
        | Message::PasswordSet { .. } => &[],
        _ => return,
    };
    let Some(step) = to.next_step else { return };
    // The game to resume first is listed last, nearest to the prompt.
    for Paused { slot, turns, .. } in paused.iter().rev() {
        let (game, turns) = (slot.word(), Count(*turns, "turn"));
        page.hint(&format!("Your {game} game is paused after {turns}; `{game}` resumes it."));
    }
    page.hint(match step {
        _ if paused.first().is_some_and(|it| NextStep::resuming(it.slot) == step) => return,
        NextStep::Practice => "New here? Type `practice` to learn the lair, with hints.",
        NextStep::Ranked(Kind::Lair) => "Type `lair` for a ranked game.",
        NextStep::Ranked(Kind::Quest) => "Type `quest` for a ranked game.",
        NextStep::Daily => "Type `daily` for your next game of today's run.",
        NextStep::Contest => super::contest::next_step(to.contest),
        NextStep::Review => "A mistake, or bad luck? Type `review` to see.",
        NextStep::Again => "Type `again` for another game.",
    });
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
