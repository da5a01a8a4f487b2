//! Gathers what the host's page shows. The page asks every second, so all of it comes from memory,
//! and no list grows with the number of players.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Serialize;

use crate::admin::actions::standing;
use crate::admin::{Admin, Request};
use crate::backups;
use crate::hub::{FirstPlayers, Presence};
use crate::model::contests::Standing;
use crate::model::moderation::Sanction;
use crate::model::names::{Group, Name};
use crate::model::scores::League;
use crate::services::Services;
use crate::view::text::place;
use crate::view::text::standing::winners;
use crate::view::{Join, WallContest};

const MAX_ROWS: usize = 400;

/// Everything that the host's page shows. The page's scripts read it as JSON, by these fields'
/// names.
#[derive(Serialize)]
pub struct Overview {
    join: Join,
    has_web: bool,
    is_chat_on: bool,
    /// While the database cannot be written, this says why and what to do.
    trouble: Option<String>,
    unwritten: usize,
    backup: backups::Report,
    online: usize,
    players: Vec<Player>,
    sanctions: Vec<InForce>,
    groups: Vec<GroupSize>,
    /// These are the finished contests, newest first.
    past: Vec<PastContest>,
    /// This is the latest contest, even if it is over.
    contest: Option<LatestContest>,
}

#[derive(Serialize)]
struct Player {
    name: String,
    address: IpAddr,
    doing: String,
}

/// A ban or a mute, with the request that lifts it.
#[derive(Serialize)]
struct InForce {
    text: String,
    lift: Request,
}

#[derive(Serialize)]
struct GroupSize {
    name: String,
    members: usize,
}

#[derive(Serialize)]
struct PastContest {
    id: i64,
    name: String,
}

#[derive(Serialize)]
struct LatestContest {
    id: i64,
    #[serde(flatten)]
    table: WallContest,
    group: Option<String>,
    is_repeated: bool,
    /// This says who has won, for when it is over.
    ending: String,
    /// These members of its group have yet to enter.
    missing: Vec<String>,
    /// This counts all who have yet to enter, since `missing` may be cut short.
    missing_count: usize,
}

pub async fn overview(State(admin): State<Arc<Admin>>) -> Json<Overview> {
    let services = &admin.services;
    let controls = services.store.controls();
    let FirstPlayers { first, online } = services.hub.first_players(MAX_ROWS);
    Json(Overview {
        join: admin.join.get(controls.join_code, services),
        has_web: services.ports.web.is_some(),
        is_chat_on: !controls.is_chat_off,
        trouble: services.store.trouble().map(|trouble| trouble.to_string()),
        unwritten: services.store.unwritten(),
        backup: admin.backups.report(),
        online,
        players: first.iter().map(|presence| player(presence)).collect(),
        sanctions: services.hub.sanctions().iter().take(MAX_ROWS).map(in_force).collect(),
        groups: groups(services),
        past: past_contests(services),
        contest: latest_contest(services).await,
    })
}

fn player(presence: &Presence) -> Player {
    Player {
        name: presence.name.to_string(),
        address: presence.handle.address(),
        doing: place(&presence.place()),
    }
}

fn in_force(sanction: &Sanction) -> InForce {
    let lift = match sanction {
        Sanction::Muted(name) => Request::Unmute { name: name.to_string() },
        Sanction::BannedName(name) => Request::Unban { name_or_address: name.to_string() },
        Sanction::BannedAddress(address) => Request::Unban { name_or_address: address.to_string() },
    };
    InForce { text: sanction.to_string(), lift }
}

fn groups(services: &Services) -> Vec<GroupSize> {
    let groups = services.store.groups().into_iter().take(MAX_ROWS);
    groups
        .map(|(group, members)| GroupSize { name: group.to_string(), members: members.len() })
        .collect()
}

fn past_contests(services: &Services) -> Vec<PastContest> {
    services.contests.with(|state| {
        let ended = state.all().rev().filter(|contest| contest.ended.is_some());
        ended
            .take(MAX_ROWS)
            .map(|contest| PastContest { id: contest.id, name: contest.name.to_string() })
            .collect()
    })
}

async fn latest_contest(services: &Services) -> Option<LatestContest> {
    let id = services.contests.latest()?.id;
    let standing = standing::read(id, MAX_ROWS, services).await.ok()?;
    Some(LatestContest {
        id,
        group: standing.status.contest.group.as_ref().map(Group::to_string),
        is_repeated: standing.status.contest.repeat.is_some(),
        ending: ending(&standing),
        missing: standing.missing.iter().take(MAX_ROWS).map(Name::to_string).collect(),
        missing_count: standing.missing.len(),
        table: WallContest::new(&standing.status, standing.rows.into_iter()),
    })
}

/// Says that the contest is over, and who has won in each league.
fn ending(standing: &standing::Standing) -> String {
    if standing.status.has_waiting_results {
        return "It is over, but results are waiting for the disk.".into();
    }
    let mut sentences = Vec::new();
    for (league, among) in [(League::People, ""), (League::Bots, "Among the bots: ")] {
        let rows = standing.rows.iter().filter(|entrant| entrant.league == league).cloned();
        let of_league = Standing { status: standing.status.clone(), league, rows: rows.collect() };
        if let Some(sentence) = winners(&of_league) {
            sentences.push(format!("{among}{sentence}"));
        }
    }
    if sentences.is_empty() {
        return "It is over, and nobody won a game.".into();
    }
    format!("It is over. {}", sentences.join(" "))
}
