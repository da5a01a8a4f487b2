//! Every open connection, logged in or not: who may come in, and how each is told to go.

use std::collections::HashMap;
use std::future::poll_fn;
use std::net::IpAddr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, OnceLock};
use std::task::{Poll, Wake};

use futures_util::task::AtomicWaker;
use parking_lot::Mutex;
use tokio::sync::{Notify, SetOnce};

use crate::model::Closing;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub total: usize,
    /// Loopback is exempt.
    pub per_address: usize,
}

/// A browser page's secret, the same on each of its connections.
#[derive(Clone, Copy)]
pub struct PageToken {
    pub secret: u128,
    /// The page is logging in again by itself, and nobody has asked for it.
    pub is_resuming: bool,
}

/// The one way in which other tasks reach a connection. Neither call ever waits.
pub struct Visitor {
    pub id: u64,
    pub address: IpAddr,
    pub page: OnceLock<Box<PageToken>>,
    is_rung: AtomicBool,
    /// Lighter than a `Notify`, which locks twice for each command.
    bell: AtomicWaker,
    dismissal: SetOnce<Closing>,
}

impl Visitor {
    /// Tells the connection to look at its mail and its deadlines.
    pub fn ring(&self) {
        self.is_rung.store(true, Release);
        self.bell.wake();
    }

    /// Tells the connection to end. The first reason stands.
    pub fn dismiss(&self, why: Closing) {
        let _ = self.dismissal.set(why);
        self.ring();
    }

    pub fn rung(&self) -> impl Future<Output = ()> {
        poll_fn(|cx| {
            self.bell.register(cx.waker());
            if self.is_rung.load(Acquire) { Poll::Ready(()) } else { Poll::Pending }
        })
    }

    /// Whether the bell has rung since this was last asked.
    pub fn take_ring(&self) -> bool {
        self.is_rung.load(Acquire) && self.is_rung.swap(false, Acquire)
    }

    pub fn dismissal(&self) -> Option<Closing> {
        self.dismissal.get().copied()
    }

    pub async fn dismissed(&self) -> Closing {
        *self.dismissal.wait().await
    }
}

impl Wake for Visitor {
    fn wake(self: Arc<Self>) {
        self.ring();
    }
}

pub struct Door {
    capacity: Capacity,
    inside: Mutex<Inside>,
    /// Only one task at a time waits for this.
    departure: Notify,
}

#[derive(Default)]
struct Inside {
    visitors: HashMap<u64, Arc<Visitor>>,
    by_address: HashMap<IpAddr, usize>,
    last_id: u64,
    is_closed: bool,
}

/// A connection's place inside. Dropping it makes room for another.
pub struct Ticket {
    door: Arc<Door>,
    pub visitor: Arc<Visitor>,
}

impl Door {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        Arc::new(Self { capacity, inside: Mutex::default(), departure: Notify::new() })
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<Ticket, Closing> {
        let mut inside = self.inside.lock();
        self.has_room(&inside)?;
        let neighbours = inside.by_address.get(&address).copied().unwrap_or(0);
        if neighbours >= self.capacity.per_address && !address.is_loopback() {
            return Err(Closing::AddressFull);
        }
        inside.by_address.insert(address, neighbours + 1);
        inside.last_id += 1;
        let (id, (page, is_rung, bell, dismissal)) = (inside.last_id, Default::default());
        let visitor = Arc::new(Visitor { id, address, page, is_rung, bell, dismissal });
        inside.visitors.insert(id, visitor.clone());
        Ok(Ticket { door: self.clone(), visitor })
    }

    pub fn is_open(&self) -> bool {
        self.has_room(&self.inside.lock()).is_ok()
    }

    pub async fn has_vacancy(&self) {
        while self.count() >= self.capacity.total {
            self.departure.notified().await;
        }
    }

    pub fn count(&self) -> usize {
        self.inside.lock().visitors.len()
    }

    pub fn dismiss_where(&self, why: Closing, applies: impl Fn(IpAddr) -> bool) {
        let inside = self.inside.lock();
        inside.visitors.values().filter(|v| applies(v.address)).for_each(|v| v.dismiss(why));
    }

    /// Lets nobody else in, dismisses everybody, and waits until they have gone.
    pub async fn close(&self) {
        self.inside.lock().is_closed = true;
        self.dismiss_where(Closing::Shutdown, |_| true);
        while self.count() > 0 {
            self.departure.notified().await;
        }
    }

    fn has_room(&self, inside: &Inside) -> Result<(), Closing> {
        match inside {
            Inside { is_closed: true, .. } => Err(Closing::Shutdown),
            Inside { visitors, .. } if visitors.len() >= self.capacity.total => Err(Closing::Full),
            _ => Ok(()),
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let (mut inside, address) = (self.door.inside.lock(), self.visitor.address);
        inside.visitors.remove(&self.visitor.id);
        if let Some(neighbours @ 2..) = inside.by_address.remove(&address) {
            inside.by_address.insert(address, neighbours - 1);
        }
        self.door.departure.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_has_a_share_and_loopback_has_no_such_limit() {
        let door = Door::new(Capacity { total: 6, per_address: 2 });
        // Only a key in a table here: nothing connects to it.
        let (lan, loopback) = (IpAddr::from([203, 0, 113, 1]), IpAddr::from([127, 0, 0, 1]));
        let (first, _second) = (door.admit(lan).unwrap(), door.admit(lan).unwrap());
        assert_eq!(door.admit(lan).err(), Some(Closing::AddressFull));
        drop(first);
        let _third = door.admit(lan).unwrap();
        let _local = [(); 4].map(|()| door.admit(loopback).unwrap());
        assert_eq!(door.admit(loopback).err(), Some(Closing::Full));
    }
}
