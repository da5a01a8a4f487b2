//! Bounds the output that waits for clients which are not reading, for the whole server.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use super::ConnectionHandle;
use crate::model::CloseReason;

const MAX_BYTES: usize = 64 * 1024 * 1024;

/// Past the budget, the address that holds the most loses its longest-blocked connection. A
/// client that reads starts a new wait with each write, so it is never that one.
#[derive(Default)]
pub struct OutputBudget(Mutex<State>);

#[derive(Default)]
struct State {
    bytes: usize,
    last_wait: u64,
    addresses: HashMap<IpAddr, Waits>,
}

/// The blocked writes of one address, oldest first.
#[derive(Default)]
struct Waits {
    bytes: usize,
    by_age: BTreeMap<u64, (usize, Arc<ConnectionHandle>)>,
}

/// One blocked write's part of the budget. Dropping it gives that back.
pub struct Reservation<'a> {
    budget: &'a OutputBudget,
    address: IpAddr,
    wait: u64,
}

impl OutputBudget {
    pub fn reserve(&self, handle: &Arc<ConnectionHandle>, bytes: usize) -> Reservation<'_> {
        let mut state = self.0.lock();
        state.bytes += bytes;
        state.last_wait += 1;
        let (address, wait) = (handle.address, state.last_wait);
        let waits = state.addresses.entry(address).or_default();
        waits.bytes += bytes;
        waits.by_age.insert(wait, (bytes, handle.clone()));
        while state.bytes > MAX_BYTES
            && let Some(handle) = state.remove_worst()
        {
            handle.close(CloseReason::WriteTimeout);
        }
        Reservation { budget: self, address, wait }
    }
}

impl State {
    fn remove_worst(&mut self) -> Option<Arc<ConnectionHandle>> {
        let (&address, waits) = self.addresses.iter().max_by_key(|(_, waits)| waits.bytes)?;
        self.remove(address, *waits.by_age.keys().next()?)
    }

    fn remove(&mut self, address: IpAddr, wait: u64) -> Option<Arc<ConnectionHandle>> {
        let waits = self.addresses.get_mut(&address)?;
        let (bytes, handle) = waits.by_age.remove(&wait)?;
        waits.bytes -= bytes;
        self.bytes -= bytes;
        if waits.by_age.is_empty() {
            self.addresses.remove(&address);
        }
        Some(handle)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.0.lock().remove(self.address, self.wait);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hub::{Capacity, Connections};

    #[test]
    fn the_address_that_holds_the_most_loses_its_longest_blocked_connection() {
        let connections = Connections::new(Capacity { total: 9, per_address: 9 });
        let permits =
            [2, 1, 1, 1, 1].map(|host| connections.admit([127, 0, 0, host].into()).unwrap());
        let budget = OutputBudget::default();
        let reserve = |index: usize| budget.reserve(&permits[index].handle, MAX_BYTES / 4);
        let [_other, reader, _deaf, _later] = [0, 1, 2, 3].map(reserve);
        drop(reader);
        let _over_the_budget = [1, 4].map(reserve);
        let closed = permits.each_ref().map(|permit| permit.handle.close_reason().is_some());
        assert_eq!(closed, [false, false, true, false, false]);
    }
}
