//! What a session works with, apart from its own state.

use std::sync::Arc;
use std::time::Duration;

use tracing::{Span, info_span};

use crate::auth::Spelling;
use crate::game::{Game, Record};
use crate::hub::ConnectionHandle;
use crate::messages::{Message, Refusal};
use crate::model::accounts::PasswordHash;
use crate::model::names::Name;
use crate::model::series::SeriesId;
use crate::services::Services;

/// A game of up to this many turns is replayed without waiting in the queue.
const MAX_UNPACED_TURNS: u16 = 200;
/// A long replay waits this long for each turn, which is a few times what a turn really costs.
const TIME_PER_REPLAYED_TURN: Duration = Duration::from_nanos(500);

/// What a command's handler returns.
pub type Answer = Result<Message, Refusal>;

/// The shared services together with one connection's handle. The connection creates it, and every
/// command's handler receives it as `cx`.
#[derive(Clone)]
pub struct Context {
    pub services: Arc<Services>,
    pub handle: Arc<ConnectionHandle>,
    /// Whether the client is the browser page.
    pub is_page: bool,
}

impl Context {
    /// Returns a span that adds the connection's id and address to a log line.
    pub fn span(&self) -> Span {
        info_span!("connection", id = self.handle.id, from = %self.handle.address())
    }

    /// Returns the name's stored hash if the typed password matches it, and otherwise `None`.
    ///
    /// The database may hold a hash of a password whose accents were not composed (NFC). Once such
    /// a hash matches, this stores a hash of the composed form in its place.
    pub(super) async fn check_password(
        &self,
        name: &Name,
        hash: PasswordHash,
        typed: &str,
    ) -> Result<Option<PasswordHash>, Refusal> {
        let Services { auth, store, .. } = &*self.services;
        let guesser = (self.handle.address(), name.clone());
        match self.unless_closed(auth.check(guesser, hash.clone(), typed)).await? {
            None => return Ok(None),
            Some(Spelling::Composed) => return Ok(Some(hash)),
            Some(Spelling::Other) => {}
        }
        let renewed = self.hash_password(typed).await?;
        match store.replace_hash(name.clone(), hash.clone(), renewed.clone()).await {
            Ok(()) => Ok(Some(renewed)),
            // The old hash still works, and the next login tries again.
            Err(_) => Ok(Some(hash)),
        }
    }

    pub(super) async fn hash_password(&self, typed: &str) -> Result<PasswordHash, Refusal> {
        self.unless_closed(self.services.auth.hash(self.handle.address(), typed)).await
    }

    pub(super) async fn check_code(&self, code: &str, typed: &str) -> Result<(), Refusal> {
        self.unless_closed(self.services.auth.check_code(self.handle.address(), code, typed)).await
    }

    /// Returns whether a daily run or a contest has ended, so that nobody can begin its games.
    pub(super) fn is_over(&self, series: SeriesId) -> bool {
        let Services { contests, clock, .. } = &*self.services;
        match series {
            SeriesId::Daily(day) => day < clock.today(),
            SeriesId::Contest(id) => {
                contests.with(|state| state.get(id).is_none_or(|contest| contest.ended.is_some()))
            }
        }
    }

    /// Rebuilds a game from its record. Returns `None` if the rules refuse one of its turns.
    pub(super) async fn rebuild(&self, record: &Record) -> Result<Option<Game>, Refusal> {
        self.wait_to_replay(record.turns()).await?;
        Ok(Game::replay(record))
    }

    /// Waits until this connection may replay so many turns. A long replay costs as much as
    /// hundreds of ordinary commands, so the server paces them, and addresses take turns.
    pub(super) async fn wait_to_replay(&self, turns: u16) -> Result<(), Refusal> {
        if turns <= MAX_UNPACED_TURNS {
            // Without this, a batch of short replays would hold the thread as a long one does.
            tokio::task::yield_now().await;
            return Ok(());
        }
        self.unless_closed(async {
            let _turn = self.services.long_replays.wait(self.handle.address()).await;
            tokio::time::sleep(TIME_PER_REPLAYED_TURN * turns.into()).await;
            Ok(())
        })
        .await
    }

    /// Stops waiting if the connection is told to close, so that no kick or shutdown is held up.
    pub(super) async fn unless_closed<T>(
        &self,
        wait: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        tokio::select! {
            outcome = wait => outcome,
            _ = self.handle.closed() => Err(Refusal::Busy),
        }
    }
}
