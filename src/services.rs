//! What all connections share.

use std::collections::BTreeSet;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::RwLock;
use tokio_util::sync::CancellationToken;

use crate::auth::{Auth, Claim, Tokens};
use crate::config::Settings;
use crate::contest::Contests;
use crate::hub::{Capacity, ConnectionPermit, Hub, LoginPause, RefusalLog};
use crate::messages::CloseReason;
use crate::metrics::Metrics;
use crate::model::accounts::{Account, Visit};
use crate::model::names::Name;
use crate::model::series::SeriesPlan;
use crate::store::{Loaded, OpenError, Store, StoreError};
use crate::tools::{Clock, FairQueue, Line};

/// The parts of the server that all connections share. `Server::start` opens one, and the
/// listeners, the connections and the admin channel each hold it in an `Arc`.
pub struct Services {
    pub store: Arc<Store>,
    pub contests: Contests,
    pub hub: Hub,
    pub auth: Auth,
    pub tokens: Tokens,
    pub metrics: Arc<Metrics>,
    pub clock: Arc<Clock>,
    /// The settings as they were at start-up. `live` has those that a reload can change.
    pub settings: Settings,
    live: RwLock<Arc<LiveSettings>>,
    pub ports: Ports,
    pub started: Instant,
    /// Connections wait here for their turn to replay a long game.
    pub long_replays: FairQueue,
    pub refusals: RefusalLog,
    /// This is cancelled as the server begins to stop. Slow work then gives up.
    pub stopping: CancellationToken,
}

/// The addresses that the server listens on. A port that is off is `None`.
#[derive(Clone, Copy)]
pub struct Ports {
    pub telnet: SocketAddr,
    pub web: Option<SocketAddr>,
    pub ssh: Option<SocketAddr>,
}

/// The settings that `yore admin reload` can change.
pub struct LiveSettings {
    pub timeouts: Timeouts,
    pub daily: SeriesPlan,
    /// The message of the day, with each line cleaned as a player's input is.
    pub motd: Arc<str>,
    pub log_chat: bool,
    pub public_url: String,
    pub trusted_proxies: Vec<IpAddr>,
}

impl LiveSettings {
    pub fn of(Settings { server, limits, daily, .. }: &Settings) -> Self {
        let clean = |line: &str| format!("{}\n", Line::clean(line.as_bytes()).as_str());
        Self {
            timeouts: Timeouts {
                login: limits.login_timeout_secs.seconds(),
                idle: limits.idle_timeout_secs.seconds(),
                write: limits.write_timeout_secs.seconds(),
            },
            daily: SeriesPlan {
                lairs: daily.lairs.0 as u16,
                quests: daily.quests.0 as u16,
                has_fair_lairs: true,
            },
            motd: server.motd.lines().map(clean).collect::<String>().into(),
            log_chat: server.log_chat,
            public_url: server.public_url.clone(),
            trusted_proxies: server.trusted_proxies.iter().map(IpAddr::to_canonical).collect(),
        }
    }
}

impl Settings {
    /// Returns the limits on connections. The caller passes `max_connections` as `players`, after
    /// lowering it to fit the open-file limit.
    pub(crate) fn capacity(&self, players: usize) -> Capacity {
        Capacity { total: players, per_address: self.limits.max_per_address.0 as usize }
    }
}

impl Services {
    /// Opens the data folder.
    pub fn open(
        settings: &Settings,
        capacity: Capacity,
        ports: Ports,
        auth: Auth,
    ) -> Result<Self, OpenError> {
        let metrics = Arc::new(Metrics::new());
        let keep = settings.storage.keep_replays.0;
        let clock = Arc::new(settings.clock.clone().unwrap_or_else(Clock::system));
        let Loaded { store, sanctions, contests } =
            Store::open(&settings.server.data, keep, metrics.clone())?;
        let store = Arc::new(store);
        Ok(Self {
            contests: Contests::load(contests, store.clone(), clock.clone()),
            store,
            hub: Hub::new(capacity, sanctions),
            auth,
            tokens: Tokens::load(&settings.server.data),
            refusals: RefusalLog::new(metrics.clone()),
            metrics,
            clock,
            settings: settings.clone(),
            live: RwLock::new(Arc::new(LiveSettings::of(settings))),
            ports,
            started: Instant::now(),
            long_replays: FairQueue::default(),
            stopping: CancellationToken::new(),
        })
    }

    pub fn live(&self) -> Arc<LiveSettings> {
        self.live.read().clone()
    }

    pub fn timeouts(&self) -> Timeouts {
        self.live.read().timeouts
    }

    /// Installs new live settings, and returns the old ones.
    pub fn replace_live(&self, live: LiveSettings) -> Arc<LiveSettings> {
        std::mem::replace(&mut self.live.write(), Arc::new(live))
    }

    /// Disconnects these players, waits until their games are with the store, and ends their
    /// tokens. Nobody can log in under the names until the returned pause is dropped.
    pub async fn vacate(&self, names: &BTreeSet<Name>) -> LoginPause {
        let pause = self.hub.pause_logins(names.clone());
        self.hub.send_away(names).await;
        self.tokens.end(names).await;
        pause
    }

    /// Logs out the player of a token that no session has taken up, or whose link is down.
    pub async fn log_out_page(&self, token: &str) {
        let Some(Claim { name, .. }) = self.tokens.find(token, self.clock.now()) else { return };
        let _login_pause = self.vacate(&[name.clone()].into()).await;
        self.note_log_out(&name).await;
    }

    /// Marks a stored name without a password as logged out. Its next login must then confirm the
    /// name, even on its own device.
    pub async fn note_log_out(&self, name: &Name) {
        if let Ok(Some(Account { password: None, .. })) = self.store.account(name.clone()).await {
            self.store.note_visit(name, Visit::LoggedOut);
        }
    }

    /// Lets a new connection in or refuses it, and counts either outcome.
    pub fn admit(&self, address: IpAddr) -> Result<ConnectionPermit, CloseReason> {
        let admission = self.hub.admit(address);
        match admission {
            Ok(_) => {
                self.metrics.accepted.inc();
            }
            Err(why) => self.refusals.note(address, why),
        }
        admission
    }

    /// Returns the name as its player spells it, or `None` if they are neither stored nor online.
    pub async fn find_player(&self, name: &Name) -> Result<Option<Name>, StoreError> {
        if let Some(account) = self.store.account(name.clone()).await? {
            return Ok(Some(account.name));
        }
        Ok(self.hub.find(name).map(|presence| presence.name.clone()))
    }
}

/// How long a connection may take to log in, stay idle, and leave its output unread.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub login: Duration,
    pub idle: Duration,
    pub write: Duration,
}

#[cfg(any(test, fuzzing))]
impl Services {
    /// Opens services that listen on no port and hash passwords cheaply. Their database lasts as
    /// long as the returned folder.
    pub fn for_test(mut settings: Settings) -> (Arc<Self>, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        settings.server.data = folder.path().into();
        let auth = Auth::start(argon2::Params::new(8, 1, 1, None).unwrap()).unwrap();
        let ports = Ports { telnet: ([127, 0, 0, 1], 0).into(), web: None, ssh: None };
        let services = Self::open(&settings, settings.capacity(10), ports, auth).unwrap();
        (Arc::new(services), folder)
    }
}
