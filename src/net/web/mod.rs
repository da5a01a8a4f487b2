//! Serves the web port: the game's page and its WebSocket, the wall board, the manual, health and
//! metrics.

mod forwarded;
mod http;
mod link;
mod pages;
mod socket;
mod wall;

pub use http::serve;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::sync::Semaphore;

use crate::session::Services;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const PYTHON: &str = "text/x-python; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const ASSETS: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("assets/play.html")),
    ("/board", HTML, include_str!("assets/board.html")),
    ("/assets/theme.css", CSS, include_str!("assets/theme.css")),
    ("/assets/play.css", CSS, include_str!("assets/play.css")),
    ("/assets/scene.css", CSS, include_str!("assets/scene.css")),
    ("/assets/board.css", CSS, include_str!("assets/board.css")),
    ("/assets/page.css", CSS, include_str!("assets/page.css")),
    ("/assets/play.js", SCRIPT, include_str!("assets/play.js")),
    ("/assets/link.js", SCRIPT, include_str!("assets/link.js")),
    ("/assets/draw.js", SCRIPT, include_str!("assets/draw.js")),
    ("/assets/story.js", SCRIPT, include_str!("assets/story.js")),
    ("/assets/chat.js", SCRIPT, include_str!("assets/chat.js")),
    ("/assets/line.js", SCRIPT, include_str!("assets/line.js")),
    ("/assets/controls.js", SCRIPT, include_str!("assets/controls.js")),
    ("/assets/presses.js", SCRIPT, include_str!("assets/presses.js")),
    ("/assets/forms.js", SCRIPT, include_str!("assets/forms.js")),
    ("/assets/saved.js", SCRIPT, include_str!("assets/saved.js")),
    ("/assets/keys.js", SCRIPT, include_str!("assets/keys.js")),
    ("/assets/scene.js", SCRIPT, include_str!("assets/scene.js")),
    ("/assets/land.js", SCRIPT, include_str!("assets/land.js")),
    ("/assets/cave.js", SCRIPT, include_str!("assets/cave.js")),
    ("/assets/board.js", SCRIPT, include_str!("assets/board.js")),
    ("/assets/contest.js", SCRIPT, include_str!("assets/contest.js")),
    ("/assets/time.js", SCRIPT, include_str!("assets/time.js")),
    ("/bots/bot.py", PYTHON, include_str!("../../../examples/bot.py")),
    ("/bots/compare.py", PYTHON, include_str!("../../../examples/compare.py")),
    ("/bots/mybot.py", PYTHON, include_str!("../../../examples/mybot.py")),
    ("/assets/icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
];

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'";
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// Holds the state that all the web routes share. The server makes one and passes it to `serve`.
#[derive(Clone)]
pub struct Site {
    services: Arc<Services>,
    join: Arc<wall::JoinCache>,
    handovers: Arc<socket::Handovers>,
    waiting_places: Arc<Semaphore>,
}

impl Site {
    pub fn new(services: Arc<Services>, web: SocketAddr) -> Self {
        Self {
            services,
            join: Arc::new(wall::JoinCache::new(web)),
            handovers: Arc::default(),
            waiting_places: Arc::new(Semaphore::new(link::MAX_WAITING)),
        }
    }
}

fn router(site: Site) -> Router {
    let mut router = Router::new();
    for &(path, content_type, body) in ASSETS {
        router = router.route(path, get(([(header::CONTENT_TYPE, content_type)], body)));
    }
    router
        .route("/ws", get(socket::upgrade))
        .route("/board.json", get(wall::contents))
        .route("/bots", get(pages::bots))
        .route("/docs", get(pages::contents))
        .route("/docs/", get(Redirect::temporary("../docs")))
        .route("/docs/{page}", get(pages::manual))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback((
            StatusCode::NOT_FOUND,
            "Nothing is here. The game is at / and the scores at /board.\n",
        ))
        .layer(map_response(add_headers))
        .with_state(site)
}

async fn add_headers(request: HeaderMap, mut response: Response) -> Response {
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy(&request));
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, text)| (name, HeaderValue::from_static(text))));
    // An idle connection would hold one of the few descriptors that HTTP has.
    response.headers_mut().entry(header::CONNECTION).or_insert(HeaderValue::from_static("close"));
    response
}

/// Returns the Content-Security-Policy. Safari 15 does not count a WebSocket as `'self'`, so the
/// policy also names this host's WebSocket addresses.
fn policy(request: &HeaderMap) -> HeaderValue {
    let is_plain =
        |host: &&str| host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c));
    let host = request.get(header::HOST).and_then(|host| host.to_str().ok()).filter(is_plain);
    let with_host = host.and_then(|host| format!("{POLICY} ws://{host} wss://{host}").parse().ok());
    with_host.unwrap_or(HeaderValue::from_static(POLICY))
}

async fn health(State(Site { services, .. }): State<Site>) -> (StatusCode, &'static str) {
    match (services.hub.connections.is_open(), services.store.can_write()) {
        (true, true) => (StatusCode::OK, "ok\n"),
        (false, _) => (StatusCode::SERVICE_UNAVAILABLE, "not accepting players\n"),
        (_, false) => (StatusCode::SERVICE_UNAVAILABLE, "cannot store results\n"),
    }
}

async fn metrics(State(Site { services, .. }): State<Site>) -> impl IntoResponse {
    let metrics = &services.metrics;
    metrics.connections.set(services.hub.connections.count() as i64);
    metrics.players.set(services.hub.players() as i64);
    metrics.store_queue.set(services.store.unwritten() as i64);
    metrics.tasks.set(tokio::runtime::Handle::current().metrics().num_alive_tasks() as i64);
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], metrics.to_text())
}
