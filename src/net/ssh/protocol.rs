//! Runs russh's side of one connection, in the connection's own task, whenever that task waits.

use std::future::poll_fn;
use std::io;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use russh::Error;
use russh::server::Config;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::task::coop;

use super::handler::Handler;

/// RFC 4253 (6.1) asks a server to accept packets of this size. russh alone would accept 256 KiB.
const MAX_PACKET_BYTES: usize = 35_000;

/// Owns russh's future for one connection. No task is spawned for it, so the handshake and
/// `SshLink` must poll it, by `advance` or `run_until`, whenever they wait.
pub struct Protocol {
    /// This is `None` once the socket is closed.
    session: Option<BoxFuture<'static, Result<(), Error>>>,
    waits_on_socket: Arc<AtomicBool>,
    pub failure: Option<Error>,
}

/// Why russh can do no more for now.
#[derive(PartialEq)]
pub enum Progress {
    Waiting,
    /// russh reads nothing more until a message is taken from the channel.
    BlockedOnChannel,
    Ended,
}

impl Protocol {
    pub async fn start(
        config: Arc<Config>,
        stream: TcpStream,
        handler: Handler,
    ) -> Result<Self, Error> {
        let waits_on_socket = Arc::<AtomicBool>::default();
        let socket = Socket { stream, is_awaited: waits_on_socket.clone() };
        let (_, session) = russh::server::start_stream(config, socket, handler).await?;
        // A panic in russh counts as a lost link, which costs the player nothing.
        let session = AssertUnwindSafe(session)
            .catch_unwind()
            .map(|outcome| outcome.unwrap_or(Err(Error::Disconnect)));
        Ok(Self { session: Some(session.boxed()), waits_on_socket, failure: None })
    }

    /// Lets russh read and write as much as it can.
    pub fn advance(&mut self, cx: &mut Context) -> Progress {
        let Some(session) = &mut self.session else { return Progress::Ended };
        match session.poll_unpin(cx) {
            Poll::Ready(outcome) => {
                self.session = None;
                self.failure = outcome.err();
                Progress::Ended
            }
            Poll::Pending
                if self.waits_on_socket.load(Relaxed) || !coop::has_budget_remaining() =>
            {
                Progress::Waiting
            }
            Poll::Pending => Progress::BlockedOnChannel,
        }
    }

    /// Runs russh until `goal` completes. Returns `None` if the socket closes first.
    pub async fn run_until<T>(&mut self, goal: impl Future<Output = T>) -> Option<T> {
        let mut goal = pin!(goal);
        poll_fn(|cx| {
            let progress = self.advance(cx);
            match goal.as_mut().poll(cx) {
                Poll::Pending if progress == Progress::Ended => Poll::Ready(None),
                reached => reached.map(Some),
            }
        })
        .await
    }
}

/// Wraps the stream to refuse large packets, and to note whether russh is waiting on the socket.
struct Socket {
    stream: TcpStream,
    is_awaited: Arc<AtomicBool>,
}

impl Socket {
    fn note<T>(&self, poll: Poll<T>) -> Poll<T> {
        self.is_awaited.store(poll.is_pending(), Relaxed);
        poll
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        // A packet's length may be encrypted, but the size of russh's read gives it away.
        if buffer.remaining() > MAX_PACKET_BYTES {
            return Poll::Ready(Err(io::Error::other("an SSH packet is over 35,000 bytes")));
        }
        let poll = Pin::new(&mut self.stream).poll_read(cx, buffer);
        self.note(poll)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let poll = Pin::new(&mut self.stream).poll_write(cx, bytes);
        self.note(poll)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
