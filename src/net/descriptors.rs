//! Shares out the process's open-file limit, so that players always leave enough for the database.

use tracing::warn;

use crate::config::Limits;

/// These are reserved for the database, listeners, admin connections, logs and the runtime.
const RESERVED: usize = 32;
/// These are reserved for connections that are being told why they cannot come in.
pub(super) const REFUSALS: usize = 16;
const MAX_HTTP: usize = 512;
/// A host who has not set `max_connections` is warned only if fewer players than this fit.
const PLENTY: usize = 1000;

/// Says how many connections of each kind fit in the open-file limit. The server claims it as it
/// starts.
#[derive(Debug, PartialEq, Eq)]
pub struct DescriptorBudget {
    /// This covers telnet, SSH and WebSocket connections.
    pub players: usize,
    /// Plain HTTP requests have their own share, so that `/healthz` answers on a full server.
    pub http: usize,
}

impl DescriptorBudget {
    /// Raises the soft limit as far as is needed and allowed, and warns if that is not enough.
    pub fn claim(limits: &Limits) -> Self {
        let players = limits.max_connections.0 as usize;
        let wanted = players.saturating_add(RESERVED + REFUSALS + MAX_HTTP);
        let limit =
            rlimit::increase_nofile_limit(wanted as u64).map_or(wanted, |limit| limit as usize);
        let budget = Self::within(limit, players);
        let is_chosen = limits.max_connections != Limits::default().max_connections;
        if budget.players < players && (is_chosen || budget.players < PLENTY) {
            warn!(
                "max_connections is lowered from {players} to {} to fit the open-file limit of \
                 {limit}; raise the hard limit (ulimit -Hn) to {wanted} for more",
                budget.players
            );
        }
        budget
    }

    fn within(limit: usize, players: usize) -> Self {
        let http = (limit / 16).clamp(4, MAX_HTTP);
        let room = limit.saturating_sub(RESERVED + REFUSALS + http);
        Self { players: players.min(room.max(1)), http }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_get_what_is_left_of_the_limit() {
        assert_eq!(
            DescriptorBudget::within(256, 20_000),
            DescriptorBudget { players: 192, http: 16 }
        );
        assert_eq!(
            DescriptorBudget::within(20_560, 20_000),
            DescriptorBudget { players: 20_000, http: 512 }
        );
        assert_eq!(DescriptorBudget::within(20, 20_000), DescriptorBudget { players: 1, http: 4 });
    }
}
