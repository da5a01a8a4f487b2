//! Makes a page's WebSocket into a [`Link`].
//!
//! Each message in is a line or a tap, and each message out is a frame.
//!
//! The link outlives its socket. When the socket drops, the session goes on and its frames are
//! discarded. A page that reconnects with its token is brought up to date.

use std::collections::VecDeque;
use std::future::{pending, poll_fn};
use std::io;
use std::mem;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::{FutureExt, SinkExt};
use serde::Deserialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::{Instant, Sleep, sleep};

use super::refusal::refuse;
use crate::display::{Input, Link};
use crate::hub::ConnectionHandle;
use crate::messages::{Client, CloseReason, Form};
use crate::tools::{Line, MAX_LINE_BYTES};

/// Proxies cut a silent link after a minute.
const PING_INTERVAL: Duration = Duration::from_secs(30);
/// A page cannot see a ping, so it gets this too.
const HEARTBEAT: &str = "{}";
/// A session waits this long for a page whose link has dropped.
const WAIT_AFTER_DROP: Duration = Duration::from_secs(120);
/// A session waits this long for a page that closed its socket properly, as it does on a reload.
const WAIT_AFTER_CLOSE: Duration = Duration::from_secs(20);

/// A session without a socket costs its client nothing, so only so many wait. Any more end at once,
/// and their pages log in again by token.
pub const MAX_WAITING: usize = 4000;

/// The page sends these messages, as JSON. It numbers them, and each answer names that number.
#[derive(Deserialize)]
struct Numbered {
    #[serde(default)]
    number: u64,
    #[serde(flatten)]
    sent: Sent,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Sent {
    /// A message with a `scene` is a tap on the scene with that id. `line` is the command as it
    /// would be typed.
    Tap { line: String, scene: u32 },
    /// A line was typed into this form. A name may be one whose password was being asked for.
    Typed {
        line: String,
        form: Form,
        #[serde(default)]
        had_password: bool,
    },
    /// Log out was pressed, which works at every prompt.
    LogOut { log_out: bool },
}

/// Carries one page's input and output for the connection's loop. `socket.rs` makes it, and hands
/// it each newer socket with which the page reconnects.
pub struct SocketLink {
    /// This is `None` while the link is down.
    socket: Option<WebSocket>,
    /// Limits how many sessions may wait without a socket. `waiting` holds this session's permit.
    waiting_places: Arc<Semaphore>,
    waiting: Option<OwnedSemaphorePermit>,
    newer_sockets: mpsc::Receiver<WebSocket>,
    is_encrypted: bool,
    handle: Arc<ConnectionHandle>,
    received: Option<Input>,
    received_number: u64,
    taken_number: u64,
    outgoing: VecDeque<Message>,
    /// This is the size of the message that the socket has taken and not yet written.
    unflushed: usize,
    /// Fires at the next ping or, while the link is down, at the end of the wait.
    timer: Pin<Box<Sleep>>,
    /// Nothing has come since the last ping.
    is_silent: bool,
    has_logged_in: bool,
    /// A newer socket has come, and its page needs the scene.
    needs_redraw: bool,
}

impl SocketLink {
    pub fn new(
        socket: WebSocket,
        newer_sockets: mpsc::Receiver<WebSocket>,
        is_encrypted: bool,
        handle: Arc<ConnectionHandle>,
        waiting_places: Arc<Semaphore>,
    ) -> Self {
        Self {
            socket: Some(socket),
            waiting_places,
            waiting: None,
            newer_sockets,
            is_encrypted,
            handle,
            received: None,
            received_number: 0,
            taken_number: 0,
            outgoing: VecDeque::new(),
            unflushed: 0,
            timer: Box::pin(sleep(PING_INTERVAL)),
            is_silent: false,
            has_logged_in: false,
            needs_redraw: false,
        }
    }

    /// Replaces the socket, drops any unsent output and returns the older socket.
    fn set_socket(&mut self, socket: Option<WebSocket>, timer: Duration) -> Option<WebSocket> {
        // A newer socket counts as down too, until its page is about to be caught up.
        self.handle.set_link_down(true);
        self.timer.as_mut().reset(Instant::now() + timer);
        self.outgoing.clear();
        self.unflushed = 0;
        self.is_silent = false;
        mem::replace(&mut self.socket, socket)
    }

    /// Keeps the session for the page to come back to, if its player has logged in.
    fn lose_socket(&mut self, wait: Duration) {
        if self.has_logged_in {
            self.needs_redraw = false;
            self.waiting = self.waiting_places.clone().try_acquire_owned().ok();
            let wait = if self.waiting.is_some() { wait } else { Duration::ZERO };
            self.set_socket(None, wait);
        } else {
            self.received = Some(Input::End);
        }
    }

    fn take_socket(&mut self, newer: WebSocket) {
        if let Some(older) = self.set_socket(Some(newer), PING_INTERVAL) {
            // A copied tab has the same token. The older tab is told to stop, or the two would keep
            // taking the session from each other.
            refuse(older, CloseReason::Replaced).now_or_never();
        }
        self.needs_redraw = true;
        self.waiting = None;
        // The redraw tells the page which line was taken last, so no later one may still run.
        self.received = None;
    }

    fn take_message(&mut self, message: Option<Message>) {
        self.is_silent = false;
        match message {
            Some(Message::Text(text)) => match serde_json::from_str(&text) {
                Ok(Numbered { number, sent }) => {
                    self.received = Some(input(sent));
                    self.received_number = number;
                }
                Err(_) => self.received = Some(Input::Unintelligible),
            },
            Some(Message::Pong(echo)) => {
                if let Ok(number) = echo[..].try_into() {
                    self.handle.give_receipt(u32::from_be_bytes(number));
                }
            }
            Some(Message::Ping(_)) => {}
            Some(Message::Binary(_)) => self.received = Some(Input::Unintelligible),
            Some(Message::Close(Some(_))) => self.lose_socket(WAIT_AFTER_CLOSE),
            // The page itself closes without a code, when it gives up on a silent link.
            Some(Message::Close(None)) | None => self.lose_socket(WAIT_AFTER_DROP),
        }
    }

    fn handle_timer(&mut self) {
        self.timer.as_mut().reset(Instant::now() + PING_INTERVAL);
        if self.socket.is_none() {
            self.received = Some(Input::End);
        } else if self.is_silent {
            self.lose_socket(WAIT_AFTER_DROP);
        } else {
            self.is_silent = true;
            self.outgoing.extend([Message::Ping("?".into()), Message::text(HEARTBEAT)]);
        }
    }
}

fn input(sent: Sent) -> Input {
    match sent {
        Sent::Tap { line, scene } => Input::Tap(line, scene),
        Sent::Typed { line, .. } if line.len() > MAX_LINE_BYTES => Input::TooLong,
        Sent::Typed { line, had_password: true, .. } => {
            let name = Line::clean(line.as_bytes()).as_str().parse();
            name.map_or(Input::Unintelligible, Input::ReturnToPassword)
        }
        Sent::Typed { line, form, .. } => Input::Form(form, Line::clean(line.as_bytes())),
        Sent::LogOut { log_out: true } => Input::Quit,
        Sent::LogOut { .. } => Input::Unintelligible,
    }
}

fn size(message: &Message) -> usize {
    if let Message::Text(text) = message { text.len() } else { 1 }
}

impl Link for SocketLink {
    fn take_input(&mut self) -> Option<Input> {
        if mem::take(&mut self.needs_redraw) {
            self.handle.set_link_down(false);
            return Some(Input::Redraw);
        }
        let input = self.received.take()?;
        self.taken_number = self.received_number;
        Some(input)
    }

    async fn receive(&mut self) {
        // Messages that are already buffered would otherwise be answered without a break.
        tokio::task::coop::consume_budget().await;
        if self.received.is_some() || self.needs_redraw {
            return;
        }
        let next_message = async {
            match &mut self.socket {
                Some(socket) => socket.recv().await.and_then(Result::ok),
                None => pending().await,
            }
        };
        tokio::select! {
            Some(newer) = self.newer_sockets.recv() => self.take_socket(newer),
            message = next_message => self.take_message(message),
            () = &mut self.timer => self.handle_timer(),
        }
    }

    fn last_line_number(&self) -> u64 {
        self.taken_number
    }

    fn note_login(&mut self) {
        self.has_logged_in = true;
    }

    fn queue(&mut self, bytes: Vec<u8>) {
        if !self.handle.is_link_down() {
            self.outgoing.push_back(Message::Text(bytes.try_into().unwrap_or_default()));
            // A browser answers a ping with the same bytes, once it has had all that came before.
            if let Some(number) = self.handle.awaited_receipt() {
                self.outgoing.push_back(Message::Ping(number.to_be_bytes().to_vec().into()));
            }
        }
    }

    fn unsent_bytes(&self) -> usize {
        self.unflushed + self.outgoing.iter().map(size).sum::<usize>()
    }

    async fn write_some(&mut self) -> io::Result<()> {
        let Some(socket) = &mut self.socket else { return Ok(()) };
        let write = async {
            if self.unflushed == 0 {
                poll_fn(|cx| socket.poll_ready_unpin(cx)).await?;
                let Some(message) = self.outgoing.pop_front() else { return Ok(()) };
                self.unflushed = size(&message);
                socket.start_send_unpin(message)?;
            }
            socket.flush().await
        };
        tokio::select! {
            Some(newer) = self.newer_sockets.recv() => self.take_socket(newer),
            written = write => match written {
                Ok(()) => self.unflushed = 0,
                Err(_) if self.has_logged_in => self.lose_socket(WAIT_AFTER_DROP),
                Err(cause) => return Err(io::Error::other(cause)),
            },
        }
        Ok(())
    }

    async fn close(&mut self) {
        if let Some(socket) = &mut self.socket
            && socket.close().await.is_ok()
        {
            while let Some(Ok(_)) = socket.recv().await {}
        }
    }

    fn client(&self) -> Client {
        Client { is_encrypted: self.is_encrypted, hides_passwords: true, ..Client::default() }
    }
}
