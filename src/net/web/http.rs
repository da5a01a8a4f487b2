//! Accepts HTTP connections, with limits on their number, size and time.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::forwarded::client_address;
use super::{Site, router};
use crate::hub::{Capacity, ConnectionPermit, Connections};
use crate::model::CloseReason;
use crate::net::close;
use crate::net::listener::{Accepted, Listener};
use crate::session::Services;

/// No route reads a body, so this bounds the whole request.
const MAX_REQUEST_BYTES: usize = 16 * 1024;
/// A request and its response must finish in this time. It stops applying once a WebSocket opens.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// A browser opens six connections at once, and several may share an address.
const MAX_PER_ADDRESS: usize = 48;
const FULL: &str =
    "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nThe server is full.\n";

/// Accepts HTTP connections until the future is dropped.
pub async fn serve(mut listener: Listener, site: Site, most_at_once: usize) {
    let connections =
        Connections::new(Capacity { total: most_at_once, per_address: MAX_PER_ADDRESS });
    let (services, router) = (Arc::clone(&site.services), router(site));
    loop {
        // In a rush, the next clients wait in the kernel's backlog.
        connections.wait_for_room().await;
        let Accepted { stream, from, took_last_descriptor } = listener.accept().await;
        match if took_last_descriptor { Err(CloseReason::Full) } else { connections.admit(from) } {
            Ok(permit) => {
                drop(tokio::spawn(answer(stream, permit, router.clone(), services.clone())))
            }
            Err(why) => {
                services.refusals.note(from, why);
                close::refuse_at_once(&stream, FULL.as_bytes());
            }
        }
    }
}

async fn answer(
    stream: TcpStream,
    permit: ConnectionPermit,
    router: Router,
    services: Arc<Services>,
) {
    let (router, peer) = (TowerToHyperService::new(router), permit.handle.address);
    let service = service_fn(move |mut request: Request<Incoming>| {
        let from = client_address(peer, request.headers(), &services.live().trusted_proxies);
        request.extensions_mut().insert(from);
        router.call(request)
    });
    let connection = http1::Builder::new()
        .max_buf_size(MAX_REQUEST_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // The result is ignored: hyper has answered a bad request, and a slow one is just closed.
    let _ = timeout(REQUEST_TIMEOUT, connection).await;
}
