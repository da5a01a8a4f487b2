//! Serves the SSH port.
//!
//! SSH is used only for encryption: it needs no key or password, accepts any that is offered, and
//! runs no command.

mod handler;
mod handshakes;
mod link;
mod protocol;

use std::net::IpAddr;
use std::sync::Arc;

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{Disconnect, Error, MethodKind, SshId};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tracing::{debug, warn};

use super::listener::Listener;
use crate::connection;
use crate::display::Display;
use crate::hub::ConnectionPermit;
use crate::messages::CloseReason;
use crate::services::Services;
use crate::view;
use handler::Handler;
use handshakes::Handshakes;
use link::SshLink;
use protocol::Protocol;

const SERVER_ID: &str = "SSH-2.0-Yore";
/// A client may send this many bytes ahead of what has been read.
const WINDOW_BYTES: usize = 16 * 1024;

/// This key proves to a client that it has reached the same server as before.
pub struct HostKey(PrivateKey);

impl HostKey {
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Ed25519Keypair::from_seed(seed).into())
    }

    /// Returns the fingerprint as `ssh` shows it at the first connection.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

/// What all clients of the SSH port share.
struct Port {
    services: Arc<Services>,
    config: Arc<Config>,
    handshakes: Handshakes,
}

/// Accepts SSH clients until the future is dropped.
pub async fn serve(mut listener: Listener, services: Arc<Services>, key: HostKey) {
    let port = Arc::new(Port { services, config: config(key), handshakes: Handshakes::new() });
    loop {
        let (stream, permit) = listener.admit(&port.services, refusal).await;
        tokio::spawn(port.clone().serve_one(stream, permit));
    }
}

fn config(HostKey(key): HostKey) -> Arc<Config> {
    let mut config = Config::default();
    config.server_id = SshId::Standard(SERVER_ID.into());
    config.keys = vec![key];
    config.methods =
        [MethodKind::Password, MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    config.window_size = WINDOW_BYTES as u32;
    config.maximum_packet_size = WINDOW_BYTES as u32;
    config.max_channels = 1;
    // `SshLink::poll_write` relies on a queue of one.
    config.channel_buffer_size = 1;
    config.event_buffer_size = 2;
    // Yore's own time-outs apply.
    config.inactivity_timeout = None;
    Arc::new(config)
}

impl Port {
    async fn serve_one(self: Arc<Self>, stream: TcpStream, permit: ConnectionPermit) {
        let opened = Instant::now();
        let from = permit.handle.address();
        let handshake = Box::pin(self.shake_hands(stream, from, opened));
        let link = tokio::select! {
            link = self.handshakes.run(from, handshake) => link.flatten(),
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

    /// Runs the handshake. Returns `None` if the client never asks for a shell.
    async fn shake_hands(
        &self,
        stream: TcpStream,
        from: IpAddr,
        opened: Instant,
    ) -> Option<SshLink> {
        let (handler, channel) = Handler::new();
        let mut protocol = match Protocol::start(self.config.clone(), stream, handler).await {
            Ok(protocol) => protocol,
            Err(cause) => {
                debug!(%cause, "no SSH client");
                return None;
            }
        };
        if let Some(Ok(channel)) = protocol.run_until(channel).await {
            return SshLink::wait_for_shell(protocol, channel, opened).await;
        }
        match protocol.failure? {
            Error::NoCommonAlgo { kind, ours, .. } => {
                let so_far = self.services.refusals.count("ssh_algorithms")?;
                warn!(
                    %from, ?kind, ?ours, so_far,
                    "refused an SSH client that has none of these algorithms"
                );
            }
            cause => debug!(%cause, "an SSH handshake has failed"),
        }
        None
    }
}

/// Builds a disconnect message that can be sent before any keys are agreed (RFC 4253, 6 and 11.1).
/// Clients show its text.
fn refusal(why: CloseReason) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    let counted = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
    let reason = Disconnect::ByApplication as u32;
    let words = view::text::closing_line(why).as_bytes();
    let no_language = counted(&[]);
    let payload =
        [&[DISCONNECT][..], &reason.to_be_bytes(), &counted(words), &no_language].concat();
    // With the five bytes of lengths, the packet is a multiple of 8 and has 4 or more of padding.
    let padding = (payload.len() + 9).next_multiple_of(8) - (payload.len() + 5);
    let packet = [vec![padding as u8], payload, vec![0; padding]].concat();
    [format!("{SERVER_ID}\r\n").into_bytes(), counted(&packet)].concat()
}
