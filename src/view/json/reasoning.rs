//! Defines the `hint` and `review` fields.

use serde::Serialize;

use crate::game::Action;
use crate::game::lair::{Hint, Odds, Prospect, Step};
use crate::view::spelling::typed;

#[derive(Serialize)]
pub(super) struct WireHint {
    command: &'static str,
    odds: Vec<WireRisk>,
}

#[derive(Serialize)]
struct WireRisk {
    room: u8,
    pit: f64,
    bats: f64,
}

#[derive(Serialize)]
pub(super) struct WireStep {
    turn: u16,
    #[serde(flatten)]
    taken: WireRisk,
    safest: WireRisk,
}

impl From<&Hint> for WireHint {
    fn from(hint: &Hint) -> Self {
        Self {
            command: typed(Action::Lair(hint.action)),
            odds: hint.odds.iter().map(WireRisk::from).collect(),
        }
    }
}

impl From<&Prospect> for WireRisk {
    fn from(prospect: &Prospect) -> Self {
        Self { room: prospect.room.number(), pit: share(prospect.pit), bats: share(prospect.bats) }
    }
}

impl From<&Step> for WireStep {
    fn from(Step { turn, taken, safest, .. }: &Step) -> Self {
        Self { turn: *turn, taken: taken.into(), safest: safest.into() }
    }
}

fn share(odds: Odds) -> f64 {
    f64::from(odds.pairs) / f64::from(odds.of.max(1))
}
