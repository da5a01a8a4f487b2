//! Who is here now: connections, names, chat and watchers. Nothing in it outlives the process.
//!
//! # Lock order
//!
//! A task that holds one of these locks may take only a later one:
//!
//! 1. `Hub::players`
//! 2. one `Presence::state`, never two
//! 3. one `Feed::state`
//!
//! While any other lock in this module is held, only a connection's address may be locked. The
//! check that is passed to [`Hub::watch`] runs under 1 and 2. It may read the store, which never
//! calls the hub.

mod buffer;
mod connections;
mod feed;
mod limits;
mod output_budget;
mod presence;
mod refusal_log;

pub use buffer::Unread;
pub use connections::{Capacity, ConnectionHandle, ConnectionPermit, Connections};
pub use feed::Subscription;
pub use presence::{NewWatch, Presence, Watching};
pub use refusal_log::RefusalLog;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::messages::{CloseReason, Notice, Place, Refusal};
use crate::model::moderation::Sanction;
use crate::model::names::{LookAlikes, Name};
use feed::{Feed, Pacer};
use limits::Limits;
use output_budget::OutputBudget;

/// Everybody who is logged in.
#[derive(Default)]
struct Players {
    by_name: BTreeMap<Name, Arc<Presence>>,
    by_look: LookAlikes,
    paused: Vec<PausedNames>,
}

/// Names that cannot log in until the channel closes, which it does when a `LoginPause` is dropped.
struct PausedNames {
    names: BTreeSet<Name>,
    channel: watch::Sender<()>,
}

impl Players {
    /// Takes the name if it is free, and returns whoever then holds it. If logins with the name are
    /// paused, the error is a channel that closes when the pause ends.
    fn claim(&mut self, new: &Arc<Presence>) -> Result<Arc<Presence>, watch::Sender<()>> {
        for pause in &self.paused {
            if !pause.channel.is_closed() && pause.names.contains(&new.name) {
                return Err(pause.channel.clone());
            }
        }
        let holder = self.by_name.entry(new.name.clone()).or_insert(new.clone());
        Ok(holder.clone())
    }
}

/// The state through which connections find and reach each other. The server has one, in
/// `Services`. Sessions use it to log in, chat and watch, and the host's commands use it to kick,
/// mute and ban.
pub struct Hub {
    pub connections: Arc<Connections>,
    pub output_budget: OutputBudget,
    players: Arc<Mutex<Players>>,
    /// This feed carries chat and announcements to every player who has notices on.
    chat: Arc<Feed>,
    pacer: Arc<Pacer>,
    limits: Mutex<Limits>,
    sanctions: Mutex<BTreeSet<Sanction>>,
}

/// The start of the list of players, which may have thousands.
pub struct FirstPlayers {
    pub first: Vec<Arc<Presence>>,
    /// This counts everybody who is logged in.
    pub online: usize,
}

/// Keeps a name for a logged-in player. Dropping it frees the name.
pub struct NameGuard {
    players: Arc<Mutex<Players>>,
    presence: Arc<Presence>,
}

/// Keeps logins with some names waiting. Dropping it lets them go on.
#[must_use]
pub struct LoginPause {
    _until_dropped: watch::Receiver<()>,
}

impl Hub {
    pub fn new(capacity: Capacity, sanctions: Vec<Sanction>) -> Self {
        let pacer = Arc::<Pacer>::default();
        Self {
            connections: Connections::new(capacity),
            players: Arc::default(),
            chat: Feed::new(pacer.clone()),
            pacer,
            limits: Mutex::default(),
            output_budget: OutputBudget::default(),
            sanctions: Mutex::new(sanctions.into_iter().collect()),
        }
    }

    pub fn admit(&self, address: IpAddr) -> Result<ConnectionPermit, CloseReason> {
        // Admit first, so that a ban imposed meanwhile either closes this permit or is seen below.
        let permit = self.connections.admit(address)?;
        let is_banned = self.is_in_force(&Sanction::BannedAddress(address));
        if is_banned { Err(CloseReason::Banned) } else { Ok(permit) }
    }

    /// Notes that a page has come back from another address.
    pub fn move_connection(&self, id: u64, address: IpAddr) {
        self.connections.move_to(id, address);
        // A ban that came just before the move has not found this connection.
        if self.is_in_force(&Sanction::BannedAddress(address)) {
            self.connections.close_where(CloseReason::Banned, |from| from == address);
        }
    }

    /// Counts a login without a password against its address.
    pub fn check_may_log_in(&self, address: IpAddr) -> Result<(), Refusal> {
        let is_allowed = self.limits.lock().allow_login(address, Instant::now());
        if is_allowed { Ok(()) } else { Err(Refusal::TooManyLogins) }
    }

    /// Takes a name if it is free. Otherwise this returns `None`, and the caller must decide
    /// afresh.
    ///
    /// If the name is paused, this first waits for the pause to end. If `replaced` still holds the
    /// name, this first disconnects that player and waits until their game is with the store.
    pub async fn take_name(
        &self,
        name: &Name,
        handle: &Arc<ConnectionHandle>,
        replaced: Option<&Presence>,
    ) -> Option<NameGuard> {
        let presence = Presence::new(name.clone(), handle.clone());
        let claimed = self.players.lock().claim(&presence);
        match claimed {
            Ok(holder) if Arc::ptr_eq(&holder, &presence) => {
                self.players.lock().by_look.insert(name);
                return Some(NameGuard { players: self.players.clone(), presence });
            }
            Ok(holder) if replaced.is_some_and(|older| older.handle.id == holder.handle.id) => {
                holder.handle.close(CloseReason::Replaced);
                holder.logged_out().await;
            }
            Ok(_) => {}
            Err(pause) => pause.closed().await,
        }
        None
    }

    /// Makes logins with these names wait until the returned value is dropped.
    pub fn pause_logins(&self, names: BTreeSet<Name>) -> LoginPause {
        let (channel, until_dropped) = watch::channel(());
        let mut players = self.players.lock();
        players.paused.retain(|pause| !pause.channel.is_closed());
        players.paused.push(PausedNames { names, channel });
        LoginPause { _until_dropped: until_dropped }
    }

    /// Disconnects these players, and waits until their games are with the store.
    pub async fn send_away(&self, names: &BTreeSet<Name>) {
        let online = names.iter().filter_map(|name| self.find(name)).collect();
        close_and_wait(online, CloseReason::Kicked).await;
    }

    /// Disconnects each page that has lost its link or has not confirmed a `tell`. A stopping
    /// server does this first, so that the senders are still online to learn what did not arrive.
    pub async fn close_silent_pages(&self) {
        let mut pages = self.everybody();
        pages.retain(|page| page.handle.is_link_down() || page.handle.awaited_receipt().is_some());
        close_and_wait(pages, CloseReason::Shutdown).await;
    }

    pub fn find(&self, name: &Name) -> Option<Arc<Presence>> {
        self.players.lock().by_name.get(name).cloned()
    }

    /// Returns whether somebody is logged in from the browser whose secret has this hash.
    pub fn has_player_on_browser(&self, secret: &[u8; 16]) -> bool {
        let players = self.players.lock();
        players.by_name.values().any(|presence| presence.handle.secret.get() == Some(secret))
    }

    /// Returns whether somebody else who is online has a name that looks like this one.
    pub fn has_look_alike(&self, name: &Name) -> bool {
        self.players.lock().by_look.has_other_like(name)
    }

    /// Counts a name that is about to be stored against its address.
    pub fn check_may_store_name(&self, address: IpAddr) -> Result<(), Refusal> {
        let is_allowed = self.limits.lock().allow_new_name(address, Instant::now());
        if is_allowed { Ok(()) } else { Err(Refusal::TooManyNames) }
    }

    pub fn notify_everybody(&self) {
        for presence in self.everybody() {
            presence.handle.notify();
        }
    }

    /// Returns all who are logged in, in order of name.
    pub fn everybody(&self) -> Vec<Arc<Presence>> {
        self.players.lock().by_name.values().cloned().collect()
    }

    pub fn count_players(&self) -> usize {
        self.players.lock().by_name.len()
    }

    /// Returns the first `most` players in order of name, and counts them all at the same moment.
    pub fn first_players(&self, most: usize) -> FirstPlayers {
        let players = &self.players.lock().by_name;
        let first = players.values().take(most).cloned().collect();
        FirstPlayers { first, online: players.len() }
    }

    pub fn listen(&self, handle: &Arc<ConnectionHandle>) -> Subscription {
        self.chat.subscribe(handle)
    }

    /// Counts a line of chat against its speaker, or says why they may not speak now.
    pub fn check_may_speak(&self, speaker: &Presence) -> Result<(), Refusal> {
        let Presence { name, handle, .. } = speaker;
        if self.is_in_force(&Sanction::Muted(name.clone())) {
            return Err(Refusal::Muted);
        }
        let is_allowed = self.limits.lock().allow_chat(name, handle.address(), Instant::now());
        if is_allowed { Ok(()) } else { Err(Refusal::TooFast) }
    }

    /// Forgets the rate limits that have fully recovered, to free memory. Call it regularly.
    pub fn clean_up(&self) {
        self.limits.lock().clean_up(Instant::now());
    }

    /// Sends a notice to all players who have notices on, and returns how many they are.
    pub fn broadcast(&self, notice: Notice) -> usize {
        self.chat.publish(notice)
    }

    /// Subscribes a watcher to a player's turns, if `allowed` accepts where the player now is.
    pub fn watch(
        &self,
        player: &Name,
        watcher: &Presence,
        allowed: impl FnOnce(&Place) -> Result<(), Refusal>,
    ) -> Result<NewWatch, Refusal> {
        // Hold the lock throughout, so that a player who is leaving still tells this watcher.
        let players = self.players.lock();
        let presence =
            players.by_name.get(player).ok_or_else(|| Refusal::NotOnline(player.clone()))?;
        presence.add_watcher(watcher, &self.pacer, allowed)
    }

    pub fn is_in_force(&self, sanction: &Sanction) -> bool {
        self.sanctions.lock().contains(sanction)
    }

    pub fn sanctions(&self) -> Vec<Sanction> {
        self.sanctions.lock().iter().cloned().collect()
    }

    /// Puts a mute or a ban in force. A ban also closes the connections that it covers.
    pub fn impose(&self, sanction: Sanction) {
        self.sanctions.lock().insert(sanction.clone());
        match sanction {
            Sanction::BannedName(name) => {
                if let Some(presence) = self.find(&name) {
                    presence.handle.close(CloseReason::Banned);
                }
            }
            Sanction::BannedAddress(banned) => {
                self.connections.close_where(CloseReason::Banned, |address| address == banned);
            }
            Sanction::Muted(_) => {}
        }
    }

    /// Makes bans, mutes and other players' ignoring follow a renamed player. Whatever was meant
    /// for an earlier holder of the new name ends.
    pub fn rename(&self, old: &Name, new: &Name) {
        for sanction in [Sanction::BannedName, Sanction::Muted] {
            let mut sanctions = self.sanctions.lock();
            let was_in_force = sanctions.remove(&sanction(old.clone()));
            sanctions.remove(&sanction(new.clone()));
            if was_in_force {
                sanctions.insert(sanction(new.clone()));
            }
        }
        for presence in self.everybody() {
            presence.rename_ignored(old, new);
        }
    }

    pub fn lift(&self, sanction: &Sanction) {
        self.sanctions.lock().remove(sanction);
    }
}

impl Deref for NameGuard {
    type Target = Presence;

    fn deref(&self) -> &Presence {
        &self.presence
    }
}

impl Drop for NameGuard {
    fn drop(&mut self) {
        let mut players = self.players.lock();
        players.by_name.remove(&self.presence.name);
        players.by_look.remove(&self.presence.name);
        self.presence.mark_logged_out();
    }
}

async fn close_and_wait(players: Vec<Arc<Presence>>, why: CloseReason) {
    for presence in &players {
        presence.handle.close(why);
    }
    for presence in players {
        presence.logged_out().await;
    }
}
