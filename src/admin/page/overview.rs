//! Gathers what the host's page shows. The page asks every second, so all of it comes from memory,
//! and no list grows with the number of players.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Serialize;

use crate::admin::Admin;
use crate::admin::actions::{contest, players};
use crate::admin::answer::Standing;
use crate::model::{Contest, Sanction};
use crate::view::text::place;
use crate::view::{Join, WallContest};

const MAX_ROWS: usize = 400;

#[derive(Serialize)]
pub struct Overview {
    join: Join,
    has_web: bool,
    is_chat_on: bool,
    can_write: bool,
    unwritten: usize,
    online: usize,
    players: Vec<Player>,
    sanctions: Vec<InForce>,
    /// Each group comes with its number of members.
    groups: Vec<(String, usize)>,
    /// These are the finished contests, newest first.
    past: Vec<String>,
    /// This is the latest contest, even if it is over.
    contest: Option<WallContest>,
    /// These members of that contest's group have yet to enter.
    missing: Vec<String>,
    /// This counts them all, though only the first are listed.
    missing_count: usize,
}

#[derive(Serialize)]
struct Player {
    name: String,
    address: IpAddr,
    doing: String,
}

#[derive(Serialize)]
struct InForce {
    text: String,
    /// These are the words of the request that lifts it.
    lift: [String; 2],
}

pub async fn overview(State(admin): State<Arc<Admin>>) -> Json<Overview> {
    let services = &admin.services;
    let (controls, contests) = (services.store.controls(), &services.contests);
    let standing = match contests.called("") {
        Some(latest) => contest::standing(latest.id, MAX_ROWS, services).await.ok(),
        None => None,
    };
    let table = |Standing { status, rows, .. }: &Standing| {
        WallContest::new(status, rows.iter().map(|it| it.0.clone()))
    };
    let player =
        |(name, address, at)| Player { name: format!("{name}"), address, doing: place(&at) };
    let past = |it: &Contest| it.ended.map(|_| it.name.to_string());
    let groups = services.store.groups().into_iter().take(MAX_ROWS);
    Json(Overview {
        join: admin.join.get(controls.join_code, services),
        has_web: services.ports.web.is_some(),
        is_chat_on: !controls.is_chat_off,
        can_write: services.store.can_write(),
        unwritten: services.store.unwritten(),
        online: services.hub.players(),
        players: players::online(MAX_ROWS, services).into_iter().map(player).collect(),
        sanctions: services.hub.sanctions().iter().take(MAX_ROWS).map(in_force).collect(),
        groups: groups.map(|(group, members)| (group.to_string(), members.len())).collect(),
        past: contests.with(|state| state.all().rev().filter_map(past).take(MAX_ROWS).collect()),
        contest: standing.as_deref().map(table),
        missing_count: standing.as_ref().map_or(0, |it| it.missing.len()),
        missing: standing
            .iter()
            .flat_map(|it| &it.missing)
            .take(MAX_ROWS)
            .map(ToString::to_string)
            .collect(),
    })
}

fn in_force(sanction: &Sanction) -> InForce {
    let lift = match sanction {
        Sanction::Muted(name) => ["unmute".into(), name.to_string()],
        Sanction::BannedName(name) => ["unban".into(), name.to_string()],
        Sanction::BannedAddress(address) => ["unban".into(), address.to_string()],
    };
    InForce { text: sanction.to_string(), lift }
}
