//! What a session works with, apart from its own state.

use std::sync::Arc;

use tracing::{Span, info_span};

use crate::hub::ConnectionHandle;
use crate::model::{Name, PasswordHash, Refusal};
use crate::services::Services;

/// The server's services, as one connection uses them.
pub struct Context {
    pub services: Arc<Services>,
    pub handle: Arc<ConnectionHandle>,
}

impl Context {
    /// Enter it to log, so that the line has the connection's id and address.
    pub fn span(&self) -> Span {
        info_span!("connection", id = self.handle.id, from = %self.handle.address)
    }

    pub(super) async fn check_password(
        &self,
        name: &Name,
        hash: &PasswordHash,
        typed: &str,
    ) -> Result<(), Refusal> {
        let guesser = (self.handle.address, name.clone());
        self.unless_closed(self.services.auth.check(guesser, hash.clone(), typed.into())).await
    }

    pub(super) async fn hash_password(&self, typed: &str) -> Result<PasswordHash, Refusal> {
        self.unless_closed(self.services.auth.hash(typed.into())).await
    }

    /// A long wait must not hold up a kick or a shutdown.
    async fn unless_closed<T>(
        &self,
        wait: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        tokio::select! {
            outcome = wait => outcome,
            _ = self.handle.closed() => Err(Refusal::Busy),
        }
    }
}
