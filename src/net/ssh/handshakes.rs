//! Lets a few SSH handshakes run at once, with addresses taking turns.

use std::net::IpAddr;
use std::time::Duration;

use tokio::sync::{Notify, Semaphore, SemaphorePermit};
use tokio::time::{sleep, timeout};

use crate::tools::FairQueue;

const MAX_AT_ONCE: usize = 256;
/// Handshakes start at least this far apart. It is a few times the CPU time of a key exchange, so a
/// rush of them leaves time for players.
const TIME_PER_START: Duration = Duration::from_millis(2);
/// A handshake may take longer, as while a person checks the host key, unless others are waiting.
const FAIR_SHARE: Duration = Duration::from_secs(3);
/// A client that waits for a place asks this often for the slow handshakes to give up theirs.
const CALL_INTERVAL: Duration = Duration::from_millis(100);

/// Limits the handshakes in progress. The SSH port passes each new client's handshake to `run`, and
/// a slow one is dropped when others need its place.
pub struct Handshakes {
    turns: FairQueue,
    places: Semaphore,
    place_wanted: Notify,
}

impl Handshakes {
    pub fn new() -> Self {
        Self {
            turns: FairQueue::default(),
            places: Semaphore::new(MAX_AT_ONCE),
            place_wanted: Notify::new(),
        }
    }

    /// Runs the handshake once there is a place for it. Returns `None` if it had to give up its
    /// place.
    pub async fn run<T>(&self, from: IpAddr, handshake: impl Future<Output = T>) -> Option<T> {
        let _place = self.wait_for_place(from).await;
        let overstayed = async {
            sleep(FAIR_SHARE).await;
            self.place_wanted.notified().await;
        };
        tokio::select! {
            outcome = handshake => Some(outcome),
            () = overstayed => None,
        }
    }

    async fn wait_for_place(&self, from: IpAddr) -> SemaphorePermit<'_> {
        let _turn = self.turns.wait(from).await;
        sleep(TIME_PER_START).await;
        loop {
            match timeout(CALL_INTERVAL, self.places.acquire()).await {
                Ok(Ok(place)) => return place,
                _ => self.place_wanted.notify_waiters(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;
    use std::sync::Arc;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn stalled_handshakes_are_few_and_give_way_to_another_address() {
        let handshakes = Arc::new(Handshakes::new());
        let stall = |_| {
            let handshakes = handshakes.clone();
            tokio::spawn(
                async move { handshakes.run([127, 0, 0, 1].into(), pending::<()>()).await },
            )
        };
        let stalled: Vec<_> = (0..1000).map(stall).collect();
        sleep(FAIR_SHARE / 2).await;
        assert_eq!(handshakes.places.available_permits(), 0);
        let other = handshakes.run([127, 0, 0, 2].into(), async {});
        assert_eq!(timeout(FAIR_SHARE, other).await, Ok(Some(())));
        sleep(10 * FAIR_SHARE).await;
        assert!((1..=MAX_AT_ONCE).contains(&stalled.iter().filter(|it| !it.is_finished()).count()));
    }
}
