//! Gathers what the wall board shows. Its page asks every second or two, so all is from memory.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use parking_lot::Mutex;

use super::Site;
use crate::model::{Board, BoardId, League};
use crate::net::reachable_at;
use crate::store::StoreError;
use crate::view::{Join, Wall};

/// A host's address can change, as on a new Wi-Fi.
const JOIN_LIFETIME: Duration = Duration::from_secs(10);

/// The way to join, kept because listing the interfaces and drawing a QR code are slow.
pub struct JoinCache {
    telnet: SocketAddr,
    web: SocketAddr,
    made: Mutex<Option<(Instant, Join)>>,
}

impl JoinCache {
    pub fn new(telnet: SocketAddr, web: SocketAddr) -> Self {
        Self { telnet, web, made: Mutex::default() }
    }

    fn get(&self) -> Join {
        let mut made = self.made.lock();
        made.take_if(|(at, _)| at.elapsed() > JOIN_LIFETIME);
        let make =
            || (Instant::now(), Join::new(reachable_at(self.telnet), reachable_at(self.web)));
        made.get_or_insert_with(make).1.clone()
    }
}

pub async fn contents(State(site): State<Site>) -> Result<Json<Wall>, StatusCode> {
    gather(site).await.map(Json).map_err(|StoreError| StatusCode::SERVICE_UNAVAILABLE)
}

async fn gather(Site { services, join }: Site) -> Result<Wall, StoreError> {
    let of = BoardId::of_each_game;
    let daily = BoardId::Daily(services.clock.today(), League::People);
    let mut boards = Vec::new();
    for id in of(League::People).chain([daily]).chain(of(League::Bots)) {
        boards.push(services.store.board(id, Board::USUAL_ROWS, None).await?);
    }
    Ok(Wall::new(&boards, &services.store.recent_wins(), services.hub.players(), join.get()))
}
