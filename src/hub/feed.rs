//! Notices for many listeners: the chat, or one player's game.
//!
//! Publishing costs the same however many listen. A task then notifies them a few at a time,
//! and each listener picks up all that is new in one write.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};

use super::buffer::{NoticeBuffer, Unread};
use super::connections::ConnectionHandle;
use crate::messages::{Notice, SharedNotice};

const BYTES_KEPT: usize = 64 * 1024;
/// Listeners are woken in groups of this size, so that no command waits behind more of them.
const WAKE_UPS_AT_ONCE: usize = 16;
/// This limits all feeds together to about 16,000 wake-ups a second.
const TIME_PER_WAKE_UP: Duration = Duration::from_micros(62);

/// Shares the delivery budget between feeds, in the order in which they ask.
#[derive(Default)]
pub struct Pacer {
    /// When the wake-ups so far will have used up their share of time.
    booked_until: Mutex<Option<Instant>>,
}

impl Pacer {
    async fn wait_after(&self, wake_ups: usize) {
        let end = {
            let mut booked_until = self.booked_until.lock();
            let now = Instant::now();
            let start = booked_until.map_or(now, |until| until.max(now));
            let end = start + TIME_PER_WAKE_UP * wake_ups as u32;
            *booked_until = Some(end);
            end
        };
        sleep_until(end).await;
    }
}

/// The newest notices of one source, and the connections that listen to it. The hub has one feed
/// for chat, and each player who is being watched has one for their turns.
pub struct Feed {
    pacer: Arc<Pacer>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    buffer: NoticeBuffer<BYTES_KEPT>,
    listeners: BTreeMap<u64, Arc<ConnectionHandle>>,
    /// A task is on its way through the listeners, so no other need start.
    is_notifying: bool,
}

impl Feed {
    pub fn new(pacer: Arc<Pacer>) -> Arc<Self> {
        Arc::new(Self { pacer, state: Mutex::default() })
    }

    /// Adds a notice, starts waking the listeners, and returns how many there are.
    pub fn publish(self: &Arc<Self>, notice: Notice) -> usize {
        let mut state = self.state.lock();
        state.buffer.push(SharedNotice::new(notice));
        if !state.is_notifying && !state.listeners.is_empty() {
            state.is_notifying = true;
            tokio::spawn(self.clone().notify_until_idle());
        }
        state.listeners.len()
    }

    pub fn subscribe(self: &Arc<Self>, handle: &Arc<ConnectionHandle>) -> Subscription {
        let mut state = self.state.lock();
        state.listeners.insert(handle.id, handle.clone());
        let start = state.buffer.end();
        Subscription { feed: self.clone(), connection_id: handle.id, start, cursor: start }
    }

    async fn notify_until_idle(self: Arc<Self>) {
        loop {
            let announced = self.state.lock().buffer.end();
            let mut next_id = 0;
            while let notified @ 1.. = self.notify_some(&mut next_id) {
                self.pacer.wait_after(notified).await;
            }
            let mut state = self.state.lock();
            if state.buffer.end() == announced {
                state.is_notifying = false;
                return;
            }
        }
    }

    /// Wakes the next group of listeners, moves `next_id` past them, and returns how many they
    /// were.
    fn notify_some(&self, next_id: &mut u64) -> usize {
        let listeners: Vec<_> = {
            let state = self.state.lock();
            let remaining = state.listeners.range(*next_id..).map(|(_, handle)| handle);
            remaining.take(WAKE_UPS_AT_ONCE).cloned().collect()
        };
        for handle in &listeners {
            handle.notify();
            *next_id = handle.id + 1;
        }
        listeners.len()
    }
}

/// One listener's position in a feed. Dropping it unsubscribes.
pub struct Subscription {
    feed: Arc<Feed>,
    connection_id: u64,
    /// Where the cursor was when the listener subscribed.
    start: u64,
    cursor: u64,
}

impl Subscription {
    /// Returns up to `most` of the notices that this listener last read, if the feed still has
    /// them.
    pub fn collected(&self, most: u64) -> Vec<Arc<SharedNotice>> {
        let first = self.cursor.saturating_sub(most).max(self.start);
        self.feed.state.lock().buffer.between(first..self.cursor)
    }

    pub fn collect(&mut self, unread: &mut Unread) {
        self.feed.state.lock().buffer.read(&mut self.cursor, unread);
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.feed.state.lock().listeners.remove(&self.connection_id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hub::{Capacity, ConnectionPermit, Connections};

    fn listeners(feed: &Arc<Feed>, count: usize) -> Vec<(Subscription, ConnectionPermit)> {
        let connections = Connections::new(Capacity { total: count, per_address: count });
        let permits = (0..count).map(|_| connections.admit([127, 0, 0, 1].into()).unwrap());
        permits.map(|permit| (feed.subscribe(&permit.handle), permit)).collect()
    }

    fn unread(subscription: &mut Subscription) -> usize {
        let mut unread = Unread::default();
        subscription.collect(&mut unread);
        unread.notices.len()
    }

    #[tokio::test]
    async fn a_listener_gets_what_comes_while_they_listen_once() {
        let feed = Feed::new(Arc::default());
        assert_eq!(feed.publish(Notice::Dropped(1)), 0);
        let mut listeners = listeners(&feed, 2);
        assert_eq!(feed.publish(Notice::Dropped(2)), 2);
        listeners.pop();
        assert_eq!(feed.publish(Notice::Dropped(3)), 1);
        assert_eq!([(); 2].map(|()| unread(&mut listeners[0].0)), [2, 0]);
    }

    #[tokio::test(start_paused = true)]
    async fn listeners_are_woken_a_few_at_a_time_and_again_for_a_notice_that_they_missed() {
        let feed = Feed::new(Arc::default());
        let listeners = listeners(&feed, 3 * WAKE_UPS_AT_ONCE);
        feed.publish(Notice::Dropped(1));
        let [(_, first), .., (_, last)] = &listeners[..] else { unreachable!() };
        first.handle.notified().await;
        assert!(first.handle.take_news() && !last.handle.take_news());
        feed.publish(Notice::Dropped(2));
        last.handle.notified().await;
        first.handle.notified().await;
    }
}
