//! Serves the web port. `router` lists everything that it offers.

pub mod blocked_ports;
mod bots;
mod files;
mod forwarded;
mod headers;
mod http;
mod link;
mod manual;
mod markdown;
mod monitoring;
mod refusal;
mod socket;
mod wall;

pub(crate) use files::embed;
pub use files::{File, file_routes};
pub use http::{HttpLimits, serve_routes};

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, Redirect};
use axum::routing::get;
use tokio::sync::Semaphore;

use super::Listener;
use crate::services::Services;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// The host's page uses these too, so that it looks like the players' pages.
pub static SHARED_ASSETS: &[File] = embed!("assets/", ["theme.css", "icon.svg", "draw.js"]);
static ASSETS: &[File] = embed!(
    "assets/",
    [
        "play.css",
        "scene.css",
        "board.css",
        "page.css",
        "play.js",
        "link.js",
        "socket.js",
        "unanswered.js",
        "resume.js",
        "story.js",
        "chat.js",
        "line.js",
        "controls.js",
        "presses.js",
        "forms.js",
        "saved.js",
        "keys.js",
        "scene.js",
        "land.js",
        "cave.js",
        "board.js",
        "contest.js",
        "time.js",
        "copy.js"
    ]
);

const HOST_PICTURE: &[u8] = include_bytes!("../../../docs/images/host.png");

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
    let limits = HttpLimits { connections, time_for_head: REQUEST_TIMEOUT, time: REQUEST_TIMEOUT };
    serve_routes(listener, router(site), limits, services).await;
}

fn router(site: Site) -> Router {
    Router::new()
        .route("/", get(Html(include_str!("assets/play.html"))))
        .route("/board", get(Html(include_str!("assets/board.html"))))
        .merge(file_routes("/assets/", ASSETS.iter().chain(SHARED_ASSETS)))
        .merge(file_routes("/bots/", bots::files()))
        .route("/ws", get(socket::upgrade))
        .route("/board.json", get(wall::contents))
        .route("/bots", get(bots::page))
        .route("/docs", get(manual::contents))
        .route("/docs/", get(without_slash))
        .route("/bots/", get(without_slash))
        .route("/board/", get(without_slash))
        .route("/docs/images/host.png", get(([(header::CONTENT_TYPE, "image/png")], HOST_PICTURE)))
        .route("/docs/{page}", get(manual::page))
        .route("/healthz", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .fallback((
            StatusCode::NOT_FOUND,
            "Nothing is here. The game is at / and the scores at /board.\n",
        ))
        .with_state(site)
}

/// Redirects to the same path without its last slash. The address is relative, so that it works
/// under a proxy's sub-path.
async fn without_slash(uri: Uri) -> Redirect {
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::temporary(&format!("..{}{query}", uri.path().trim_end_matches('/')))
}
