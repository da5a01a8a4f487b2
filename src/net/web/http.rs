//! Accepts HTTP connections within their limits.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::middleware::map_response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::forwarded::client_address;
use super::headers::add_headers;
use crate::hub::{Capacity, ConnectionPermit, Connections};
use crate::messages::CloseReason;
use crate::net::close;
use crate::net::listener::{Accepted, Listener};
use crate::services::Services;

/// This bounds a request up to its body, which only the host's page may send.
const MAX_HEAD_BYTES: usize = 16 * 1024;
const FULL: &str =
    "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nThe server is full.\n";

/// The limits of one HTTP port. The web port and the host's page each have their own.
#[derive(Clone, Copy)]
pub struct HttpLimits {
    pub connections: usize,
    /// A connection that has sent no request in this time is closed.
    pub time_for_head: Duration,
    /// A request and its response must finish in this time. It stops applying once a WebSocket
    /// opens.
    pub time: Duration,
}

/// Accepts HTTP connections until the future is dropped.
pub async fn serve_routes(
    mut listener: Listener,
    router: Router,
    limits: HttpLimits,
    services: Arc<Services>,
) {
    // A browser opens six connections at once, and a whole room may share one address.
    let per_address = limits.connections * 3 / 4;
    let connections = Connections::new(Capacity { total: limits.connections, per_address });
    let router = router.layer(map_response(add_headers));
    loop {
        // In a rush, the next clients wait in the kernel's backlog.
        connections.wait_for_room().await;
        let Accepted { stream, from, took_last_descriptor } = listener.accept().await;
        let admitted =
            if took_last_descriptor { Err(CloseReason::Full) } else { connections.admit(from) };
        match admitted {
            Ok(permit) => {
                let answering = answer(stream, permit, router.clone(), limits, services.clone());
                tokio::spawn(timeout(limits.time, answering));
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
    limits: HttpLimits,
    services: Arc<Services>,
) {
    let router = TowerToHyperService::new(router);
    let peer = permit.handle.address();
    let service = service_fn(move |mut request: Request<Incoming>| {
        let from = client_address(peer, request.headers(), &services.live().trusted_proxies);
        request.extensions_mut().insert(from);
        router.call(request)
    });
    let connection = http1::Builder::new()
        .max_buf_size(MAX_HEAD_BYTES)
        .timer(TokioTimer::new())
        .header_read_timeout(limits.time_for_head)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // The result is ignored: hyper has answered a bad request, and a slow one is just closed.
    let _ = connection.await;
}
