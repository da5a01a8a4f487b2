//! Words the greeting, the login and the lobby.

use super::{Count, daily};
use crate::game::Kind;
use crate::messages::{
    Client, Menu, Message, NameQuestion, NextStep, PasswordStep, Paused, Screen, Stakes,
};
use crate::model::contests::ContestStatus;
use crate::model::names::Name;
use crate::model::play::{SaveStatus, Slot};
use crate::view::Recipient;
use crate::view::page::{Medium, Page, Tone};

pub const TYPING_SHOWS: &str = "Your typing shows on the screen, unless your client hides it.";
pub const LOGGED_IN_AFRESH: &str = "You were logged in afresh. Ranked games are kept, but a \
    practice game, a watch or a replay has ended, and you may have missed chat.";

pub fn greeting(page: &mut impl Page, motd: &str, screen: &Screen) {
    page.line(Tone::Title, "Welcome to Yore, a land of dragons, heroes and stolen gold.");
    for line in motd.lines() {
        page.line(Tone::Plain, line);
    }
    match screen {
        Screen::Code => {
            page.line(Tone::Plain, "This server needs a join code. The host can tell you it.");
        }
        _ => ask_name(page),
    }
}

// The question is a full line, because TinyFugue hides a prompt until telnet has been agreed.
pub fn ask_name(page: &mut impl Page) {
    page.line(Tone::Plain, "What is your name? Any will do; you need no account.");
}

pub fn confirm_name(page: &mut impl Page, name: &Name, question: &NameQuestion) {
    match question {
        // The line is not repeated here or in a suggestion, since it may be a password.
        NameQuestion::Repeat => page.line(
            Tone::Plain,
            "Some clients send a password after a name that did not get in. If that was your \
             name, type it once more.",
        ),
        NameQuestion::Spelling { member } => {
            page.line(Tone::Warning, format_args!("Did you mean {member}?"));
            page.typing_hint(&format!("If so, type `{member}`. If not, type your name once more."));
        }
        NameQuestion::Taken { stakes, free } => {
            page.line(Tone::Warning, what_is_at_stake(name, stakes));
            let is_browser = page.medium() == Medium::Browser;
            let other = match free {
                Some(free) if is_browser => format!("play as {free} or choose another name"),
                Some(free) => format!("type `{free}` or another name"),
                None => "choose another name".into(),
            };
            let own = if is_browser { "say so" } else { "type the name once more" };
            page.hint(&format!("If that is not you, {other}. If it is you, {own}."));
        }
    }
}

fn what_is_at_stake(name: &Name, stakes: &Stakes) -> String {
    let mut text = match stakes.finished_games {
        0 => format!("{name} has been here before."),
        games => format!("{name} has been here before, and has finished {}.", Count(games, "game")),
    };
    if let Some(day) = stakes.last_played {
        text += &format!(" They last played on {day}.");
    }
    if stakes.has_unfinished_game {
        text += " They have an unfinished game.";
    }
    if stakes.is_online {
        text += " Somebody is playing under that name now, and would be disconnected.";
    }
    text
}

/// Returns the label of the page's button that keeps the name which was asked about.
pub fn confirm_label(name: &Name, question: &NameQuestion) -> String {
    match question {
        NameQuestion::Taken { .. } => "Yes, that is me".into(),
        NameQuestion::Repeat | NameQuestion::Spelling { .. } => format!("No, I am {name}"),
    }
}

pub fn offer_password(page: &mut impl Page) {
    page.typing_hint("Type `register` to set a password, so that nobody else can use your name.");
    page.button("Guard my name with a password", "register");
}

/// Returns the label of the page's password field.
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
                "Choose a password of your own. Your temporary password is used up once you \
                 have.{warning}"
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
fn encryption_warning(client: Client) -> &'static str {
    if client.is_encrypted {
        ""
    } else {
        " The connection is not encrypted, so pick one that you use nowhere else."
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
        let game = slot.word();
        let turns = Count(*turns, "turn");
        page.hint(&format!("Your {game} game is paused after {turns}; `{game}` resumes it."));
    }
    let is_already_suggested =
        paused.first().is_some_and(|game| NextStep::resuming(game.slot) == step);
    if is_already_suggested {
        return;
    }
    page.hint(match step {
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
