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
use axum::response::{self, IntoResponse};
use axum::routing::{get, post};
use axum::{Json, Router};
use sha2::{Digest, Sha256};

use super::answer::refusal;
use super::consent::Sender;
use super::{Admin, Call, Outcome};
use crate::net::{Listener, web};

const ASSETS: &[(&str, &str)] = &[
    ("/", include_str!("assets/host.html")),
    ("/assets/host.css", include_str!("assets/host.css")),
    ("/assets/host.js", include_str!("assets/host.js")),
    ("/assets/server.js", include_str!("assets/server.js")),
    ("/assets/parts.js", include_str!("assets/parts.js")),
    ("/assets/double_click.js", include_str!("assets/double_click.js")),
    ("/assets/requests.js", include_str!("assets/requests.js")),
    ("/assets/player.js", include_str!("assets/player.js")),
    ("/assets/opening.js", include_str!("assets/opening.js")),
    ("/assets/room.js", include_str!("assets/room.js")),
    ("/assets/contests.js", include_str!("assets/contests.js")),
    ("/assets/class_list.js", include_str!("assets/class_list.js")),
    ("/assets/slips.js", include_str!("assets/slips.js")),
    ("/assets/classes.js", include_str!("assets/classes.js")),
];
/// The host's page looks like the players' pages, and is drawn with the same helpers.
const SHARED_ASSETS: [&str; 3] = ["/assets/theme.css", "/assets/icon.svg", "/assets/draw.js"];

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
    let shared = web::ASSETS.iter().filter(|(path, _)| SHARED_ASSETS.contains(path));
    let router = Router::new()
        .route("/overview", get(overview::overview))
        .route("/request", post(request))
        .route("/backup", get(downloads::backup))
        .route("/workbook", get(downloads::workbook))
        .route_layer(middleware::from_fn_with_state(admin.clone(), check_secret))
        .merge(web::files(ASSETS.iter().chain(shared)))
        .layer(DefaultBodyLimit::max(Call::MAX_BYTES))
        .layer(middleware::from_fn(check_host))
        .with_state(admin.clone());
    web::serve_routes(listener, router, LIMITS, admin.services.clone()).await;
}

/// Refuses a site that has pointed its own name at this machine. Any port will do, since `ssh -L`
/// may change it.
async fn check_host(request: extract::Request, next: Next) -> response::Response {
    let host =
        request.headers().get(header::HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok());
    let is_loopback = |name: &str| {
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        name.eq_ignore_ascii_case("localhost") || address.is_ok_and(|it| it.is_loopback())
    };
    if host.is_some_and(|it| is_loopback(it.host())) {
        next.run(request).await
    } else {
        (StatusCode::MISDIRECTED_REQUEST, "Open this page by localhost.\n").into_response()
    }
}

async fn check_secret(
    State(admin): State<Arc<Admin>>,
    request: extract::Request,
    next: Next,
) -> response::Response {
    let given = request
        .headers()
        .get(header::AUTHORIZATION)
        .and_then(|it| it.to_str().ok()?.strip_prefix("Bearer "));
    if given.zip(admin.page_link.as_ref()).is_some_and(|(given, link)| link.has_secret(given)) {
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
