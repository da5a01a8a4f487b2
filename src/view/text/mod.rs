//! Words every screen. The displays call `message` for a reply and `notice` for a notice.

mod cave;
mod contest;
mod contest_news;
mod daily;
mod ending;
mod help;
mod hint;
mod lair;
mod lobby;
mod odds;
mod players;
mod quest;
mod refusal;
mod review;
mod scores;
pub mod standing;
mod time;
mod turn;
mod voice;

pub use contest::{missed_entry, offer as contest_offer, terms as contest_terms};
pub use daily::{card as daily_card, offer as daily_offer, record as daily_record};
pub use lair::sign_words;
pub use lobby::{confirm_label, next_step, password_label};
pub use odds::Percent;
pub use players::{notice, place};
pub use quest::{map_in_short, map_in_words, whereabouts};
pub use refusal::{explain, of_press as explain_press};
pub use scores::{age, board_name};
pub use time::{TimeLeft, length as length_of_time};

use std::fmt;

use super::page::{Page, Tone};
use super::{Recipient, Terminal};
use crate::messages::{CloseReason, Message, Prompt, Screen, Switch};
use crate::model::play::SaveStatus;

pub fn prompt(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Code => "Code: ",
        Prompt::Name => "Name: ",
        Prompt::Password => "Password: ",
        Prompt::Lobby => "lobby> ",
        Prompt::Lair => "lair> ",
        Prompt::Dragon => "run, cast or hide> ",
        Prompt::Quest => "Enter direction (wasd) or 'p' to use a potion: ",
        Prompt::Fight => "Enter an action ('r' to run, 'a' to attack, or 'p' to use a potion): ",
        Prompt::Watch | Prompt::Replay => "watch> ",
    }
}

/// Returns a message as plain text, for the few that JSON mode passes on in words.
pub fn plainly(what: &Message, screen: &Screen) -> String {
    let mut out = Vec::new();
    message(&mut Terminal::PLAIN.page(&mut out), what, Recipient::at(screen));
    String::from_utf8_lossy(&out).replace('\r', "")
}

/// Writes a reply onto the page.
pub fn message(page: &mut impl Page, message: &Message, recipient: Recipient) {
    let screen = recipient.screen;
    match message {
        Message::Greeting { motd } => lobby::greeting(page, motd, screen),
        Message::Nothing | Message::CaughtUp(_) | Message::Protocol => {}
        Message::Interrupted => {
            page.blank();
            page.hint(match screen.prompt() {
                Prompt::Password => "An empty line goes back, and `quit` there leaves.",
                _ => "To leave, type `quit`.",
            });
        }
        Message::Refused(why) => refusal::write(page, why, screen),
        Message::Help(None) => help::here(page, screen.prompt()),
        Message::Help(Some(topic)) => help::on_topic(page, topic, screen.prompt()),
        Message::Rules(kind) => help::rules(page, *kind),
        Message::Switched(switch, on) => switched(page, *switch, *on),
        Message::Goodbye(saved) => {
            lobby::saved(page, *saved);
            page.line(Tone::Story, "Farewell, and come back to Yore soon.");
        }

        Message::AskName => lobby::ask_name(page),
        Message::ConfirmName { name, question } => lobby::confirm_name(page, name, question),
        Message::AskPassword => lobby::ask_password(page, screen, recipient.client),
        Message::PasswordSet { .. } => {
            page.line(Tone::Good, "Your password is set, and guards your name.");
        }
        Message::PasswordUnchanged => page.line(Tone::Plain, "Nothing was changed."),
        Message::Welcome {
            name,
            menu,
            missed,
            unreadable,
            newer,
            is_chat_logged,
            is_by_token,
            offers_password,
            ..
        } => {
            lobby::welcome(page, name, unreadable, newer);
            if *is_by_token {
                page.line(Tone::Warning, lobby::LOGGED_IN_AFRESH);
            }
            if let Some(missed) = missed {
                contest::missed_end(page, missed);
            }
            if *offers_password {
                lobby::offer_password(page);
            }
            if *is_chat_logged {
                page.line(Tone::Warning, "The host keeps a log of all that is said and told here.");
            }
            match screen {
                Screen::Password(_) => lobby::ask_password(page, screen, recipient.client),
                _ => lobby::menu(page, menu, recipient.contest),
            }
        }
        Message::Lobby { menu, left } => {
            if let Some(saved) = left {
                lobby::left_game(page, *saved);
            }
            lobby::menu(page, menu, recipient.contest);
        }

        Message::Opening { turn, is_familiar } => {
            turn::opening(page, turn, *is_familiar, recipient);
        }
        Message::Turn(turn) => turn::for_player(page, turn, recipient),
        Message::Notes { view, is_drawn } => {
            lair::notes(page, view);
            if *is_drawn && !page.is_spoken() {
                cave::draw(page, view);
            }
        }
        Message::Searched(view) if page.is_spoken() => quest::describe(page, view),
        Message::Searched(view) => quest::searched(page, view),
        Message::Hint(hint) => hint::write(page, hint),
        Message::Review { review, last_turn } => {
            if let Some(ending) = &last_turn.ending {
                review::write(page, review, ending, last_turn.view.turns());
            }
        }
        Message::Described(view) => quest::describe(page, view),

        Message::LeftContest => page.line(Tone::Plain, "You have left the contest."),
        Message::Standing(standing) => standing::show(page, standing, recipient.name),
        Message::EnteredContest { offers_password } => {
            if let Some(status) = recipient.contest {
                contest::show(page, status, None, recipient.name);
            }
            if *offers_password {
                lobby::offer_password(page);
            }
        }
        Message::Contest(standing) => {
            if let Some(status) = recipient.contest {
                contest::show(page, status, standing.as_deref(), recipient.name);
            }
        }
        Message::Contests(contests) => standing::list(page, contests),
        Message::Boards(boards) => scores::boards(page, boards, recipient.name),
        Message::Stats(stats) => scores::stats(page, stats),
        Message::History { player, results, has_hidden, now } => {
            if *has_hidden {
                page.line(Tone::Plain, "The contest's games are hidden until it ends.");
            }
            if !has_hidden || !results.is_empty() {
                scores::history(page, player, results, *now);
            }
        }
        Message::Who { listed, others } => players::who(page, listed, *others, recipient.name),
        Message::Ignoring(name, true) => page.line(
            Tone::Good,
            format_args!("Until you leave, you do not hear {name}, and they cannot watch you."),
        ),
        Message::Ignoring(name, false) => {
            page.line(Tone::Good, format_args!("You hear {name} again."));
        }
        Message::Said(words) => page.quote("You say", words),
        Message::Told { to, text, is_link_down } => {
            page.quote(format_args!("You tell {to}"), text);
            if *is_link_down {
                page.line(
                    Tone::Warning,
                    format_args!("{to}'s link is down. They will get this if they come back soon."),
                );
            }
        }
        Message::Watching { player, turn } => players::watching(page, player, turn.as_ref()),
        Message::Replayed { of, turns } => turn::replayed(page, of, turns),
    }
}

pub fn closing(page: &mut impl Page, why: CloseReason, saved: SaveStatus) {
    page.line(Tone::Warning, closing_line(why));
    lobby::saved(page, saved);
}

pub fn closing_line(why: CloseReason) -> &'static str {
    match why {
        CloseReason::Shutdown => "The server is shutting down. Come back in a while.",
        CloseReason::Replaced => "A newer connection has taken over your name, so this one ends.",
        CloseReason::Kicked => "The host has disconnected you.",
        CloseReason::Banned => "The host has banned you from this server.",
        CloseReason::Idle => "You have been idle for too long, so the server is hanging up.",
        CloseReason::LoginTimeout => "You did not log in in time, so the server is hanging up.",
        CloseReason::WriteTimeout => {
            "Your client has stopped reading, so the server is hanging up."
        }
        CloseReason::Full => "Sorry, the server is full. Try again in a while.",
        CloseReason::AddressFull => {
            "Sorry, the server is full for your address: too many connections."
        }
        CloseReason::Protocol => "Yore cannot understand this client. Connect with telnet or nc.",
        CloseReason::Fault => "The server met a fault of its own and must hang up. Connect again.",
    }
}

fn switched(page: &mut impl Page, switch: Switch, on: bool) {
    let text = match (switch, on) {
        (Switch::Notices, true) => "Notices are on: you hear what others say.",
        (Switch::Notices, false) => "Notices are off: you will not hear what others say.",
        (Switch::Color, true) => "Color is on.",
        (Switch::Color, false) => "Color is off.",
    };
    page.line(Tone::Good, text);
}

/// Shows a number and its noun, as in "1 turn" and "2 turns".
pub struct Count<N>(pub N, pub &'static str);

impl<N: fmt::Display + PartialEq + From<u8>> fmt::Display for Count<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(number, noun) = self;
        let plural = if *number == N::from(1) { "" } else { "s" };
        write!(f, "{number} {noun}{plural}")
    }
}

/// Lists up to twenty items, and counts the rest, as in "a, b and 3 more".
pub fn some_of(items: &[impl AsRef<str>]) -> String {
    const MOST: usize = 20;
    let mut shown: Vec<String> = items.iter().take(MOST).map(|item| item.as_ref().into()).collect();
    if items.len() > MOST {
        shown.push(format!("{} more", items.len() - MOST));
    }
    listed(&shown)
}

/// Joins the items as "a", "a and b" or "a, b and c".
fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match &items[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
