//! The types that describe a leaderboard.

use jiff::civil::{Date, Weekday};
use strum::VariantArray;

use crate::game::Kind;
use crate::model::names::Name;
use crate::model::series::DailyRecord;

/// People and bots are ranked separately. A game counts as a bot's if it was begun in JSON mode, or
/// if any of its moves was made in JSON mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum League {
    People,
    Bots,
}

impl League {
    pub fn word(self) -> &'static str {
        match self {
            Self::People => "people",
            Self::Bots => "bots",
        }
    }
}

/// Names one leaderboard: all-time, weekly or daily, for one league. Sessions use it to ask the
/// store for a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardId {
    Game(Kind, League),
    /// The board for the week that starts on this Monday.
    Week(Kind, Date, League),
    Daily(Date, League),
}

impl BoardId {
    /// The all-time board of each game.
    pub fn of_each_game(league: League) -> impl Iterator<Item = Self> {
        Kind::VARIANTS.iter().map(move |&kind| Self::Game(kind, league))
    }

    /// The board of the ISO week that holds this day.
    pub fn of_week(kind: Kind, day: Date, league: League) -> Self {
        let mut monday = day;
        while monday.weekday() != Weekday::Monday
            && let Ok(before) = monday.yesterday()
        {
            monday = before;
        }
        Self::Week(kind, monday, league)
    }

    /// Whether today's results go on it.
    pub fn is_current(self, today: Date) -> bool {
        match self {
            Self::Game(..) => true,
            Self::Week(kind, _, league) => self == Self::of_week(kind, today, league),
            Self::Daily(day, _) => day == today,
        }
    }

    /// Whether this board is ranked by `Tally::score` instead of by wins.
    pub fn is_by_score(self) -> bool {
        matches!(self, Self::Game(_, League::Bots) | Self::Week(_, _, League::Bots))
    }

    pub fn league(self) -> League {
        let (Self::Game(_, league) | Self::Week(_, _, league) | Self::Daily(_, league)) = self;
        league
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Game(kind, _) | Self::Week(kind, ..) => kind.word(),
            Self::Daily(..) => "daily",
        }
    }

    pub fn day(self) -> Option<Date> {
        match self {
            Self::Game(..) | Self::Week(..) => None,
            Self::Daily(day, _) => Some(day),
        }
    }
}

/// Which boards `top` is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TopOf {
    BothGames,
    Game(Kind),
    Week(Kind),
    LastWeek(Kind),
    Today,
    Yesterday,
    Day(Date),
}

/// Which standing `top contest` is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContestQuery {
    /// The contest's name. An empty name means the latest contest.
    pub name: String,
    pub league: League,
    pub rows: usize,
}

/// One player's totals on one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub games: u32,
    pub streak: u32,
    pub best_streak: u32,
    /// The fewest turns in a win, or 0 before the first.
    pub best_turns: u16,
    /// The turns of all wins together.
    pub win_turns: u32,
    /// Breaks ties: of two equal players, the one with the lower number got there first and is
    /// ahead. On a board, it is the id of the last result that affected the player's rank.
    pub latest: i64,
}

impl Tally {
    /// Adds the result with this id to a tally on this board.
    pub fn after(mut self, board: BoardId, id: i64, won: bool, turns: u16) -> Self {
        let moves_the_player = match board {
            BoardId::Game(..) | BoardId::Week(..) => true,
            BoardId::Daily(..) => won || self.games == 0,
        };
        if moves_the_player {
            self.latest = id;
        }
        self.counting(won, turns)
    }

    /// Adds one game, and leaves [`latest`](Self::latest) as it is.
    pub fn counting(mut self, won: bool, turns: u16) -> Self {
        self.games = self.games.saturating_add(1);
        self.streak = if won { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
        if won {
            self.best_turns = if self.wins == 0 { turns } else { self.best_turns.min(turns) };
            self.wins = self.wins.saturating_add(1);
            self.win_turns = self.win_turns.saturating_add(turns.into());
        }
        self
    }

    /// Returns the lower end of the win rate's 95% Wilson interval. Bots are ranked by this because
    /// they can play without end, so their number of wins means little.
    pub fn score(&self) -> f64 {
        const Z: f64 = 1.96;
        if self.wins == 0 {
            return 0.0;
        }
        let rate = self.win_rate();
        let games = f64::from(self.games);
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        (rate + Z * Z / (2.0 * games) - spread) / (1.0 + Z * Z / games)
    }

    /// Returns the share of games won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        f64::from(self.wins) / f64::from(self.games.max(1))
    }
}

/// One player's line on a board. Ranks count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub rank: usize,
    pub name: Name,
    pub tally: Tally,
}

/// The top rows of a board, followed by the asking player's row if it is further down.
#[derive(Clone, Debug)]
pub struct Board {
    pub id: BoardId,
    pub rows: Vec<Row>,
}

impl Board {
    pub const USUAL_ROWS: usize = 10;
    pub const MAX_ROWS: usize = 100;
}

/// A player's row on each all-time board where they have one, and their record of daily runs.
#[derive(Clone, Debug)]
pub struct Stats {
    pub name: Name,
    pub rows: Vec<(BoardId, Row)>,
    pub daily: DailyRecord,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_moves_nobody_on_a_daily_board() {
        let board = BoardId::Daily(jiff::civil::date(2030, 6, 1), League::People);
        assert_eq!(Tally::default().after(board, 1, true, 5).after(board, 9, false, 2).latest, 1);
        assert_eq!(Tally::default().after(board, 3, false, 5).after(board, 9, false, 2).latest, 3);
    }

    #[test]
    fn a_tally_keeps_the_best_streak_and_the_shortest_win() {
        let board = BoardId::Game(Kind::Lair, League::People);
        let results = [(true, 9), (true, 4), (false, 1), (true, 7)];
        let add = |tally: Tally, (id, (won, turns))| tally.after(board, id, won, turns);
        assert_eq!(
            (1..).zip(results).fold(Tally::default(), add),
            Tally {
                wins: 3,
                games: 4,
                streak: 1,
                best_streak: 2,
                best_turns: 4,
                win_turns: 20,
                latest: 4
            }
        );
    }
}
