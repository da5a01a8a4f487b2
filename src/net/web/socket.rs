//! Connects a page's WebSocket to a session: a new one, or the one that the page had before.

use std::collections::HashMap;
use std::net::IpAddr;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tracing::warn;

use super::Site;
use super::link::SocketLink;
use super::refusal::refuse;
use crate::auth::Claim;
use crate::connection;
use crate::display::Display;
use crate::model::accounts::Device;
use crate::model::moderation::Sanction;
use crate::services::Services;

/// The page offers this subprotocol first. It sends its secrets as further subprotocols, because
/// that header, unlike an address, stays out of proxies' logs.
const PROTOCOL: &str = "yore";
/// A message over this size ends the connection. A smaller one with too long a line is only
/// refused.
const MAX_MESSAGE_BYTES: usize = 16 * 1024;
/// This leaves room for the largest frame, which is the rest of a long replay.
const MAX_UNWRITTEN_BYTES: usize = 1024 * 1024;

/// Maps each open connection's id to the channel that hands it a newer socket.
pub type Handovers = Mutex<HashMap<u64, mpsc::Sender<WebSocket>>>;

/// What a page says as it connects.
#[derive(Default)]
struct Offer {
    token: Option<String>,
    /// This is the hash of its browser's secret.
    secret: Option<[u8; 16]>,
    /// Its player has logged out while the link was down, and this token is to end.
    leaving: Option<String>,
    is_encrypted: bool,
}

impl Offer {
    fn read(protocols: &str, origin: Option<&str>) -> Self {
        let is_encrypted = origin.is_some_and(|origin| origin.starts_with("https://"));
        let mut offer = Self { is_encrypted, ..Self::default() };
        for word in protocols.split(',').skip(1).map(str::trim) {
            match word.split_once('.') {
                Some(("device", secret)) => offer.secret = Some(Device::hash_secret(secret)),
                Some(("leaving", token)) => offer.leaving = Some(token.into()),
                _ => offer.token = Some(word.into()),
            }
        }
        offer
    }
}

pub async fn upgrade(
    State(site): State<Site>,
    Extension(from): Extension<IpAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let origin = header_text(&headers, header::ORIGIN);
    let host = header_text(&headers, header::HOST);
    // Browsers always send an Origin, so a client without one cannot be another site's page.
    if origin.is_some_and(|origin| !is_own_site(origin, host, &site.services)) {
        if site.services.refusals.count("origin").is_some() {
            warn!(
                %from, origin, host,
                "refused a WebSocket whose Origin is not its Host; behind a proxy, pass on the \
                 Host with its port, or set public_url"
            );
        }
        return (StatusCode::FORBIDDEN, "Only Yore's own page may connect.\n").into_response();
    }
    let protocols = header_text(&headers, header::SEC_WEBSOCKET_PROTOCOL).unwrap_or_default();
    let offer = Offer::read(protocols, origin);
    // axum's default buffers take 134 KiB for each connection.
    upgrade
        .protocols([PROTOCOL])
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNWRITTEN_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .on_upgrade(move |socket| serve(socket, offer, from, site))
}

/// A header that is not ASCII reads as empty, so that it does not count as absent.
fn header_text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn is_own_site(origin: &str, host: Option<&str>, services: &Services) -> bool {
    let Some(site) = origin.strip_prefix("http://").or(origin.strip_prefix("https://")) else {
        return false;
    };
    if host.is_some_and(|host| site.eq_ignore_ascii_case(host)) {
        return true;
    }
    // An origin is the part of an address before its third slash.
    let live = services.live();
    let parts: Vec<_> = live.public_url.split('/').take(3).collect();
    origin.eq_ignore_ascii_case(&parts.join("/"))
}

async fn serve(socket: WebSocket, offer: Offer, from: IpAddr, site: Site) {
    let Site { services, handovers, waiting_places, .. } = site;
    let Offer { token, secret, leaving, is_encrypted } = offer;
    if let Some(token) = leaving {
        services.log_out_page(&token).await;
    }
    let claim = token.as_ref().and_then(|token| services.tokens.find(token, services.clock.now()));
    if let Some(Claim { session: Some(id), .. }) = claim
        && !services.hub.is_in_force(&Sanction::BannedAddress(from))
    {
        // If the connection is busy or closing, the socket is dropped and the page tries again.
        let handover = handovers.lock().get(&id).cloned();
        if let Some(handover) = handover {
            services.hub.move_connection(id, from);
            let _ = handover.try_send(socket);
        }
        return;
    }
    match services.admit(from) {
        Ok(permit) => {
            let id = permit.handle.id;
            let (handover, newer_sockets) = mpsc::channel(1);
            handovers.lock().insert(id, handover);
            if let Some(secret) = secret {
                let _ = permit.handle.secret.set(secret);
            }
            let link = SocketLink::new(
                socket,
                newer_sockets,
                is_encrypted,
                permit.handle.clone(),
                waiting_places,
            );
            connection::run(link, Display::browser(), token, services, permit).await;
            handovers.lock().remove(&id);
        }
        Err(why) => refuse(socket, why).await,
    }
}
