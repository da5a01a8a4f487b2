//! Words what concerns other players: who is here, what they say, and their watched games.

use super::{Count, lobby, scores, turn};
use crate::messages::{Notice, OnlinePlayer, Place};
use crate::model::names::Name;
use crate::model::play::Turn;
use crate::model::scores::Board;
use crate::view::page::{Medium, Page, Table, Tone};

pub fn place(place: &Place) -> String {
    match place {
        Place::Lobby => "in the lobby".into(),
        Place::Playing(mode, view) => {
            format!("in a {} {}, at turn {}", mode.word(), view.kind().word(), view.turns())
        }
        Place::Watching(player) => format!("watching {player}"),
        Place::Replaying => "watching a replay".into(),
    }
}

pub fn who(page: &mut impl Page, listed: &[OnlinePlayer], others: usize, recipient: Option<&Name>) {
    page.line(Tone::Title, format_args!("{} online", Count(listed.len() + others, "player")));
    let table = Table {
        headings: vec!["Name", "Where"],
        word_columns: 2,
        rows: listed
            .iter()
            .map(|player| vec![player.name.to_string(), place(&player.place)])
            .collect(),
        own: listed.iter().position(|player| Some(&player.name) == recipient),
    };
    let watch = |OnlinePlayer { name, .. }: &OnlinePlayer| {
        if Some(name) == recipient { Vec::new() } else { vec![format!("watch {name}")] }
    };
    page.table_with_commands(table, listed.iter().map(watch).collect());
    if others > 0 {
        page.line(Tone::Plain, format_args!("...and {others} more."));
    }
    if others > 0 && listed.len() < Board::MAX_ROWS {
        let command = format!("who {}", Board::MAX_ROWS);
        page.typing_hint(&format!("`{command}` lists more."));
        page.button("List more", &command);
    }
}

pub fn watching(page: &mut impl Page, player: &Name, current: Option<&Turn>) {
    page.push(Tone::Plain, format_args!("You now see what {player} sees."));
    if page.medium() == Medium::Browser {
        // The empty hint ends the paragraph.
        page.hint("");
    } else {
        page.hint(" Type `lobby` to stop watching.");
    }
    match current {
        Some(current) => turn::for_watcher(page, player, current),
        None => page.line(Tone::Plain, "They are between games; the next one will show here."),
    }
}

/// Writes a notice. The server's own start with a star, which no name can.
pub fn notice(page: &mut impl Page, notice: &Notice) {
    let news = match notice {
        Notice::Said { from, text } => return page.quote(format_args!("{from} says"), text),
        Notice::Told { from, text } => return page.tell(format_args!("{from} tells you"), text),
        Notice::Announced(text) => return page.quote("* The host announces", text),
        Notice::Turn { player, turn } => return turn::for_watcher(page, player, turn),
        Notice::Contest(news) => return super::contest_news::news(page, news),
        Notice::ShutOut(name) => {
            format!("{name} does not want to be watched. You are back in the lobby.")
        }
        Notice::NewLeader { board, name } => {
            format!("{name} now leads the {}!", scores::board_name(*board))
        }
        Notice::Dropped(count) => {
            format!("You fell behind and missed {}.", Count(*count, "notice"))
        }
        Notice::WatchedBy(name) => format!("{name} is watching you."),
        Notice::Undelivered(name) => format!("{name} has left, and never got what you told them."),
        Notice::NewDailyRun => "A new daily run is open.".into(),
        Notice::TypingShows => lobby::TYPING_SHOWS.into(),
        Notice::Paused(name) => format!("{name} has gone back to the lobby."),
        Notice::Hidden(name) => {
            format!("{name} is in a game that is hidden, since others play the same dungeon.")
        }
        Notice::Left(name) => format!("{name} has left. You are back in the lobby."),
    };
    page.line(Tone::Chat, format_args!("* {news}"));
}
