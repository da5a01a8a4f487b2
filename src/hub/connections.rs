//! Every open connection, logged in or not: how many may be open, and how each is closed.

use std::collections::HashMap;
use std::future::poll_fn;
use std::net::IpAddr;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, OnceLock};
use std::task::Poll;

use futures_util::task::AtomicWaker;
use parking_lot::Mutex;
use tokio::sync::{Notify, SetOnce};

use crate::messages::CloseReason;
use crate::model::accounts::Device;

/// How many connections may be open at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capacity {
    pub total: usize,
    /// This limit does not apply to loopback addresses.
    pub per_address: usize,
}

/// Other tasks use this to wake or close a connection. They never wait on its socket.
pub struct ConnectionHandle {
    pub id: u64,
    /// This changes if a page comes back from another address.
    address: Mutex<IpAddr>,
    /// A browser's page gives the hash of its secret.
    pub secret: OnceLock<[u8; 16]>,
    is_link_down: AtomicBool,
    /// How many receipts a page has been asked for.
    receipts_asked: AtomicU32,
    /// The number of the last receipt that the page has given.
    receipts_given: AtomicU32,
    has_news: AtomicBool,
    waker: AtomicWaker,
    close_reason: SetOnce<CloseReason>,
}

impl ConnectionHandle {
    pub fn address(&self) -> IpAddr {
        *self.address.lock()
    }

    /// Tells the connection to look at its notices, and at whether it must close.
    pub fn notify(&self) {
        self.has_news.store(true, SeqCst);
        self.waker.wake();
    }

    /// Returns whether `notify` has been called since this was last asked.
    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, SeqCst)
    }

    /// Tells the connection to end. The first reason stands.
    pub fn close(&self, why: CloseReason) {
        let _ = self.close_reason.set(why);
        self.notify();
    }

    /// Returns whether a page's link has dropped, and its session is waiting for it to reconnect.
    pub fn is_link_down(&self) -> bool {
        self.is_link_down.load(Relaxed)
    }

    pub fn set_link_down(&self, is_down: bool) {
        self.is_link_down.store(is_down, Relaxed);
        self.notify();
    }

    pub fn device(&self) -> Device {
        Device::new(self.address(), self.secret.get().copied())
    }

    /// Asks a page to confirm that its next output has arrived, since a link can die unnoticed.
    pub fn ask_for_receipt(&self) {
        self.receipts_asked.fetch_add(1, Relaxed);
    }

    /// Returns the number of the receipt that is awaited, if one is.
    pub fn awaited_receipt(&self) -> Option<u32> {
        let asked = self.receipts_asked.load(Relaxed);
        let given = self.receipts_given.load(Relaxed);
        (asked != given).then_some(asked)
    }

    pub fn give_receipt(&self, number: u32) {
        self.receipts_given.store(number, Relaxed);
        self.notify();
    }

    /// Waits until `take_news` would return true. Only the connection's own task may wait here.
    pub fn notified(&self) -> impl Future<Output = ()> {
        poll_fn(|cx| {
            self.waker.register(cx.waker());
            if self.has_news.load(SeqCst) { Poll::Ready(()) } else { Poll::Pending }
        })
    }

    pub fn close_reason(&self) -> Option<CloseReason> {
        self.close_reason.get().copied()
    }

    pub async fn closed(&self) -> CloseReason {
        *self.close_reason.wait().await
    }
}

/// The table of open connections. The hub admits each new client through it, which enforces the
/// `Capacity`, and a ban or a shutdown closes connections through it.
pub struct Connections {
    state: Mutex<State>,
    /// Fires when a connection ends. Only one task at a time waits for it.
    departure: Notify,
}

#[derive(Default)]
struct State {
    capacity: Capacity,
    handles: HashMap<u64, Arc<ConnectionHandle>>,
    /// How many connections each address has open.
    by_address: HashMap<IpAddr, usize>,
    last_id: u64,
    /// The server is stopping, and admits nobody.
    is_closed: bool,
}

impl State {
    fn check_room(&self) -> Result<(), CloseReason> {
        if self.is_closed {
            return Err(CloseReason::Shutdown);
        }
        if self.handles.len() >= self.capacity.total {
            return Err(CloseReason::Full);
        }
        Ok(())
    }

    fn count_out(&mut self, address: IpAddr) {
        let count = self.by_address.remove(&address).unwrap_or(0);
        if count > 1 {
            self.by_address.insert(address, count - 1);
        }
    }
}

/// One of the limited places for a connection. Dropping it makes room for another.
pub struct ConnectionPermit {
    connections: Arc<Connections>,
    pub handle: Arc<ConnectionHandle>,
}

impl Connections {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        let state = Mutex::new(State { capacity, ..State::default() });
        Arc::new(Self { state, departure: Notify::new() })
    }

    /// Changes the limits for new connections. Those that are already open are not closed.
    pub fn set_capacity(&self, capacity: Capacity) {
        self.state.lock().capacity = capacity;
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<ConnectionPermit, CloseReason> {
        let mut state = self.state.lock();
        state.check_room()?;
        let count = state.by_address.get(&address).copied().unwrap_or(0);
        if count >= state.capacity.per_address && !address.is_loopback() {
            return Err(CloseReason::AddressFull);
        }
        state.by_address.insert(address, count + 1);
        state.last_id += 1;
        let id = state.last_id;
        let handle = Arc::new(ConnectionHandle {
            id,
            address: Mutex::new(address),
            secret: OnceLock::new(),
            is_link_down: AtomicBool::new(false),
            receipts_asked: AtomicU32::new(0),
            receipts_given: AtomicU32::new(0),
            has_news: AtomicBool::new(false),
            waker: AtomicWaker::new(),
            close_reason: SetOnce::new(),
        });
        state.handles.insert(id, handle.clone());
        Ok(ConnectionPermit { connections: self.clone(), handle })
    }

    /// Counts an open connection under another address from now on.
    pub fn move_to(&self, id: u64, address: IpAddr) {
        let mut state = self.state.lock();
        let Some(handle) = state.handles.get(&id) else { return };
        let old = std::mem::replace(&mut *handle.address.lock(), address);
        state.count_out(old);
        *state.by_address.entry(address).or_default() += 1;
    }

    pub fn is_open(&self) -> bool {
        self.state.lock().check_room().is_ok()
    }

    pub async fn wait_for_room(&self) {
        while !self.is_open() {
            self.departure.notified().await;
        }
    }

    pub fn count(&self) -> usize {
        self.state.lock().handles.len()
    }

    pub fn close_where(&self, why: CloseReason, applies: impl Fn(IpAddr) -> bool) {
        let state = self.state.lock();
        for handle in state.handles.values() {
            if applies(handle.address()) {
                handle.close(why);
            }
        }
    }

    /// Admits nobody else, closes every connection, and waits until they have gone.
    pub async fn close_all(&self) {
        self.state.lock().is_closed = true;
        self.close_where(CloseReason::Shutdown, |_| true);
        while self.count() > 0 {
            self.departure.notified().await;
        }
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut state = self.connections.state.lock();
        state.handles.remove(&self.handle.id);
        state.count_out(self.handle.address());
        self.connections.departure.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_has_a_share_and_loopback_has_no_such_limit() {
        let connections = Connections::new(Capacity { total: 6, per_address: 2 });
        // The first address is only a key in a table. Nothing connects to it.
        let (lan, loopback) = (IpAddr::from([203, 0, 113, 1]), IpAddr::from([127, 0, 0, 1]));
        let (first, _second) = (connections.admit(lan).unwrap(), connections.admit(lan).unwrap());
        assert_eq!(connections.admit(lan).err(), Some(CloseReason::AddressFull));
        drop(first);
        let _third = connections.admit(lan).unwrap();
        let _local = [(); 4].map(|()| connections.admit(loopback).unwrap());
        assert_eq!(connections.admit(loopback).err(), Some(CloseReason::Full));
    }
}
