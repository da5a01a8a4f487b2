//! Bounds the output that waits for clients which are not reading, for the whole server.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::ConnectionHandle;
use crate::messages::CloseReason;

const MAX_BYTES: usize = 64 * 1024 * 1024;

/// Counts the bytes of all blocked writes. A connection reserves its bytes here before it waits for
/// its client.
///
/// When the total would pass the budget, the connection that has been blocked longest is closed. A
/// client that keeps reading starts a new wait with each write, so those that do not read go first.
#[derive(Default)]
pub struct OutputBudget {
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    bytes: usize,
    last_wait: u64,
    /// The oldest has the lowest key.
    waits: BTreeMap<u64, BlockedWrite>,
}

struct BlockedWrite {
    bytes: usize,
    handle: Arc<ConnectionHandle>,
}

/// One blocked write's part of the budget. Dropping it gives that back.
pub struct Reservation<'a> {
    budget: &'a OutputBudget,
    wait: u64,
}

impl OutputBudget {
    pub fn reserve(&self, handle: &Arc<ConnectionHandle>, bytes: usize) -> Reservation<'_> {
        let mut state = self.state.lock();
        while state.bytes + bytes > MAX_BYTES
            && let Some((_, oldest)) = state.waits.pop_first()
        {
            state.bytes -= oldest.bytes;
            oldest.handle.close(CloseReason::WriteTimeout);
        }
        state.bytes += bytes;
        state.last_wait += 1;
        let wait = state.last_wait;
        state.waits.insert(wait, BlockedWrite { bytes, handle: handle.clone() });
        Reservation { budget: self, wait }
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let mut state = self.budget.state.lock();
        if let Some(write) = state.waits.remove(&self.wait) {
            state.bytes -= write.bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hub::{Capacity, Connections};

    #[test]
    fn the_longest_blocked_connection_goes_and_one_that_reads_stays() {
        let connections = Connections::new(Capacity { total: 9, per_address: 9 });
        let permits = [(); 5].map(|()| connections.admit([127, 0, 0, 1].into()).unwrap());
        let budget = OutputBudget::default();
        let reserve = |index: usize| budget.reserve(&permits[index].handle, MAX_BYTES / 4);
        let [reader, _deaf, _second, _third] = [0, 1, 2, 3].map(reserve);
        drop(reader);
        let _over_the_budget = [0, 4].map(reserve);
        let closed = permits.each_ref().map(|permit| permit.handle.close_reason().is_some());
        assert_eq!(closed, [false, true, false, false, false]);
    }
}
