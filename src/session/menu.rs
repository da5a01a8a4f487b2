//! The lobby's menu.

use super::context::Context;
use super::player::{Activity, Player};
use crate::messages::{DailyGames, Menu, Message, Paused, Subject};
use crate::model::names::Name;
use crate::model::play::{SaveStatus, Slot};
use crate::model::series::DailyRecord;

/// Returns the lobby's message. If the player has just left a game, `left` says how its save went.
pub(super) fn show(player: &mut Player, left: Option<SaveStatus>, cx: &Context) -> Message {
    Message::Lobby { menu: refresh(player, cx), left }
}

/// Makes the menu, and puts it in view if the player is in the lobby.
pub(super) fn refresh(player: &mut Player, cx: &Context) -> Box<Menu> {
    let services = &cx.services;
    let today = player.note_date(cx);
    let daily = match player.daily.last_game(today) {
        Some(game) => DailyGames { finished: game.number, of: game.of },
        None => DailyGames { finished: 0, of: services.live().daily.games() },
    };
    let record = match &player.daily.progress {
        Some(progress) => progress.record.on(today, player.unfinished_run()),
        None => DailyRecord::default(),
    };
    let standing = services.store.stats(player.name(), record);
    let mut paused = player.paused.list();
    if let Some(game) = paused_contest_game(player.name(), cx) {
        paused.push(game);
    }
    let menu = Box::new(Menu { paused, daily, standing });
    if let Activity::Lobby = player.activity() {
        player.in_view.subject = Subject::Menu(menu.clone());
    }
    menu
}

fn paused_contest_game(name: &Name, cx: &Context) -> Option<Paused> {
    let status = cx.services.contests.latest_status(Some(name))?;
    let turns = status.turns_in_game()?;
    Some(Paused { slot: Slot::Contest, turns, league: status.own?.league })
}
