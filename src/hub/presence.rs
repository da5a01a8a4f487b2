//! A logged-in player as others find them: their place, their inbox and their watchers.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::SetOnce;

use super::buffer::{NoticeBuffer, Unread};
use super::connections::ConnectionHandle;
use super::feed::{Feed, Pacer, Subscription};
use crate::messages::{Notice, Place, Refusal, SharedNotice};
use crate::model::names::Name;
use crate::model::play::Turn;
use crate::tools::RateLimiter;

const MAX_IGNORED: usize = 100;
const INBOX_BYTES: usize = 16 * 1024;

/// The part of a player that other connections can reach. The hub creates it at the login, and
/// finds it by name for `who`, `tell`, `watch` and the host's commands.
pub struct Presence {
    pub name: Name,
    pub handle: Arc<ConnectionHandle>,
    state: Mutex<State>,
    /// The count of watchers changes only under the lock, but every screen reads it without
    /// locking.
    watchers: AtomicUsize,
    /// This is set once the name is free again.
    logged_out: SetOnce<()>,
}

struct State {
    place: Place,
    /// This holds the notices for this player alone. It is `None` while notices are off.
    inbox: Option<NoticeBuffer<INBOX_BYTES>>,
    /// This carries the player's turns to watchers. It is `None` while nobody watches.
    turns: Option<Arc<Feed>>,
    /// The player does not hear these names, and they may not watch the player.
    ignored: Vec<Name>,
    /// This limits the notices about new watchers, so that a crowd cannot fill the player's screen.
    watcher_notices: RateLimiter,
}

impl Presence {
    pub(super) fn new(name: Name, handle: Arc<ConnectionHandle>) -> Arc<Self> {
        let watcher_notices = RateLimiter::new(5, Duration::from_secs(10));
        let state = State {
            place: Place::Lobby,
            inbox: None,
            turns: None,
            ignored: Vec::new(),
            watcher_notices,
        };
        Arc::new(Self {
            name,
            handle,
            state: Mutex::new(state),
            watchers: AtomicUsize::new(0),
            logged_out: SetOnce::new(),
        })
    }

    pub fn place(&self) -> Place {
        self.state.lock().place.clone()
    }

    pub fn watchers(&self) -> usize {
        self.watchers.load(Relaxed)
    }

    pub fn move_to(&self, place: Place) {
        let mut state = self.state.lock();
        if let Place::Playing(..) = state.place
            && let Some(turns) = &state.turns
        {
            turns.publish(Notice::Paused(self.name.clone()));
        }
        state.place = place;
    }

    pub fn show(&self, turn: &Turn) {
        let mut state = self.state.lock();
        state.place = match turn.ending {
            Some(_) => Place::Lobby,
            None => Place::Playing(turn.mode, turn.view),
        };
        if let Some(turns) = &state.turns {
            turns.publish(Notice::Turn { player: self.name.clone(), turn: turn.clone() });
        }
    }

    pub fn ignores(&self, name: &Name) -> bool {
        self.state.lock().ignored.contains(name)
    }

    pub fn set_ignoring(&self, name: &Name, is_ignored: bool) -> Result<(), Refusal> {
        let ignored = &mut self.state.lock().ignored;
        ignored.retain(|other| other != name);
        if !is_ignored {
            return Ok(());
        }
        if ignored.len() >= MAX_IGNORED {
            return Err(Refusal::TooManyIgnored { most: MAX_IGNORED });
        }
        ignored.push(name.clone());
        Ok(())
    }

    pub(super) fn rename_ignored(&self, old: &Name, new: &Name) {
        let ignored = &mut self.state.lock().ignored;
        let was_ignored = ignored.contains(old);
        ignored.retain(|name| name != old && name != new);
        if was_ignored {
            ignored.push(new.clone());
        }
    }

    pub fn set_listening(&self, on: bool) {
        let inbox = &mut self.state.lock().inbox;
        if !on {
            *inbox = None;
        } else if inbox.is_none() {
            *inbox = Some(NoticeBuffer::default());
        }
    }

    pub fn post(&self, notice: Notice) -> Result<(), Refusal> {
        let shared = SharedNotice::new(notice);
        match &mut self.state.lock().inbox {
            Some(inbox) if inbox.has_room_for(&shared) => inbox.push(shared),
            Some(_) => return Err(Refusal::InboxFull(self.name.clone())),
            None => return Err(Refusal::NotListening(self.name.clone())),
        }
        self.handle.notify();
        Ok(())
    }

    pub fn collect(&self, unread: &mut Unread) {
        if let Some(inbox) = &mut self.state.lock().inbox {
            // An inbox has one reader, so it is emptied and read from its start.
            let posted = mem::take(inbox);
            posted.read(&mut 0, unread);
        }
    }

    /// Subscribes a watcher, and returns where the player is. Both happen under one lock, so that
    /// no turn is missed or shown twice.
    pub(super) fn add_watcher(
        self: &Arc<Self>,
        watcher: &Presence,
        pacer: &Arc<Pacer>,
        allowed: impl FnOnce(&Place) -> Result<(), Refusal>,
    ) -> Result<NewWatch, Refusal> {
        let mut state = self.state.lock();
        if state.ignored.contains(&watcher.name) {
            return Err(Refusal::Ignored);
        }
        allowed(&state.place)?;
        self.watchers.fetch_add(1, Relaxed);
        let turns = state.turns.get_or_insert_with(|| Feed::new(pacer.clone()));
        let subscription =
            Watching { presence: self.clone(), turns: turns.subscribe(&watcher.handle) };
        let place = state.place.clone();
        let may_tell = state.watcher_notices.take(Instant::now());
        drop(state);
        self.handle.notify();
        if may_tell {
            // With notices off, the player still finds the count of watchers on each screen.
            let _ = self.post(Notice::WatchedBy(watcher.name.clone()));
        }
        Ok(NewWatch { subscription, place })
    }

    pub(super) fn mark_logged_out(&self) {
        if let Some(turns) = &self.state.lock().turns {
            turns.publish(Notice::Left(self.name.clone()));
        }
        let _ = self.logged_out.set(());
    }

    /// Returns once the player has gone and their game has been handed to the store.
    pub async fn logged_out(&self) {
        self.logged_out.wait().await;
    }
}

/// A watch that has just begun.
pub struct NewWatch {
    pub subscription: Watching,
    /// The player was here as it began, and the subscription has every turn since.
    pub place: Place,
}

/// A watcher's subscription to one player. Dropping it stops the watch.
pub struct Watching {
    pub presence: Arc<Presence>,
    pub turns: Subscription,
}

impl Drop for Watching {
    fn drop(&mut self) {
        let mut state = self.presence.state.lock();
        let watchers_before = self.presence.watchers.fetch_sub(1, Relaxed);
        if watchers_before == 1 {
            state.turns = None;
        }
        self.presence.handle.notify();
    }
}
