//! Follows the contest's clock, and wakes the entrants when its phase changes.
//!
//! Each session then reads the phase for itself, so there is no message that could be dropped.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use tracing::info;

use crate::model::{Name, Phase, SeriesId, Slot, StoredSave};
use crate::services::Services;

/// The clock is read again and again, since the machine's time can be set.
const INTERVAL: Duration = Duration::from_millis(100);

pub async fn follow(services: Arc<Services>) {
    let (store, mut seen) = (&services.store, None);
    loop {
        let now = services.clock.now();
        // With the disk failing, the deadline alone still ends it.
        if store.can_write() && store.with_contest(|it| it.ended_by(now).is_some()) == Some(true) {
            let _ = store.end_contest_if_due(now).await;
        }
        let current = store.with_contest(|it| (it.contest.id, it.contest.phase(now)));
        if current != seen {
            // The next contest may have been opened before this one's end was seen.
            if let Some((id, Phase::Countdown | Phase::Running)) = seen
                && current.is_none_or(|(latest, _)| latest != id)
            {
                announce(id, &services).await;
            }
            if let Some((id, _)) = current {
                announce(id, &services).await;
            }
        }
        seen = current;
        sleep(INTERVAL).await;
    }
}

async fn announce(id: i64, services: &Services) {
    let Some(phase) = services.store.contest_phase(id, services.clock.now()) else { return };
    let Ok(entrants) = services.store.entrants(id).await else { return };
    info!(contest = id, ?phase, "a contest's phase");
    services.hub.notify_all(&entrants);
    if phase == Phase::Over {
        let online = entrants.iter().filter(|name| services.hub.find(name).is_some());
        services.store.note_told_of_end(id, online.cloned().collect());
        end_games_of_absent(id, &entrants, services).await;
    }
}

/// Whoever is online, or logs in later, has their game ended by their own session.
async fn end_games_of_absent(id: i64, entrants: &[Name], services: &Services) {
    for player in entrants {
        let _no_login_meanwhile = services.hub.pause_logins().await;
        if services.hub.find(player).is_some() {
            continue;
        }
        let Ok(progress) = services.store.progress(player.clone()).await else { return };
        for (slot, save) in progress.saves {
            if let (Slot::Contest, StoredSave::Readable(game)) = (slot, save)
                && game.mode.series_game().is_some_and(|it| it.series == SeriesId::Contest(id))
            {
                services.lose_on_time(player.clone(), game);
            }
        }
    }
}
