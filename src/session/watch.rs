//! `watch`: follows another player live, from game to game.

use super::player::Player;
use super::{Activity, Answer, Call, Context, Typed, anywhere, chat, lobby};
use crate::model::{Message, Mode, Name, Notice, Occasion, Place, Turn};

/// What a player gets of a notice.
pub enum Delivery {
    All,
    Instead(Notice),
    Nothing,
}

pub(super) struct Watch {
    player: Name,
    /// The daily game that the watcher was last told they may not see.
    hidden: Option<Mode>,
}

pub(super) fn start(name: &str, cx: &mut Call<'_>) -> Answer {
    follow(&chat::someone_else(name, &cx.player.name)?, cx)
}

pub(super) fn stop(world: &mut Context) {
    world.stop_watching();
    world.move_to(Place::Lobby);
}

fn follow(player: &Name, cx: &mut Call<'_>) -> Answer {
    let today = cx.world.today();
    let (player, place) = cx.world.watch(player, |place| match place {
        Place::Playing(mode, _) => cx.player.may_see(*mode, today),
        _ => Ok(()),
    })?;
    let turn = match place {
        Place::Playing(mode, view) => {
            Some(Turn { occasion: Occasion::Look, mode, events: Vec::new(), view, ending: None })
        }
        _ => None,
    };
    cx.world.move_to(Place::Watching(player.clone()));
    cx.next = Some(Activity::Watching(Watch { player: player.clone(), hidden: None }));
    Ok(Message::Watching { player, turn })
}

impl Watch {
    pub async fn respond(&self, typed: Typed<'_>, cx: &mut Call<'_>) -> Answer {
        match typed.words {
            ["lobby"] => {
                stop(cx.world);
                Ok(lobby::enter(None, cx))
            }
            ["look" | "l"] => follow(&self.player, cx),
            ["watch", name] => start(name, cx),
            _ => anywhere::respond(typed, cx).await,
        }
    }

    pub fn filter_turn(&mut self, turn: &Turn, watcher: &Player, world: &Context) -> Delivery {
        if turn.mode.daily().is_none() || watcher.may_see(turn.mode, world.today()).is_ok() {
            Delivery::All
        } else if self.hidden.replace(turn.mode) == Some(turn.mode) {
            Delivery::Nothing
        } else {
            Delivery::Instead(Notice::HiddenDaily(self.player.clone()))
        }
    }
}
