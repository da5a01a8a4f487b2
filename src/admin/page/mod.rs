//! Serves the host's page, on a loopback port of its own.
//!
//! The page's files are the same for every server, and anybody on this machine may read them.
//! Everything else needs the secret of this start.

mod downloads;
mod overview;

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::JsonRejection;
use axum::extract::{self, DefaultBodyLimit, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{self, Html, IntoResponse};
use axum::routing::{get, post};
use axum::{Json, Router};
use sha2::{Digest, Sha256};

use super::answer::refusal;
use super::consent::Sender;
use super::{Admin, Call, Outcome};
use crate::net::Listener;
use crate::net::web::{self, File, embed};

static ASSETS: &[File] = embed!(
    "assets/",
    [
        "host.css",
        "host.js",
        "server.js",
        "parts.js",
        "double_click.js",
        "requests.js",
        "player.js",
        "opening.js",
        "room.js",
        "contests.js",
        "class_list.js",
        "slips.js",
        "classes.js"
    ]
);

const LIMITS: web::HttpLimits = web::HttpLimits {
    // Each open tab may use six, and browsers also open some that they never use.
    connections: 24,
    time_for_head: Duration::from_secs(2),
    // Adding a large group or copying a large database can take minutes.
    time: Duration::from_secs(600),
};

/// The address of the host's page, with its secret. Browsers send nothing after the `#` anywhere.
pub struct Link {
    address: SocketAddr,
    secret: String,
}

impl Link {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, secret: format!("{:032x}", rand::random::<u128>()) }
    }

    /// Hashes are compared, so that the time which this takes says nothing of the secret.
    fn has_secret(&self, given: &str) -> bool {
        Sha256::digest(given) == Sha256::digest(&self.secret)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}/#{}", self.address, self.secret)
    }
}

/// Serves the page until the future is dropped.
pub async fn serve(listener: Listener, admin: Arc<Admin>) {
    let router = Router::new()
        .route("/overview", get(overview::overview))
        .route("/request", post(request))
        .route("/backup", get(downloads::backup))
        .route("/workbook", get(downloads::workbook))
        .route_layer(middleware::from_fn_with_state(admin.clone(), check_secret))
        .route("/", get(Html(include_str!("assets/host.html"))))
        .merge(web::file_routes("/assets/", ASSETS.iter().chain(web::SHARED_ASSETS)))
        .layer(DefaultBodyLimit::max(Call::MAX_BYTES))
        .layer(middleware::from_fn(check_host))
        .with_state(admin.clone());
    web::serve_routes(listener, router, LIMITS, admin.services.clone()).await;
}

/// Refuses a site that has pointed its own name at this machine. Any port will do, since `ssh -L`
/// may change it.
async fn check_host(request: extract::Request, next: Next) -> response::Response {
    let host = request.headers().get(header::HOST);
    let authority = host.and_then(|host| Authority::try_from(host.as_bytes()).ok());
    if authority.is_some_and(|authority| is_loopback(authority.host())) {
        next.run(request).await
    } else {
        (StatusCode::MISDIRECTED_REQUEST, "Open this page by localhost.\n").into_response()
    }
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback())
}

async fn check_secret(
    State(admin): State<Arc<Admin>>,
    request: extract::Request,
    next: Next,
) -> response::Response {
    let authorization = request.headers().get(header::AUTHORIZATION);
    let given = authorization.and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    if let Some(given) = given
        && let Some(link) = &admin.page_link
        && link.has_secret(given)
    {
        ([(header::CACHE_CONTROL, "no-store")], next.run(request).await).into_response()
    } else {
        StatusCode::FORBIDDEN.into_response()
    }
}

async fn request(
    State(admin): State<Arc<Admin>>,
    call: Result<Json<Call>, JsonRejection>,
) -> Json<Outcome> {
    let call = match call {
        Ok(Json(call)) => Call { typed: None, ..call },
        Err(fault) if fault.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            return Json(Err(refusal("That is too long.")));
        }
        Err(_) => return Json(Err(refusal("A field has a value that cannot be used."))),
    };
    // The request has a task of its own, so that closing the page cannot leave it half done.
    let carried_out = tokio::spawn(async move {
        let _unanswered = admin.unanswered.read().await;
        admin.carry_out(call, Sender::Page).await
    });
    Json(carried_out.await.unwrap_or_else(|_| Err(refusal("The server is stopping."))))
}
