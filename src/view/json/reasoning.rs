//! `hint` and `review`.

use serde::Serialize;

use crate::game::Action;
use crate::game::lair::{Hint, Odds, Prospect, Step};
use crate::view::spelling::typed;

#[derive(Serialize)]
pub(super) struct WireHint {
    command: &'static str,
    odds: Vec<WireOdds>,
}

#[derive(Serialize)]
struct WireOdds {
    #[serde(flatten)]
    risk: WireRisk,
    bats: f64,
}

#[derive(Serialize)]
struct WireRisk {
    room: u8,
    pit: f64,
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
        let odds = |room: &Prospect| WireOdds { risk: room.into(), bats: share(room.bats) };
        Self {
            command: typed(Action::Lair(hint.action)),
            odds: hint.odds.iter().map(odds).collect(),
        }
    }
}

impl From<&Prospect> for WireRisk {
    fn from(prospect: &Prospect) -> Self {
        Self { room: prospect.room.number(), pit: share(prospect.pit) }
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
