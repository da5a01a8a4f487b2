//! Follows the latest contest, and wakes players when it changes.
//!
//! Each session then reads the contest for itself, so there is no message that could be dropped.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use tracing::info;

use crate::model::{Name, Phase, Slot, StoredSave};
use crate::services::Services;
use crate::store::ContestStanding;

const INTERVAL: Duration = Duration::from_millis(100);
/// How often entrants may be woken to see their place.
const PLACES_INTERVAL: Duration = Duration::from_secs(1);

pub async fn follow(services: Arc<Services>) {
    tokio::join!(follow_phase(&services), follow_places(&services));
}

async fn follow_places(services: &Services) {
    let (store, mut seen) = (&services.store, None);
    loop {
        sleep(PLACES_INTERVAL).await;
        let wins = store.with_contest(ContestStanding::wins);
        if std::mem::replace(&mut seen, wins) != wins {
            services
                .hub
                .notify_all(&store.with_contest(ContestStanding::names).unwrap_or_default());
        }
    }
}

async fn follow_phase(services: &Services) {
    let (store, mut seen) = (&services.store, None);
    loop {
        let _ = store.keep_contest_time().await;
        let current = store.with_contest(|standing| {
            let contest = &standing.contest;
            let phase = store.phase(contest);
            (contest.id, phase, phase == Phase::Over && store.has_waiting_results(contest))
        });
        if current != seen {
            services.hub.notify_everybody();
            // The next contest may have been opened before this one's end was seen.
            if let Some((id, Phase::Countdown | Phase::Running, _)) = seen
                && current.is_none_or(|(latest, ..)| latest != id)
            {
                note_phase(id, services).await;
            }
            if let Some((id, ..)) = current {
                note_phase(id, services).await;
            }
        }
        seen = current;
        sleep(INTERVAL).await;
    }
}

async fn note_phase(id: i64, services: &Services) {
    let Some(contest) = services.store.contest(id) else { return };
    let phase = services.store.phase(&contest);
    info!(contest = id, ?phase, "a contest's phase");
    if phase == Phase::Over
        && let Ok(entrants) = services.store.with_standing(contest, ContestStanding::names).await
    {
        let online = entrants.iter().filter(|name| services.hub.find(name).is_some());
        services.store.note_told_of_end(id, online.cloned().collect());
        end_games_of_absent(id, &entrants, services).await;
    }
}

/// Whoever is online, or logs in later, has their game ended by their own session.
async fn end_games_of_absent(id: i64, entrants: &[Name], services: &Services) {
    for player in entrants {
        let _no_login_meanwhile = services.hub.pause_logins([player.clone()].into());
        if services.hub.find(player).is_some() {
            continue;
        }
        let Ok(progress) = services.store.progress(player.clone()).await else { return };
        for (slot, save) in progress.saves {
            if let (Slot::Contest, StoredSave::Readable(game)) = (slot, save)
                && game.mode.contest() == Some(id)
            {
                services.lose_on_time(player.clone(), game);
            }
        }
    }
}
