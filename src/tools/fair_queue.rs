//! A queue in which addresses take turns, however many connections each has waiting.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};

use tokio::sync::{Mutex, MutexGuard, OwnedMutexGuard};

/// Runs costly work, such as password hashes and long replays, one piece at a time, so that one
/// address cannot crowd out the others.
///
/// Each address has its own line, and only the first in that line joins the shared one. This is
/// fair because tokio's mutexes serve waiters in order.
#[derive(Default)]
pub struct FairQueue {
    lines: parking_lot::Mutex<HashMap<IpAddr, Weak<Mutex<()>>>>,
    shared: Mutex<()>,
}

/// The right to run now. Dropping it lets the next waiter run.
pub struct QueueTurn<'a> {
    _shared: MutexGuard<'a, ()>,
    _own: OwnedMutexGuard<()>,
}

impl FairQueue {
    pub async fn wait(&self, address: IpAddr) -> QueueTurn<'_> {
        let own = self.line_of(address).lock_owned().await;
        QueueTurn { _shared: self.shared.lock().await, _own: own }
    }

    fn line_of(&self, address: IpAddr) -> Arc<Mutex<()>> {
        let mut lines = self.lines.lock();
        if let Some(line) = lines.get(&address).and_then(Weak::upgrade) {
            return line;
        }
        lines.retain(|_, line| line.strong_count() > 0);
        let line = Arc::default();
        lines.insert(address, Arc::downgrade(&line));
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_crowd_from_one_address_holds_another_up_for_one_turn() {
        let (queue, order) = (FairQueue::default(), parking_lot::Mutex::new(Vec::new()));
        let take_turn = async |host: u8| {
            let _turn = queue.wait(IpAddr::from([127, 0, 0, host])).await;
            tokio::task::yield_now().await;
            order.lock().push(host);
        };
        futures_util::future::join_all([1, 1, 1, 1, 2, 2].map(take_turn)).await;
        assert_eq!(*order.lock(), [1, 2, 1, 2, 1, 1]);
    }
}
