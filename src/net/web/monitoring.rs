//! Answers the programs that monitor the server, such as a load balancer or Prometheus.

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::Site;

pub async fn health(State(Site { services, .. }): State<Site>) -> (StatusCode, &'static str) {
    match (services.hub.connections.is_open(), services.store.can_write()) {
        (true, true) => (StatusCode::OK, "ok\n"),
        (false, _) => (StatusCode::SERVICE_UNAVAILABLE, "not accepting players\n"),
        (_, false) => (StatusCode::SERVICE_UNAVAILABLE, "cannot store results\n"),
    }
}

pub async fn metrics(State(Site { services, .. }): State<Site>) -> impl IntoResponse {
    let metrics = &services.metrics;
    metrics.connections.set(services.hub.connections.count() as i64);
    metrics.players.set(services.hub.count_players() as i64);
    metrics.store_queue.set(services.store.unwritten() as i64);
    metrics.tasks.set(tokio::runtime::Handle::current().metrics().num_alive_tasks() as i64);
    let content_type = "text/plain; version=0.0.4; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], metrics.to_text())
}
