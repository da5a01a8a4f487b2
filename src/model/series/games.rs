//! The games of a series.
//!
//! A series is the same secret games for everybody, in order, with one try at each. A day's run is
//! one, and so is a contest.

use std::sync::{Arc, OnceLock};

use jiff::civil::Date;

use crate::game::lair::fair_seed;
use crate::game::{Cause, Game, Kind, Seed};

/// Names one daily run by its day, or one contest by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SeriesId {
    Daily(Date),
    Contest(i64),
}

/// How many games of each kind a series has. The lairs come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeriesPlan {
    pub lairs: u16,
    pub quests: u16,
    /// Whether the series uses only fair lairs, which can be won by reasoning.
    pub has_fair_lairs: bool,
}

impl SeriesPlan {
    pub fn games(self) -> u16 {
        self.lairs.saturating_add(self.quests)
    }
}

/// The games of one daily run or contest, all derived from one secret seed. Sessions and
/// `contest::State` ask it for a player's next game.
#[derive(Clone, Debug)]
pub struct Series {
    pub id: SeriesId,
    pub plan: SeriesPlan,
    pub secret: Seed,
    /// Each game's seed is computed once and shared by all clones, since many players may ask for
    /// it at the same moment.
    seeds: Arc<[OnceLock<Seed>]>,
}

impl Series {
    pub fn new(id: SeriesId, plan: SeriesPlan, secret: Seed) -> Self {
        Self { id, plan, secret, seeds: (0..plan.games()).map(|_| OnceLock::new()).collect() }
    }

    /// Returns the next game for a player who has finished `finished` games, if one is left.
    pub fn game_after(&self, finished: u16) -> Option<DealtGame> {
        let seed = self.seeds.get(usize::from(finished))?;
        let number = finished + 1;
        let kind = if number <= self.plan.lairs { Kind::Lair } else { Kind::Quest };
        let seed = *seed.get_or_init(|| {
            let seed = self.secret.child(number);
            if kind == Kind::Lair && self.plan.has_fair_lairs { fair_seed(seed) } else { seed }
        });
        let place = SeriesGame { series: self.id, number, of: self.plan.games() };
        Some(DealtGame { place, game: Game::new(kind, seed) })
    }
}

/// One game of a series, before its first turn.
pub struct DealtGame {
    pub place: SeriesGame,
    pub game: Game,
}

/// A game's place in a series, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeriesGame {
    pub series: SeriesId,
    pub number: u16,
    pub of: u16,
}

/// How one game of a series went. It is kept even after the game's result has been pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub cause: Cause,
    pub turns: u16,
}
