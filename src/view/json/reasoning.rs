//! Defines the `hint`, `review` and `choices` fields.

use serde::Serialize;

use crate::game::Action;
use crate::game::lair::{Choice, Dangers, Gamble, Hint, Odds, Review, Step};
use crate::view::spelling::typed;

#[derive(Serialize)]
pub(super) struct WireHint {
    command: &'static str,
    risk: f64,
    odds: Vec<WireDangers>,
}

#[derive(Serialize)]
struct WireDangers {
    room: u8,
    pit: f64,
    bats: f64,
}

/// Compares what the player did on a turn with the safest thing that they could have done.
#[derive(Serialize)]
struct WireJudged<T> {
    turn: u16,
    #[serde(flatten)]
    taken: T,
    safest: T,
}

#[derive(Serialize)]
pub(super) struct WireReview {
    review: Vec<WireJudged<WireDangers>>,
    choices: Vec<WireJudged<WireGamble>>,
}

#[derive(Serialize)]
struct WireGamble {
    command: &'static str,
    risk: f64,
}

impl From<&Hint> for WireHint {
    fn from(hint: &Hint) -> Self {
        Self {
            command: typed(Action::Lair(hint.action)),
            risk: share(hint.risk),
            odds: hint.odds.iter().map(|prospect| prospect.dangers.into()).collect(),
        }
    }
}

impl From<&Review> for WireReview {
    fn from(review: &Review) -> Self {
        let step = |&Step { turn, taken, safest, .. }: &Step| WireJudged {
            turn,
            taken: taken.dangers.into(),
            safest: safest.dangers.into(),
        };
        let choice = |&Choice { turn, taken, safest }: &Choice| WireJudged {
            turn,
            taken: taken.into(),
            safest: safest.into(),
        };
        Self {
            review: review.steps().map(step).collect(),
            choices: review.choices().map(choice).collect(),
        }
    }
}

impl From<Dangers> for WireDangers {
    fn from(Dangers { room, pit, bats }: Dangers) -> Self {
        Self { room: room.number(), pit: share(pit), bats: share(bats) }
    }
}

impl From<Gamble> for WireGamble {
    fn from(Gamble { action, risk }: Gamble) -> Self {
        Self { command: typed(Action::Lair(action)), risk: share(risk) }
    }
}

fn share(odds: Odds) -> f64 {
    f64::from(odds.cases) / f64::from(odds.of.max(1))
}
