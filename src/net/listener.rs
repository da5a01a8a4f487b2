//! Accepts TCP connections in a loop that neither spins nor ends when accepting fails.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tracing::warn;

use super::close;
use super::descriptors::REFUSALS;
use crate::hub::ConnectionPermit;
use crate::messages::CloseReason;
use crate::services::Services;
use crate::tools::RateLimiter;

const BACKLOG: i32 = 4096;
/// Left to itself, the kernel queues megabytes for a client that never reads.
const SEND_BUFFER: usize = 32 * 1024;
/// With Linux's nine probes, a vanished peer is found in two and a half minutes.
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(60)).with_interval(Duration::from_secs(10));
/// A peer with output waiting for it gets no probes, so this gives it the same time limit.
#[cfg(target_os = "linux")]
const UNACKNOWLEDGED_TIMEOUT: Duration = Duration::from_secs(150);
const BACK_OFF: Duration = Duration::from_millis(50);

/// Limits how many refusals are in progress. All ports share it, as they share the descriptors.
static REFUSING: Semaphore = Semaphore::const_new(REFUSALS);

/// Listens on one port. The telnet and SSH ports call `admit`, which applies the limits on players,
/// and the web port calls `accept`.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    /// This socket is closed when descriptors run out, so that the next client can still be
    /// accepted and told that the server is full.
    spare: Option<Socket>,
    log_limit: RateLimiter,
}

/// A connection to which no limit has been applied yet.
pub struct Accepted {
    pub stream: TcpStream,
    pub from: IpAddr,
    /// This connection has the last descriptor, and must be turned away at once.
    pub took_last_descriptor: bool,
}

impl Listener {
    /// Starts listening. The unspecified IPv6 address means every interface, IPv4 included, and
    /// falls back to IPv4 alone on a machine without IPv6.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = match listen(address) {
            Err(cause) if is_everywhere(address) && cause.kind() != io::ErrorKind::AddrInUse => {
                listen((Ipv4Addr::UNSPECIFIED, address.port()).into())?
            }
            other => other?,
        };
        let log_limit = RateLimiter::new(1, Duration::from_secs(10));
        Ok(Self { address: socket.local_addr()?, socket, spare: spare(), log_limit })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Waits for the next player for whom there is room. Any other client is sent `refusal` and
    /// closed.
    pub(super) async fn admit(
        &mut self,
        services: &Services,
        refusal: fn(CloseReason) -> Vec<u8>,
    ) -> (TcpStream, ConnectionPermit) {
        loop {
            let Accepted { stream, from, took_last_descriptor } = self.accept().await;
            if took_last_descriptor {
                services.refusals.note(from, CloseReason::Full);
                close::refuse_at_once(&stream, &refusal(CloseReason::Full));
                continue;
            }
            let words = match services.admit(from) {
                Ok(permit) => return (stream, permit),
                Err(why) => refusal(why),
            };
            let Ok(descriptor) = REFUSING.try_acquire() else {
                close::refuse_at_once(&stream, &words);
                continue;
            };
            tokio::spawn(async move {
                close::refuse(stream, &words).await;
                drop(descriptor);
            });
        }
    }

    pub(super) async fn accept(&mut self) -> Accepted {
        loop {
            match self.socket.accept().await {
                Ok((stream, peer)) => {
                    if self.spare.is_none() {
                        self.spare = spare();
                    }
                    // These fail only on a connection that is already dead, as its reads will show.
                    let _ = stream.set_nodelay(true);
                    let _ = SockRef::from(&stream).set_tcp_keepalive(&KEEPALIVE);
                    #[cfg(target_os = "linux")]
                    let _ =
                        SockRef::from(&stream).set_tcp_user_timeout(Some(UNACKNOWLEDGED_TIMEOUT));
                    let from = peer.ip().to_canonical();
                    return Accepted { stream, from, took_last_descriptor: self.spare.is_none() };
                }
                Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(cause) => {
                    if self.log_limit.take(Instant::now()) {
                        warn!(%cause, "cannot accept a connection");
                    }
                    if self.spare.is_some() {
                        // Closing the spare frees a descriptor for the next try.
                        self.spare = None;
                    } else {
                        tokio::time::sleep(BACK_OFF).await;
                    }
                }
            }
        }
    }
}

fn is_everywhere(address: SocketAddr) -> bool {
    address.is_ipv6() && address.ip().is_unspecified()
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if is_everywhere(address) {
        socket.set_only_v6(false)?;
    }
    // On Windows this option would let a second server steal the port.
    socket.set_reuse_address(cfg!(unix))?;
    // Accepted sockets inherit these. Telnet's Synch arrives as urgent data.
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_out_of_band_inline(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

fn spare() -> Option<Socket> {
    Socket::new(Domain::IPV4, Type::STREAM, None).ok()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[tokio::test]
    async fn unacknowledged_output_times_out_as_soon_as_silence_does() {
        let mut listener = Listener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let _client = TcpStream::connect(listener.address()).await.unwrap();
        let accepted = listener.accept().await.stream;
        let timeout = SockRef::from(&accepted).tcp_user_timeout().unwrap();
        assert_eq!(timeout, Some(Duration::from_secs(150)));
    }
}
