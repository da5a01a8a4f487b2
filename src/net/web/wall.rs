//! Gathers what the wall board shows. Its page asks every second, so nearly all comes from memory.

use std::net::IpAddr;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use jiff::SignedDuration;
use serde::Deserialize;
use strum::VariantArray;

use super::Site;
use crate::contest::{Entrants, State as ContestState};
use crate::game::Kind;
use crate::messages::Refusal;
use crate::model::accounts::Device;
use crate::model::contests::Phase;
use crate::model::scores::{Board, BoardId, League};
use crate::services::Services;
use crate::store::StoreError;
use crate::view::{Wall, WallContest};

/// The podium stays for this long before the boards come back.
const PODIUM_TIME: SignedDuration = SignedDuration::from_mins(3);
/// At most this many entrants of each league are sent. The wall pages through them.
const MAX_ENTRANTS: usize = 400;
/// A wall that was opened from the game gives its browser's secret here. It needs no join code
/// while somebody is logged in from that browser.
const DEVICE_HEADER: &str = "yore-device";

#[derive(Deserialize)]
pub struct Parameters {
    code: Option<String>,
}

pub async fn contents(
    State(Site { services, join, .. }): State<Site>,
    Extension(from): Extension<IpAddr>,
    Query(Parameters { code: typed }): Query<Parameters>,
    headers: HeaderMap,
) -> Result<Json<Wall>, StatusCode> {
    let code = services.store.controls().join_code;
    let now = services.clock.now();
    let secret = headers.get(DEVICE_HEADER).and_then(|secret| secret.to_str().ok());
    let has_player = |secret| services.hub.has_player_on_browser(&Device::hash_secret(secret));
    let mut join = join.get(code.clone(), &services);
    if code.is_some() && secret.is_some_and(has_player) {
        join = join.without_code();
    } else if let Some(code) = &code {
        let typed = typed.filter(|typed| !typed.is_empty()).ok_or(StatusCode::FORBIDDEN)?;
        services.auth.check_code(from, code, &typed).await.map_err(|refusal| match refusal {
            Refusal::TooManyGuesses => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::FORBIDDEN,
        })?;
    }
    let boards = boards(&services).await.map_err(|StoreError| StatusCode::SERVICE_UNAVAILABLE)?;
    let wins = services.store.recent_wins();
    let online = services.hub.count_players();
    let contest = contest(&services).await;
    Ok(Json(Wall::new(&boards, &wins, now, online, join, contest)))
}

async fn boards(services: &Services) -> Result<Vec<Board>, StoreError> {
    let today = services.clock.today();
    let mut boards = Vec::new();
    for &league in League::VARIANTS {
        for id in BoardId::of_each_game(league).chain([BoardId::Daily(today, league)]) {
            boards.push(services.store.board(id, Board::USUAL_ROWS, None).await?);
        }
    }
    // Few hosts have bots that play the daily run.
    boards.pop_if(|bots_today| bots_today.rows.is_empty());
    for &kind in Kind::VARIANTS {
        let id = BoardId::of_week(kind, today, League::People);
        boards.push(services.store.board(id, Board::USUAL_ROWS, None).await?);
    }
    Ok(boards)
}

async fn contest(Services { contests, .. }: &Services) -> Option<WallContest> {
    let id = contests.with(|state| contest_to_show(state))?;
    let read = |status, entrants: &Entrants| WallContest::new(&status, entrants.rows(MAX_ENTRANTS));
    let mut shown = contests.read(id, None, read).await?;
    if let Some(next) = contests.latest().filter(|next| next.id != id && next.ended.is_none()) {
        shown.invite_to(&next.name);
    }
    Some(shown)
}

/// Chooses the contest for the wall. A podium stays for its full time even if the next contest is
/// open, unless the host starts that one.
fn contest_to_show(state: &ContestState) -> Option<i64> {
    let live = state.all().next_back().filter(|contest| contest.ended.is_none());
    let started =
        live.filter(|contest| state.phase(contest) != Phase::Open && !contest.rules.is_drop_in);
    // A short round must not be over before it has been seen.
    let podium_time = match live.and_then(|contest| contest.repeat.as_ref()) {
        Some(repeat) => PODIUM_TIME.min(SignedDuration::from_secs(repeat.seconds.into()) / 4),
        None => PODIUM_TIME,
    };
    let is_fresh = |ended| state.now().duration_since(ended).abs() <= podium_time;
    let last_ended = state.all().rfind(|contest| contest.ended.is_some());
    let podium = last_ended.filter(|contest| contest.ended.is_some_and(is_fresh));
    started.or(podium).or(live).map(|contest| contest.id)
}
