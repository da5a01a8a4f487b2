//! Gathers what the wall board shows. Its page asks every second or two.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;

use super::Site;
use crate::model::{Board, BoardId, League};
use crate::net::reachable_at;
use crate::store::StoreError;
use crate::view::Wall;

const RECENT_WINS: u32 = 6;

pub async fn contents(State(site): State<Site>) -> Result<Json<Wall>, StatusCode> {
    gather(site).await.map(Json).map_err(|StoreError| StatusCode::SERVICE_UNAVAILABLE)
}

async fn gather(Site { services, telnet, web }: Site) -> Result<Wall, StoreError> {
    let of = BoardId::of_each_game;
    let daily = BoardId::Daily(services.clock.today(), League::People);
    let mut boards = Vec::new();
    for id in of(League::People).chain([daily]).chain(of(League::Bots)) {
        boards.push(services.store.board(id, Board::USUAL_ROWS, None).await?);
    }
    let wins = services.store.wins_of_people(RECENT_WINS).await?;
    Ok(Wall::new(&boards, &wins, services.hub.players(), reachable_at(telnet), reachable_at(web)))
}
