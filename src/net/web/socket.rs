//! A WebSocket as a [`Link`]: a line in each message in, a frame in each message out.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io;
use std::net::IpAddr;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use futures_util::SinkExt;
use tokio::time::timeout;

use super::Site;
use crate::connection::{self, Input, Link, Output};
use crate::hub::PageToken;
use crate::model::{CloseReason, Format, Line, MAX_LINE_BYTES, SaveStatus};
use crate::view::{self, Style};

/// Beyond a long line, which is only refused. A message over this ends the connection.
const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// Room for the largest frame, which is the rest of a long replay.
const MAX_UNWRITTEN_BYTES: usize = 1024 * 1024;
const REFUSAL_TIMEOUT: Duration = Duration::from_millis(250);

pub async fn upgrade(
    State(Site { services, .. }): State<Site>,
    Extension(from): Extension<IpAddr>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_same_site(&headers) {
        services.metrics.refusals.get_or_create(&[("reason", "origin")]).inc();
        return (StatusCode::FORBIDDEN, "Only Yore's own page may connect.\n").into_response();
    }
    // axum's default buffers take 134 KiB for each connection.
    let upgrade = upgrade
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNWRITTEN_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(move |socket| async move {
        let link = SocketLink { socket, received: None, outgoing: VecDeque::new(), unflushed: 0 };
        match services.admit(from) {
            Ok(permit) => {
                if let Some(token) = page_token(&uri) {
                    permit.handle.page.get_or_init(|| token);
                }
                connection::run(link, services, permit).await;
            }
            Err(why) => link.refuse(why).await,
        }
    })
}

/// From `?page=HEX`, or `?resume=HEX` when the page reconnects by itself.
fn page_token(uri: &Uri) -> Option<PageToken> {
    let (key, hex) = uri.query()?.split_once('=')?;
    Some(PageToken { secret: u128::from_str_radix(hex, 16).ok()?, is_resuming: key == "resume" })
}

/// Browsers always send an Origin, so a client without one is no other site's page.
fn is_same_site(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::ORIGIN).is_none_or(|origin| {
        let site = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        site.zip(text(header::HOST)).is_some_and(|(site, host)| site.eq_ignore_ascii_case(host))
    })
}

struct SocketLink {
    socket: WebSocket,
    received: Option<Input>,
    outgoing: VecDeque<Vec<u8>>,
    /// The size of the message that the socket has taken and not yet written.
    unflushed: usize,
}

impl SocketLink {
    /// A page cannot read the status of a refused upgrade, so it is told in a frame.
    async fn refuse(mut self, why: CloseReason) {
        let mut frame = Vec::new();
        view::closing(why, SaveStatus::NothingToSave, Style::Browser, &mut frame);
        self.outgoing.push_back(frame);
        let tell = async {
            if self.write_some().await.is_ok() {
                let _ = self.socket.close().await;
            }
        };
        let _ = timeout(REFUSAL_TIMEOUT, tell).await;
    }
}

impl Link for SocketLink {
    const FORMAT: Format = Format::Browser;

    fn take_input(&mut self) -> Option<Input> {
        self.received.take()
    }

    async fn receive(&mut self) {
        self.received = match self.socket.recv().await {
            Some(Ok(Message::Text(text))) if text.len() > MAX_LINE_BYTES => Some(Input::TooLong),
            Some(Ok(Message::Text(text))) => Some(Input::Line(Line::clean(text.as_bytes()))),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => None,
            Some(Ok(Message::Binary(_))) => Some(Input::Unintelligible),
            Some(Ok(Message::Close(_)) | Err(_)) | None => Some(Input::End),
        };
        // Messages that are already buffered would otherwise be answered without a break.
        tokio::task::coop::consume_budget().await;
    }

    fn queue(&mut self, output: Output) {
        self.outgoing.push_back(output.bytes);
    }

    fn unsent_bytes(&self) -> usize {
        self.unflushed + self.outgoing.iter().map(Vec::len).sum::<usize>()
    }

    async fn write_some(&mut self) -> io::Result<()> {
        if self.unflushed == 0 {
            poll_fn(|cx| self.socket.poll_ready_unpin(cx)).await.map_err(io::Error::other)?;
            let Some(frame) = self.outgoing.pop_front() else { return Ok(()) };
            self.unflushed = frame.len();
            let text = String::from_utf8(frame).map_err(io::Error::other)?;
            self.socket.start_send_unpin(text.into()).map_err(io::Error::other)?;
        }
        self.socket.flush().await.map_err(io::Error::other)?;
        self.unflushed = 0;
        Ok(())
    }

    async fn close(&mut self) {
        if self.socket.close().await.is_ok() {
            while let Some(Ok(_)) = self.socket.recv().await {}
        }
    }
}
