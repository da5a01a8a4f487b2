//! Who is here now: connections, names, chat and watchers. Nothing in it outlives the process.

mod door;
mod feed;
mod ring;
mod seat;
mod speech;

pub use door::{Capacity, Door, PageToken, Ticket, Visitor};
pub use feed::Subscription;
pub use ring::Mail;
pub use seat::{Seat, Watching};

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::{RwLock, RwLockWriteGuard};

use crate::model::{Account, Closing, Name, Notice, Place, Refusal, Sanction};
use feed::{Feed, Pacer};
use speech::Speech;

type Seats = Arc<Mutex<BTreeMap<Name, Arc<Seat>>>>;

pub struct Hub {
    pub door: Arc<Door>,
    seats: Seats,
    room: Arc<Feed>,
    pacer: Arc<Pacer>,
    speech: Mutex<Speech>,
    /// Each login holds this for reading until it has its seat.
    logins: RwLock<()>,
    sanctions: Mutex<BTreeSet<Sanction>>,
}

/// The hold on a name. Dropping it frees the name.
pub struct Seated {
    seats: Seats,
    seat: Arc<Seat>,
}

impl Hub {
    pub fn new(capacity: Capacity, sanctions: Vec<Sanction>) -> Self {
        let pacer = Arc::<Pacer>::default();
        Self {
            door: Door::new(capacity),
            seats: Seats::default(),
            room: Feed::new(pacer.clone()),
            pacer,
            speech: Mutex::default(),
            logins: RwLock::default(),
            sanctions: Mutex::new(sanctions.into_iter().collect()),
        }
    }

    pub fn admit(&self, address: IpAddr) -> Result<Ticket, Closing> {
        // In this order, a ban that lands in between finds the ticket or is found by it.
        let ticket = self.door.admit(address)?;
        let is_banned = self.is_in_force(&Sanction::BannedAddress(address));
        if is_banned { Err(Closing::Banned) } else { Ok(ticket) }
    }

    /// Takes a name, once any older connection that holds it has saved its game and gone. The
    /// caller has checked the password, if the account has one.
    pub async fn seat(&self, account: &Account, visitor: &Arc<Visitor>) -> Result<Seated, Refusal> {
        let (name, _turn) = (&account.name, self.logins.read().await);
        let seat = Seat::new(name.clone(), visitor.clone());
        loop {
            let holder = self.seats.lock().entry(name.clone()).or_insert(seat.clone()).clone();
            if Arc::ptr_eq(&holder, &seat) {
                break;
            }
            if !may_take_over(visitor, &holder.visitor, account) {
                return Err(Refusal::NameInUse);
            }
            holder.visitor.dismiss(Closing::Replaced);
            holder.vacated().await;
        }
        let seated = Seated { seats: self.seats.clone(), seat };
        if self.is_in_force(&Sanction::BannedName(name.clone())) {
            visitor.dismiss(Closing::Banned);
            return Err(Refusal::Banned);
        }
        Ok(seated)
    }

    /// Logins wait until the guard is dropped.
    pub async fn pause_logins(&self) -> RwLockWriteGuard<'_, ()> {
        self.logins.write().await
    }

    pub fn find(&self, name: &Name) -> Option<Arc<Seat>> {
        self.seats.lock().get(name).cloned()
    }

    pub fn players(&self) -> usize {
        self.seats.lock().len()
    }

    /// The first seats by name, and how many more there are.
    pub fn first_seats(&self, most: usize) -> (Vec<Arc<Seat>>, usize) {
        let seats = self.seats.lock();
        (seats.values().take(most).cloned().collect(), seats.len().saturating_sub(most))
    }

    pub fn listen(&self, visitor: &Arc<Visitor>) -> Subscription {
        self.room.subscribe(visitor)
    }

    /// Counts a line of chat against its speaker, or says why they may not speak now.
    pub fn give_floor(&self, Seat { name, visitor, .. }: &Seat) -> Result<(), Refusal> {
        if self.is_in_force(&Sanction::Muted(name.clone())) {
            return Err(Refusal::Muted);
        }
        let is_allowed = self.speech.lock().allows(name, visitor.address, Instant::now());
        if is_allowed { Ok(()) } else { Err(Refusal::TooFast) }
    }

    /// Frees memory. Call it every few seconds.
    pub fn tidy(&self) {
        self.speech.lock().tidy(Instant::now());
    }

    pub fn broadcast(&self, notice: Notice) {
        self.room.publish(notice);
    }

    pub fn watch(
        &self,
        player: &Name,
        watcher: &Seat,
        allowed: impl FnOnce(&Place) -> Result<(), Refusal>,
    ) -> Result<(Watching, Place), Refusal> {
        // Under the lock, so that a player who is leaving still tells this watcher.
        let seats = self.seats.lock();
        let seat = seats.get(player).ok_or_else(|| Refusal::NotOnline(player.clone()))?;
        seat.admit_watcher(watcher, &self.pacer, allowed)
    }

    pub fn is_in_force(&self, sanction: &Sanction) -> bool {
        self.sanctions.lock().contains(sanction)
    }

    pub fn sanctions(&self) -> Vec<Sanction> {
        self.sanctions.lock().iter().cloned().collect()
    }

    /// A ban also ends the connections that it covers.
    pub fn impose(&self, sanction: Sanction) {
        self.sanctions.lock().insert(sanction.clone());
        match sanction {
            Sanction::BannedName(name) => {
                self.find(&name).inspect(|seat| seat.visitor.dismiss(Closing::Banned));
            }
            Sanction::BannedAddress(banned) => {
                self.door.dismiss_where(Closing::Banned, |address| address == banned);
            }
            Sanction::Muted(_) => {}
        }
    }

    pub fn lift(&self, sanction: &Sanction) {
        self.sanctions.lock().remove(sanction);
    }
}

fn may_take_over(newer: &Visitor, older: &Visitor, account: &Account) -> bool {
    match (newer.page.get(), older.page.get()) {
        // A phone that has changed network comes back from another address.
        (Some(new), Some(old)) if new.secret == old.secret => true,
        // The page was taken over while its link was down, and has yet to hear of it.
        (Some(new), _) if new.is_resuming => {
            newer.dismiss(Closing::Replaced);
            false
        }
        _ => account.password.is_some() || newer.address == older.address,
    }
}

impl Deref for Seated {
    type Target = Seat;

    fn deref(&self) -> &Seat {
        &self.seat
    }
}

impl Drop for Seated {
    fn drop(&mut self) {
        self.seats.lock().remove(&self.seat.name);
        self.seat.vacate();
    }
}
