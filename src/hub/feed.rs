//! Notices for many listeners: the room's chat, or one player's game.
//!
//! Publishing costs the same however many listen. A task then rings their bells a few at a time,
//! and each listener picks up all that is new in one write.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};

use super::door::Visitor;
use super::ring::{Mail, Ring};
use crate::model::{Notice, Posted};

const BYTES_KEPT: usize = 64 * 1024;
/// The most wake-ups that can land in front of somebody's command at once.
const BELLS_AT_ONCE: usize = 16;
/// The budget for all feeds together: 16,000 deliveries a second.
const TIME_PER_BELL: Duration = Duration::from_micros(62);

/// Shares the delivery budget between feeds, in the order in which they ask.
#[derive(Default)]
pub struct Pacer {
    booked_until: Mutex<Option<Instant>>,
}

impl Pacer {
    async fn pay_for(&self, bells: usize) {
        let paid = {
            let (mut booked_until, now) = (self.booked_until.lock(), Instant::now());
            let start = booked_until.map_or(now, |until| until.max(now));
            *booked_until.insert(start + TIME_PER_BELL * bells as u32)
        };
        sleep_until(paid).await;
    }
}

pub struct Feed {
    pacer: Arc<Pacer>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    ring: Ring<BYTES_KEPT>,
    listeners: BTreeMap<u64, Arc<Visitor>>,
    is_ringing: bool,
}

impl Feed {
    pub fn new(pacer: Arc<Pacer>) -> Arc<Self> {
        Arc::new(Self { pacer, state: Mutex::default() })
    }

    pub fn publish(self: &Arc<Self>, notice: Notice) {
        let mut state = self.state.lock();
        state.ring.push(Posted::new(notice));
        if !state.is_ringing && !state.listeners.is_empty() {
            state.is_ringing = true;
            tokio::spawn(self.clone().ring_until_quiet());
        }
    }

    pub fn subscribe(self: &Arc<Self>, visitor: &Arc<Visitor>) -> Subscription {
        let mut state = self.state.lock();
        state.listeners.insert(visitor.id, visitor.clone());
        Subscription { feed: self.clone(), visitor: visitor.id, cursor: state.ring.end() }
    }

    async fn ring_until_quiet(self: Arc<Self>) {
        loop {
            let announced = self.state.lock().ring.end();
            let mut next_id = 0;
            while let rung @ 1.. = self.ring_some(&mut next_id) {
                self.pacer.pay_for(rung).await;
            }
            let mut state = self.state.lock();
            if state.ring.end() == announced {
                state.is_ringing = false;
                return;
            }
        }
    }

    fn ring_some(&self, next_id: &mut u64) -> usize {
        let listeners: Vec<_> = {
            let state = self.state.lock();
            state.listeners.range(*next_id..).take(BELLS_AT_ONCE).map(|(_, v)| v.clone()).collect()
        };
        for visitor in &listeners {
            visitor.ring();
            *next_id = visitor.id + 1;
        }
        listeners.len()
    }
}

pub struct Subscription {
    feed: Arc<Feed>,
    visitor: u64,
    cursor: u64,
}

impl Subscription {
    pub fn collect(&mut self, mail: &mut Mail) {
        self.feed.state.lock().ring.read(&mut self.cursor, mail);
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.feed.state.lock().listeners.remove(&self.visitor);
    }
}
