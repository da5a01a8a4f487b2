//! The SSH port. SSH only encrypts here: it asks for no key or password, and runs no command.

mod handler;
mod link;

use std::sync::Arc;
use std::time::Duration;

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{Disconnect, MethodKind, SshId};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::debug;

use super::listener::Listener;
use crate::connection::{self, Display};
use crate::hub::ConnectionPermit;
use crate::model::CloseReason;
use crate::pacing::FairQueue;
use crate::services::Services;
use crate::view;
use handler::Handler;
use link::SshLink;

const SERVER_ID: &str = "SSH-2.0-Yore";
/// How much a client may send ahead of what has been read.
const WINDOW_BYTES: u32 = 16 * 1024;
/// A few times the CPU that a key exchange takes, so that a rush of them leaves time for players.
const TIME_PER_HANDSHAKE: Duration = Duration::from_millis(2);

/// What proves to a client that this is the server that it met before.
pub struct HostKey(PrivateKey);

impl HostKey {
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Ed25519Keypair::from_seed(seed).into())
    }

    /// As `ssh` shows it at the first connection.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

struct Port {
    services: Arc<Services>,
    config: Arc<Config>,
    handshakes: FairQueue,
}

/// Accepts until it is dropped.
pub async fn serve(mut listener: Listener, services: Arc<Services>, key: HostKey) {
    let port = Arc::new(Port { services, config: config(key), handshakes: FairQueue::default() });
    loop {
        let (stream, permit) = listener.admit(&port.services, refusal).await;
        tokio::spawn(port.clone().serve_one(stream, permit));
    }
}

fn config(HostKey(key): HostKey) -> Arc<Config> {
    let mut config = Config::default();
    config.server_id = SshId::Standard(SERVER_ID.into());
    config.keys = vec![key];
    config.methods = [MethodKind::None][..].into();
    (config.window_size, config.maximum_packet_size) = (WINDOW_BYTES, WINDOW_BYTES);
    (config.max_channels, config.channel_buffer_size, config.event_buffer_size) = (1, 2, 2);
    // Yore's own time-outs apply.
    config.inactivity_timeout = None;
    Arc::new(config)
}

impl Port {
    async fn serve_one(self: Arc<Self>, stream: TcpStream, permit: ConnectionPermit) {
        let opened = Instant::now();
        // Dropping it closes the socket. As a task apart, its panic cannot cost a player's game.
        let mut protocol = JoinSet::new();
        let link = tokio::select! {
            link = Box::pin(self.shake_hands(stream, &permit, opened, &mut protocol)) => link,
            _ = permit.handle.closed() => None,
            () = sleep_until(opened + self.services.timeouts().login) => {
                self.services.metrics.count_hang_up(CloseReason::LoginTimeout.word());
                None
            }
        };
        if let Some(mut link) = link {
            let display = if link.starts_in_full_screen() {
                Display::full_screen(&mut link)
            } else {
                Display::lines()
            };
            connection::run(link, display, None, self.services.clone(), permit).await;
        }
    }

    /// `None` if the client never asks for a shell.
    async fn shake_hands(
        &self,
        stream: TcpStream,
        permit: &ConnectionPermit,
        opened: Instant,
        protocol: &mut JoinSet<()>,
    ) -> Option<SshLink> {
        let turn = self.handshakes.wait(permit.handle.address).await;
        sleep(TIME_PER_HANDSHAKE).await;
        drop(turn);
        let (handler, channel) = Handler::new();
        let started = russh::server::start_stream(self.config.clone(), stream, handler).await;
        let (_, session) = started.inspect_err(|cause| debug!(%cause, "no SSH client")).ok()?;
        let (is_up, until_down) = oneshot::channel();
        protocol.spawn(async move {
            if let Err(cause) = session.await {
                debug!(%cause, "an SSH link has failed");
            }
            drop(until_down);
        });
        SshLink::wait_for_shell(channel.await.ok()?, is_up, opened).await
    }
}

/// A disconnect message before any keys are agreed (RFC 4253, 6 and 11.1), which clients show.
fn refusal(why: CloseReason) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    let counted = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let (reason, words) = (Disconnect::ByApplication as u32, view::closing_line(why).as_bytes());
    let no_language = counted(&[]);
    let payload =
        [&[DISCONNECT][..], &reason.to_be_bytes(), &counted(words), &no_language].concat();
    // With the five bytes of lengths, the packet is a multiple of 8 and has 4 or more of padding.
    let padding = (payload.len() + 9).next_multiple_of(8) - (payload.len() + 5);
    let packet = [vec![padding as u8], payload, vec![0; padding]].concat();
    [format!("{SERVER_ID}\r\n").into_bytes(), counted(&packet)].concat()
}
