//! The rules of both games. A seed and commands go in, and events and the player's view come out.
//! This module does no I/O, reads no clock and writes no sentences for players.

mod dice;
pub mod lair;
pub mod quest;
mod record;
#[cfg(test)]
pub mod tests;

pub use dice::Seed;
pub use record::Record;

use strum::VariantArray;

use lair::Lair;
use quest::Quest;
use record::LogicVersion;

/// A game that reaches this many turns is lost, which also bounds its record.
pub const MAX_TURNS: u16 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Kind {
    Lair,
    Quest,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Lair => "lair",
            Self::Quest => "quest",
        }
    }
}

/// One turn's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Lair(lair::Action),
    Quest(quest::Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Lair(lair::Event),
    Quest(quest::Event),
}

/// All that the player can see, and no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Lair(lair::View),
    Quest(quest::View),
}

impl View {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Lair(_) => Kind::Lair,
            Self::Quest(_) => Kind::Quest,
        }
    }

    pub fn turns(&self) -> u16 {
        match self {
            Self::Lair(view) => view.turns,
            Self::Quest(view) => view.turns,
        }
    }

    /// Returns exactly the actions that the game accepts now, provided that it is not over.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        let slots = match self {
            Self::Lair(view) => view.actions().map(|slot| slot.map(Action::Lair)),
            Self::Quest(view) => view.actions().map(|slot| slot.map(Action::Quest)),
        };
        slots.into_iter().flatten()
    }
}

/// The actions that are allowed at one moment. There are never more than six.
type Actions<A> = [Option<A>; 6];

/// Why a command was refused. A refused command changes nothing and draws no dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    NoSuchExit,
    NoSpells,
    DragonHere,
    NoDragon,
    MapEdge,
    NoPotions,
    FullHealth,
    InFight,
    NoFight,
    /// The game is over, or the command belongs to the other game.
    NotThisGame,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Cause {
    Gold,
    Pit,
    Dragon,
    Complete,
    Monster,
    Abandoned,
    Exhausted,
    /// The contest ended before the game did.
    Time,
}

impl Cause {
    pub fn is_win(self) -> bool {
        match self {
            Self::Gold | Self::Complete => true,
            Self::Pit
            | Self::Dragon
            | Self::Monster
            | Self::Abandoned
            | Self::Exhausted
            | Self::Time => false,
        }
    }

    pub fn outcome(self) -> &'static str {
        if self.is_win() { "won" } else { "lost" }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Gold => "gold",
            Self::Pit => "pit",
            Self::Dragon => "dragon",
            Self::Complete => "complete",
            Self::Monster => "monster",
            Self::Abandoned => "abandoned",
            Self::Exhausted => "exhausted",
            Self::Time => "time",
        }
    }
}

/// The hidden state of either game.
#[derive(Debug, PartialEq)]
enum Rules {
    Lair(Lair),
    Quest(Quest),
}

impl Rules {
    fn view(&self, turns: u16) -> View {
        match self {
            Self::Lair(lair) => View::Lair(lair.view(turns)),
            Self::Quest(quest) => View::Quest(quest.view(turns)),
        }
    }
}

/// A game of either kind, with the record that rebuilds it. This is how the rest of the server uses
/// the rules: a session calls `play` for each turn, and `replay` to resume a save.
#[derive(Debug, PartialEq)]
pub struct Game {
    rules: Rules,
    record: Record,
    /// The view is cached, because each turn asks for it several times.
    view: View,
    ending: Option<Cause>,
    fatal_turn: Option<Box<lair::FatalTurn>>,
}

impl Game {
    pub fn new(kind: Kind, seed: Seed) -> Self {
        Self::start_of(&Record::new(LogicVersion::NEWEST, kind, seed))
    }

    /// Returns a recorded game as it was before its first turn, under the record's version of the
    /// rules.
    pub fn start_of(record: &Record) -> Self {
        let version = record.version();
        let kind = record.kind();
        let seed = record.seed();
        let rules = match (version, kind) {
            (LogicVersion::V1, Kind::Lair) => Rules::Lair(Lair::new(seed)),
            (LogicVersion::V1, Kind::Quest) => Rules::Quest(Quest::new(seed)),
        };
        let record = Record::new(version, kind, seed);
        Self { view: rules.view(0), rules, record, ending: None, fatal_turn: None }
    }

    /// Rebuilds a game, or returns `None` if the rules refuse a command in the record.
    pub fn replay(record: &Record) -> Option<Self> {
        let mut game = Self::start_of(record);
        for turn in 0..record.turns() {
            let action = record.action(turn)?;
            game.play(action).ok()?;
        }
        Some(game)
    }

    /// Takes one turn and returns what happened in it.
    pub fn play(&mut self, action: Action) -> Result<Vec<Event>, Illegal> {
        let mut events = Vec::new();
        self.ending = match (&mut self.rules, action) {
            _ if self.ending.is_some() => return Err(Illegal::NotThisGame),
            (Rules::Lair(lair), Action::Lair(action)) => lair.play(action, &mut events)?,
            (Rules::Quest(quest), Action::Quest(action)) => quest.play(action, &mut events)?,
            _ => return Err(Illegal::NotThisGame),
        };
        if let Some(Cause::Pit | Cause::Dragon) = self.ending
            && let View::Lair(before) = self.view
            && let Action::Lair(action) = action
        {
            self.fatal_turn = Some(Box::new(lair::FatalTurn::new(before, action, &events)));
        }
        self.record.push(action);
        self.view = self.rules.view(self.record.turns());
        if self.record.turns() >= MAX_TURNS {
            self.ending.get_or_insert(Cause::Exhausted);
        }
        Ok(events)
    }

    /// Ends a game that is still in play. Any cause but `Cause::Time` counts as abandoning it. This
    /// is not a turn, so the record does not show it.
    pub fn cut_short(&mut self, cause: Cause) {
        self.ending.get_or_insert(if cause == Cause::Time { cause } else { Cause::Abandoned });
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// The room of a lair that the wizard has just left, if it is next door.
    pub fn way_back(&self) -> Option<lair::Room> {
        self.lair()?.way_back()
    }

    /// Returns the last turn, if it killed the wizard of a lair.
    pub fn fatal_turn(&self) -> Option<lair::FatalTurn> {
        self.fatal_turn.as_deref().copied()
    }

    /// Where everything in a lair was, once the game is over.
    pub fn secrets(&self) -> Option<lair::Secrets> {
        let lair = self.lair()?;
        self.ending.is_some().then(|| lair.secrets())
    }

    fn lair(&self) -> Option<&Lair> {
        match &self.rules {
            Rules::Lair(lair) => Some(lair),
            Rules::Quest(_) => None,
        }
    }

    pub fn ending(&self) -> Option<Cause> {
        self.ending
    }

    pub fn record(&self) -> &Record {
        &self.record
    }
}
