//! What all connections share.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use parking_lot::{Mutex, RwLock};
use tracing::warn;

use crate::auth::{Auth, Tokens};
use crate::config::Settings;
use crate::hub::{Capacity, ConnectionPermit, Hub};
use crate::metrics::Metrics;
use crate::model::{CloseReason, FairQueue, Line, Name, RateLimiter, SeriesPlan};
use crate::store::{OpenError, Store, StoreError};

/// One for the whole server. Each connection holds it in an `Arc`.
pub struct Services {
    pub store: Store,
    pub hub: Hub,
    pub auth: Auth,
    pub tokens: Tokens,
    pub metrics: Arc<Metrics>,
    pub clock: Clock,
    /// As they were at start-up.
    pub settings: Settings,
    live: RwLock<Arc<LiveSettings>>,
    pub ports: Ports,
    pub started: Instant,
    /// Those who wait to have a long game played through.
    pub long_replays: FairQueue,
    refusal_log: RefusalLog,
}

/// Where the server listens. `None` is a port that is off.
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
    /// The message of the day, cleaned.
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
    /// `players` is `max_connections`, lowered to fit the open-file limit.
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
        clock: Clock,
    ) -> Result<Self, OpenError> {
        let (metrics, keep) = (Arc::new(Metrics::new()), settings.storage.keep_replays.0);
        let (store, sanctions) = Store::open(&settings.server.data, keep, metrics.clone())?;
        Ok(Self {
            store,
            hub: Hub::new(capacity, sanctions),
            auth,
            tokens: Tokens::default(),
            metrics,
            clock,
            settings: settings.clone(),
            live: RwLock::new(Arc::new(LiveSettings::of(settings))),
            ports,
            started: Instant::now(),
            long_replays: FairQueue::default(),
            refusal_log: RefusalLog::default(),
        })
    }

    pub fn live(&self) -> Arc<LiveSettings> {
        self.live.read().clone()
    }

    pub fn timeouts(&self) -> Timeouts {
        self.live.read().timeouts
    }

    /// Returns the old ones.
    pub fn replace_live(&self, live: LiveSettings) -> Arc<LiveSettings> {
        std::mem::replace(&mut self.live.write(), Arc::new(live))
    }

    pub fn admit(&self, address: IpAddr) -> Result<ConnectionPermit, CloseReason> {
        let permit = self.hub.admit(address).inspect_err(|&why| self.note_refusal(address, why))?;
        self.metrics.accepted.inc();
        Ok(permit)
    }

    /// The name as its player spells it, if they are stored or online.
    pub async fn find_player(&self, name: &Name) -> Result<Option<Name>, StoreError> {
        let stored = self.store.account(name.clone()).await?.map(|account| account.name);
        Ok(stored.or_else(|| self.hub.find(name).map(|presence| presence.name.clone())))
    }

    /// Gives the store the resume tokens, if they have changed.
    pub async fn save_tokens(&self) {
        if let Some(all) = self.tokens.take_if_changed(self.clock.now())
            && self.store.set_resume_tokens(all).await.is_err()
        {
            self.tokens.mark_changed();
        }
    }

    /// Whether there is room in the log for a line about a refused connection.
    pub fn may_log_refusal(&self) -> bool {
        self.refusal_log.0.lock().take(Instant::now())
    }

    pub fn note_hang_up(&self, why: CloseReason) {
        self.metrics.hangups.get_or_create(&[("reason", why.word())]).inc();
    }

    pub fn note_refusal(&self, address: IpAddr, why: CloseReason) {
        let so_far = self.metrics.refusals.get_or_create(&[("reason", why.word())]).inc() + 1;
        if self.may_log_refusal() {
            warn!(%address, reason = why.word(), so_far, "refused a connection");
        }
    }
}

/// How long a connection may take to log in, stay idle, and leave its output unread.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub login: Duration,
    pub idle: Duration,
    pub write: Duration,
}

/// Keeps a flood of refusals from flooding the log.
struct RefusalLog(Mutex<RateLimiter>);

impl Default for RefusalLog {
    fn default() -> Self {
        Self(Mutex::new(RateLimiter::new(3, Duration::from_secs(10))))
    }
}

/// The calendar, in the host's time zone.
pub struct Clock {
    source: Box<dyn Fn() -> SystemTime + Send + Sync>,
    zone: TimeZone,
}

impl Clock {
    pub fn new(source: impl Fn() -> SystemTime + Send + Sync + 'static) -> Self {
        let zone = TimeZone::try_system().unwrap_or_else(|cause| {
            warn!("Days follow UTC, since the time zone is unknown; check TZ. {cause}");
            TimeZone::UTC
        });
        Self { source: Box::new(source), zone }
    }

    pub fn now(&self) -> Timestamp {
        (self.source)().try_into().unwrap_or_default()
    }

    pub fn zone_name(&self) -> &str {
        self.zone.iana_name().unwrap_or("as TZ or the system has it")
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.now()).date()
    }
}
