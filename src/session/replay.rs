//! `replay`: a stored game turn by turn, rebuilt from its record.

use super::{Activity, Answer, Call, Typed, anywhere, lobby};
use crate::game::{Game, Record};
use crate::model::{Message, Occasion, Place, RecordStatus, Refusal, Summary, Turn};

pub(super) struct Replay {
    summary: Summary,
    record: Record,
    game: Game,
}

pub(super) async fn start(id: &str, cx: &mut Call<'_>) -> Answer {
    let id = id.trim_start_matches('#').parse().map_err(|_| Refusal::UnknownReplay)?;
    let (summary, record) = cx.world.stored_game(id).await?.ok_or(Refusal::UnknownReplay)?;
    cx.player.may_see(summary.mode, cx.world.today())?;
    let game = Game::new(record.kind(), record.seed());
    let replay = Box::new(Replay { summary, record, game });
    let opening = replay.show(Occasion::Opening);
    cx.world.move_to(Place::Replaying);
    cx.next = Some(Activity::Replaying(replay));
    Ok(opening)
}

impl Replay {
    pub async fn respond(&mut self, typed: Typed<'_>, cx: &mut Call<'_>) -> Answer {
        match typed.words {
            [] | ["next" | "n"] => Ok(self.advance(1, cx)),
            ["all"] => Ok(self.advance(usize::MAX, cx)),
            ["look" | "l"] => Ok(self.show(Occasion::Look)),
            ["lobby"] => Ok(lobby::enter(None, cx)),
            _ => anywhere::respond(typed, cx).await,
        }
    }

    fn show(&self, occasion: Occasion) -> Message {
        let turn = Turn::new(occasion, self.summary.mode, Vec::new(), &self.game);
        Message::Replayed { of: self.summary.clone(), turns: vec![turn] }
    }

    fn advance(&mut self, most: usize, cx: &mut Call<'_>) -> Message {
        let mut turns = Vec::new();
        while turns.len() < most && self.game.ending().is_none() {
            let mut turn = self.next_turn();
            if let Some(ending) = &mut turn.ending {
                ending.status = RecordStatus::Past(self.summary.id);
                cx.world.move_to(Place::Lobby);
                cx.next = Some(Activity::Lobby);
            }
            turns.push(turn);
        }
        Message::Replayed { of: self.summary.clone(), turns }
    }

    /// A record that stops short of an ending was abandoned there.
    fn next_turn(&mut self) -> Turn {
        let command = self.record.action(self.game.record().turns());
        let played = command.and_then(|command| Some((command, self.game.play(command).ok()?)));
        let (occasion, events) = match played {
            Some((command, events)) => (Occasion::Played(command), events),
            None => {
                self.game.abandon();
                (Occasion::Abandoned, Vec::new())
            }
        };
        Turn::new(occasion, self.summary.mode, events, &self.game)
    }
}
