//! A logged-in player as others find them: their place, their inbox and their audience.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::SetOnce;

use super::door::Visitor;
use super::feed::{Feed, Pacer, Subscription};
use super::ring::{Mail, Ring};
use crate::model::{Allowance, Name, Notice, Place, Posted, Refusal, Turn};

const INBOX_BYTES: usize = 16 * 1024;

pub struct Seat {
    pub name: Name,
    pub visitor: Arc<Visitor>,
    state: Mutex<State>,
    watchers: AtomicUsize,
    vacated: SetOnce<()>,
}

struct State {
    place: Place,
    /// `None` while notices are off.
    inbox: Option<Ring<INBOX_BYTES>>,
    /// `None` while nobody watches.
    audience: Option<Arc<Feed>>,
    /// A crowd of watchers must not bury the player's game in notices.
    introductions: Allowance,
}

impl Seat {
    pub(super) fn new(name: Name, visitor: Arc<Visitor>) -> Arc<Self> {
        let introductions = Allowance::new(5, Duration::from_secs(10));
        let state = State { place: Place::Lobby, inbox: None, audience: None, introductions };
        let (watchers, vacated) = (AtomicUsize::new(0), SetOnce::new());
        Arc::new(Self { name, visitor, state: Mutex::new(state), watchers, vacated })
    }

    pub fn place(&self) -> Place {
        self.state.lock().place.clone()
    }

    pub fn watchers(&self) -> usize {
        self.watchers.load(Relaxed)
    }

    pub fn move_to(&self, place: Place) {
        let mut state = self.state.lock();
        if let (Place::Playing(..), Some(audience)) = (&state.place, &state.audience) {
            audience.publish(Notice::Paused(self.name.clone()));
        }
        state.place = place;
    }

    pub fn show(&self, turn: &Turn) {
        let mut state = self.state.lock();
        state.place = match turn.ending {
            Some(_) => Place::Lobby,
            None => Place::Playing(turn.mode, turn.view),
        };
        if let Some(audience) = &state.audience {
            audience.publish(Notice::Turn { player: self.name.clone(), turn: turn.clone() });
        }
    }

    pub fn set_listening(&self, on: bool) {
        let inbox = &mut self.state.lock().inbox;
        *inbox = on.then(|| inbox.take().unwrap_or_default());
    }

    pub fn post(&self, notice: Notice) -> Result<(), Refusal> {
        match &mut self.state.lock().inbox {
            Some(inbox) => inbox.push(Posted::new(notice)),
            None => return Err(Refusal::NotListening(self.name.clone())),
        }
        self.visitor.ring();
        Ok(())
    }

    pub fn collect(&self, mail: &mut Mail) {
        if let Some(inbox) = &mut self.state.lock().inbox {
            mem::take(inbox).read(&mut 0, mail);
        }
    }

    /// The place and the subscription are taken at one moment, so no turn is missed or doubled.
    pub(super) fn admit_watcher(
        self: &Arc<Self>,
        watcher: &Seat,
        pacer: &Arc<Pacer>,
        allowed: impl FnOnce(&Place) -> Result<(), Refusal>,
    ) -> Result<(Watching, Place), Refusal> {
        let mut state = self.state.lock();
        allowed(&state.place)?;
        self.watchers.fetch_add(1, Relaxed);
        let audience = state.audience.get_or_insert_with(|| Feed::new(pacer.clone()));
        let watching = Watching { seat: self.clone(), turns: audience.subscribe(&watcher.visitor) };
        let (place, introduce) = (state.place.clone(), state.introductions.take(Instant::now()));
        drop(state);
        if introduce {
            // With notices off, the player still finds the count of watchers on each screen.
            let _ = self.post(Notice::WatchedBy(watcher.name.clone()));
        }
        Ok((watching, place))
    }

    pub(super) fn vacate(&self) {
        if let Some(audience) = &self.state.lock().audience {
            audience.publish(Notice::Left(self.name.clone()));
        }
        let _ = self.vacated.set(());
    }

    /// Returns once the player has gone and their game has been handed to the store.
    pub async fn vacated(&self) {
        self.vacated.wait().await;
    }
}

pub struct Watching {
    pub seat: Arc<Seat>,
    pub turns: Subscription,
}

impl Drop for Watching {
    fn drop(&mut self) {
        let mut state = self.seat.state.lock();
        if self.seat.watchers.fetch_sub(1, Relaxed) == 1 {
            state.audience = None;
        }
    }
}
