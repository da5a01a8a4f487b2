//! All that a session needs from outside itself.

use jiff::Timestamp;
use jiff::civil::Date;

use crate::game::{Record, Seed};
use crate::model::{
    Account, Board, BoardId, DailyRun, Finished, Name, PasswordHash, Place, Progress, Recorded,
    Refusal, Save, Stats, Summary, Turn,
};

pub trait World: Accounts + Ledger + Company {}

impl<T: Accounts + Ledger + Company> World for T {}

/// Names and passwords.
pub trait Accounts {
    /// `None` for a name that has left nothing behind.
    async fn account(&self, name: &Name) -> Result<Option<Account>, Refusal>;

    async fn check_password(
        &self,
        name: &Name,
        hash: &PasswordHash,
        typed: &str,
    ) -> Result<(), Refusal>;

    /// Returns once the password is on disk.
    async fn set_password(&self, name: &Name, typed: &str) -> Result<(), Refusal>;

    /// Makes this connection the account's only one, once any other has saved its game.
    async fn log_in(&mut self, account: &Account) -> Result<(), Refusal>;

    fn log_out(&mut self);
}

/// Games and results that last, and the time and chance behind them.
pub trait Ledger {
    fn now(&self) -> Timestamp;

    fn today(&self) -> Date;

    fn secret_seed(&self) -> Seed;

    async fn daily_run(&self) -> Result<DailyRun, Refusal>;

    async fn progress(&self, name: &Name) -> Result<Progress, Refusal>;

    /// Returns once the game is on disk.
    async fn save(&self, name: &Name, save: Save) -> Result<(), Refusal>;

    /// Returns once the result is on disk.
    async fn record(&self, finished: Finished) -> Result<Recorded, Refusal>;

    /// Counts a finished game of any mode.
    fn count(&self, turn: &Turn);

    async fn board(&self, id: BoardId, asker: Option<&Name>) -> Result<Board, Refusal>;

    fn stats(&self, name: &Name) -> Stats;

    async fn history(&self, name: &Name) -> Result<Vec<Summary>, Refusal>;

    async fn stored_game(&self, id: i64) -> Result<Option<(Summary, Record)>, Refusal>;
}

/// The other players.
pub trait Company {
    /// The first players by name, and how many more there are.
    fn who(&self, most: usize) -> (Vec<(Name, Place)>, usize);

    fn is_online(&self, name: &Name) -> bool;

    fn listen(&mut self, on: bool);

    fn say(&self, text: &str) -> Result<(), Refusal>;

    /// Returns the listener's name as they spell it.
    fn tell(&self, to: &Name, text: &str) -> Result<Name, Refusal>;

    /// Starts to follow a player, if `allowed` where they are now. Returns their name and place.
    fn watch(
        &mut self,
        player: &Name,
        allowed: impl FnOnce(&Place) -> Result<(), Refusal>,
    ) -> Result<(Name, Place), Refusal>;

    fn stop_watching(&mut self);

    /// Shows a turn to whoever watches this player.
    fn show(&self, turn: &Turn);

    /// Says where this player is, when it is not in a game.
    fn move_to(&self, place: Place);

    fn watchers(&self) -> usize;
}
