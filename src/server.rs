//! Runs the parts of a server together, from its start to its stop.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tracing::{error, warn};

use crate::admin::{Admin, channel, page};
use crate::auth::Auth;
use crate::backups::Backups;
use crate::config::{Endpoint, ExtraPort, Settings, Telnet};
use crate::net::ssh::HostKey;
use crate::net::web::blocked_ports;
use crate::net::{self, Addresses, DescriptorBudget, Listener};
use crate::services::{Ports, Services};
use crate::store::{OpenError, Opened};

/// These timeouts keep a stop within ten seconds, and leave time for the last log lines.
const PAGES_STOP_TIMEOUT: Duration = Duration::from_millis(500);
const PLAYERS_STOP_TIMEOUT: Duration = Duration::from_secs(5);
/// This one counts from the start of the stop, so the store has whatever time the players left.
const STORE_STOP_TIMEOUT: Duration = Duration::from_millis(8800);
const ANSWERS_STOP_TIMEOUT: Duration = Duration::from_millis(300);
const CLEAN_UP_INTERVAL: Duration = Duration::from_secs(1);

/// Why a server could not start: one sentence with the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StartError(#[from] Failure);

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(
        "Port {} is already in use; stop what is using it, or choose another with {flag}.",
        .address.port()
    )]
    PortTaken { address: SocketAddr, flag: &'static str },
    #[error("Cannot listen on {address}: {cause}; choose another address or port with {flag}.")]
    Listen { address: SocketAddr, flag: &'static str, cause: io::Error },
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error("Cannot start a thread: {0}; raise the limit on processes.")]
    Thread(io::Error),
}

/// A running server. It needs a tokio runtime with I/O and timers.
///
/// Call [`stop`](Self::stop) to end it. Dropping it only closes its ports.
pub struct Server {
    ssh_fingerprint: Option<String>,
    services: Arc<Services>,
    admin: Arc<Admin>,
    loops: JoinSet<()>,
}

impl Server {
    /// Opens the ports and the data folder, and starts serving.
    pub async fn start(settings: &Settings) -> Result<Self, StartError> {
        let serving = &settings.server;
        // The ports come first, so that a taken one leaves no new data folder behind.
        let telnet = bind(serving.listen, "--listen")?;
        let budget = DescriptorBudget::claim(&settings.limits);
        let web = bind_extra(
            serving.web,
            serving.listen,
            blocked_ports::usual_port,
            "--web",
            "The web pages are off.",
        )?;
        let ssh = bind_extra(
            serving.ssh,
            serving.listen,
            |port| port.saturating_add(2),
            "--ssh",
            "SSH is off.",
        )?;
        let host_page = serving.host_page.map(bind_host_page).transpose()?;
        for listener in web.iter().chain(&host_page) {
            let port = listener.address().port();
            if blocked_ports::is_blocked(port) {
                warn!("Browsers refuse to open port {port}; choose another for the pages.");
            }
        }
        let ports = Ports {
            telnet: telnet.address(),
            web: web.as_ref().map(Listener::address),
            ssh: ssh.as_ref().map(Listener::address),
        };
        let auth = Auth::start(argon2::Params::default()).map_err(Failure::Thread)?;
        let capacity = settings.capacity(budget.players);
        let services = Services::open(settings, capacity, ports, auth).map_err(Failure::Store)?;
        let services = Arc::new(services);

        let mut loops = JoinSet::new();
        let may_offer = serving.telnet == Telnet::Auto;
        loops.spawn(net::telnet::serve(telnet, services.clone(), may_offer, ports.web));
        let host_key = HostKey::from_seed(services.store.host_key_seed());
        let mut ssh_fingerprint = None;
        if let Some(ssh) = ssh {
            ssh_fingerprint = Some(host_key.fingerprint());
            loops.spawn(net::ssh::serve(ssh, services.clone(), host_key));
        }
        if let Some(web) = web {
            loops.spawn(net::web::serve(web, services.clone(), budget.http));
        }
        let link = host_page.as_ref().map(|listener| page::Link::new(listener.address()));
        let backups = Arc::new(Backups::new(services.clone()));
        let admin = Arc::new(Admin::new(services.clone(), backups.clone(), link));
        loops.spawn(async move { backups.keep_making().await });
        if let Some(host_page) = host_page {
            loops.spawn(page::serve(host_page, admin.clone()));
        }
        match channel::Listener::bind(&serving.data) {
            Ok(listener) => {
                loops.spawn(channel::serve(listener, admin.clone()));
            }
            Err(cause) => warn!(%cause, "`yore admin` will not work. {}", channel::NO_SOCKET),
        }
        loops.spawn(clean_up_regularly(services.clone()));
        let timer = services.clone();
        loops.spawn(async move { timer.contests.keep_time(&timer.hub).await });
        Ok(Self { ssh_fingerprint, services, admin, loops })
    }

    /// Where telnet players connect.
    pub fn address(&self) -> SocketAddr {
        self.services.ports.telnet
    }

    /// Where browsers connect, unless the web port is off.
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.services.ports.web
    }

    /// Where SSH players connect, unless that port is off.
    pub fn ssh_address(&self) -> Option<SocketAddr> {
        self.services.ports.ssh
    }

    pub(crate) fn addresses(&self) -> Addresses {
        Addresses::of(&self.services)
    }

    pub(crate) fn admin(&self) -> &Admin {
        &self.admin
    }

    pub(crate) fn opened(&self) -> &Opened {
        &self.services.store.opened
    }

    pub(crate) fn ssh_fingerprint(&self) -> Option<&str> {
        self.ssh_fingerprint.as_deref()
    }

    /// Stops accepting, tells every player, saves their games and closes the database. It takes
    /// less than ten seconds, even with clients that do not read.
    pub async fn stop(self) {
        self.stop_and_count_losses().await;
    }

    /// Stops the server, and returns how many saves and results never reached the disk.
    pub(crate) async fn stop_and_count_losses(mut self) -> usize {
        let began = Instant::now();
        self.services.stopping.cancel();
        self.loops.shutdown().await;
        let Services { hub, store, .. } = &*self.services;
        let _ = timeout(PAGES_STOP_TIMEOUT, hub.close_silent_pages()).await;
        if timeout(PLAYERS_STOP_TIMEOUT, hub.connections.close_all()).await.is_err() {
            warn!(connections = hub.connections.count(), "stopping without waiting for all");
        }
        self.services.contests.note_stop();
        if timeout_at(began + STORE_STOP_TIMEOUT, store.close()).await.is_err() {
            warn!("stopping without waiting for the database; all that was confirmed is on disk");
        }
        let _ = timeout(ANSWERS_STOP_TIMEOUT, self.admin.all_answered()).await;
        let lost = store.unwritten();
        if lost > 0 {
            error!(lost, "saves and results that could not be written are lost");
        }
        lost
    }

    /// Returns only if the store or the password thread has panicked. The server cannot go on then.
    pub(crate) async fn broken(&self) {
        tokio::select! {
            () = self.services.store.stopped() => {}
            () = self.services.auth.stopped() => {}
        }
    }
}

fn bind(endpoint: Endpoint, flag: &'static str) -> Result<Listener, Failure> {
    let address = endpoint.address();
    Listener::bind(address).map_err(|cause| match cause.kind() {
        io::ErrorKind::AddrInUse => Failure::PortTaken { address, flag },
        _ => Failure::Listen { address, flag, cause },
    })
}

fn bind_host_page(port: u16) -> Result<Listener, Failure> {
    let on_loopback = Endpoint { host: Some(Ipv4Addr::LOCALHOST.into()), port };
    bind(on_loopback, "`host_page` in the settings")
}

/// Opens the web or SSH port. If the host chose the port, a failure stops the start. If it was
/// chosen automatically, a failure is logged and the port stays off.
fn bind_extra(
    extra: ExtraPort,
    telnet: Endpoint,
    usual_port: fn(u16) -> u16,
    flag: &'static str,
    if_it_fails: &str,
) -> Result<Option<Listener>, Failure> {
    match extra {
        ExtraPort::Off => Ok(None),
        ExtraPort::At(at) => bind(Endpoint { host: at.host.or(telnet.host), ..at }, flag).map(Some),
        ExtraPort::Auto => {
            let port = if telnet.port == 0 { 0 } else { usual_port(telnet.port) };
            match bind(Endpoint { port, ..telnet }, flag) {
                Ok(listener) => Ok(Some(listener)),
                Err(failure) => {
                    warn!("{if_it_fails} {failure}");
                    Ok(None)
                }
            }
        }
    }
}

async fn clean_up_regularly(services: Arc<Services>) {
    let mut day = services.clock.today();
    loop {
        sleep(CLEAN_UP_INTERVAL).await;
        let today = services.clock.today();
        if today != day {
            day = today;
            // Once woken, each open page finds out for itself that there is a new daily run.
            services.hub.notify_everybody();
        }
        services.hub.clean_up();
        services.store.clean_up(day);
        services.tokens.clean_up(services.clock.now()).await;
    }
}
