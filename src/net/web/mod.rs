//! Serves the web port: the game's page and its WebSocket, the wall board, the manual, health and
//! metrics.

pub mod blocked_ports;
mod forwarded;
mod http;
mod link;
mod pages;
mod socket;
mod wall;

pub use http::{HttpLimits, serve_routes};

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::sync::Semaphore;

use super::Listener;
use crate::services::Services;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// Each file comes with its path on the web port.
pub const ASSETS: &[(&str, &str)] = &[
    ("/", include_str!("assets/play.html")),
    ("/board", include_str!("assets/board.html")),
    ("/assets/theme.css", include_str!("assets/theme.css")),
    ("/assets/play.css", include_str!("assets/play.css")),
    ("/assets/scene.css", include_str!("assets/scene.css")),
    ("/assets/board.css", include_str!("assets/board.css")),
    ("/assets/page.css", include_str!("assets/page.css")),
    ("/assets/play.js", include_str!("assets/play.js")),
    ("/assets/link.js", include_str!("assets/link.js")),
    ("/assets/socket.js", include_str!("assets/socket.js")),
    ("/assets/unanswered.js", include_str!("assets/unanswered.js")),
    ("/assets/resume.js", include_str!("assets/resume.js")),
    ("/assets/draw.js", include_str!("assets/draw.js")),
    ("/assets/story.js", include_str!("assets/story.js")),
    ("/assets/chat.js", include_str!("assets/chat.js")),
    ("/assets/line.js", include_str!("assets/line.js")),
    ("/assets/controls.js", include_str!("assets/controls.js")),
    ("/assets/presses.js", include_str!("assets/presses.js")),
    ("/assets/forms.js", include_str!("assets/forms.js")),
    ("/assets/saved.js", include_str!("assets/saved.js")),
    ("/assets/keys.js", include_str!("assets/keys.js")),
    ("/assets/scene.js", include_str!("assets/scene.js")),
    ("/assets/land.js", include_str!("assets/land.js")),
    ("/assets/cave.js", include_str!("assets/cave.js")),
    ("/assets/board.js", include_str!("assets/board.js")),
    ("/assets/contest.js", include_str!("assets/contest.js")),
    ("/assets/time.js", include_str!("assets/time.js")),
    ("/assets/copy.js", include_str!("assets/copy.js")),
    ("/bots/bot.py", include_str!("../../../examples/bot.py")),
    ("/bots/compare.py", include_str!("../../../examples/compare.py")),
    ("/bots/mybot.py", include_str!("../../../examples/mybot.py")),
    ("/assets/icon.svg", include_str!("assets/icon.svg")),
];

const HOST_PICTURE: &[u8] = include_bytes!("../../../docs/images/host.png");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'";
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// Holds the state that all the web routes share. `serve` makes one.
#[derive(Clone)]
struct Site {
    services: Arc<Services>,
    join: Arc<super::JoinCache>,
    handovers: Arc<socket::Handovers>,
    waiting_places: Arc<Semaphore>,
}

/// Serves the web port until the future is dropped.
pub async fn serve(listener: Listener, services: Arc<Services>, connections: usize) {
    let site = Site {
        services: services.clone(),
        join: Arc::default(),
        handovers: Arc::default(),
        waiting_places: Arc::new(Semaphore::new(link::MAX_WAITING)),
    };
    serve_routes(
        listener,
        router(site),
        HttpLimits { connections, time_for_head: REQUEST_TIMEOUT, time: REQUEST_TIMEOUT },
        services,
    )
    .await;
}

/// Routes each path to its file.
pub fn files<S: Clone + Send + Sync + 'static>(
    files: impl IntoIterator<Item = &'static (&'static str, &'static str)>,
) -> Router<S> {
    files.into_iter().fold(Router::new(), |router, &(path, body)| {
        let content_type = match path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("py") => "text/x-python; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        router.route(path, get(([(header::CONTENT_TYPE, content_type)], body)))
    })
}

fn router(site: Site) -> Router {
    files(ASSETS)
        .route("/ws", get(socket::upgrade))
        .route("/board.json", get(wall::contents))
        .route("/bots", get(pages::bots))
        .route("/docs", get(pages::contents))
        .route("/docs/", get(without_slash))
        .route("/bots/", get(without_slash))
        .route("/board/", get(without_slash))
        .route("/docs/images/host.png", get(([(header::CONTENT_TYPE, "image/png")], HOST_PICTURE)))
        .route("/docs/{page}", get(pages::manual))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback((
            StatusCode::NOT_FOUND,
            "Nothing is here. The game is at / and the scores at /board.\n",
        ))
        .with_state(site)
}

/// The address is relative, so that it works under a proxy's sub-path.
async fn without_slash(uri: Uri) -> Redirect {
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::temporary(&format!("..{}{query}", uri.path().trim_end_matches('/')))
}

async fn add_headers(request: HeaderMap, mut response: Response) -> Response {
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy(&request));
    for (name, text) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(text));
    }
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
    let content_type = "text/plain; version=0.0.4; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], metrics.to_text())
}
