//! What the daily run deals, and who may see its games.

use super::{DAY, Tester, World};
use crate::game::View;
use crate::messages::Refusal;

/// Gives up each of the games left in the run, and returns how each began.
async fn openings(player: &mut Tester) -> Vec<View> {
    let mut openings = Vec::new();
    while let Ok(opening) = player.try_ask("daily").await {
        openings.push(opening.turns()[0].view);
        player.ask("abandon").await;
    }
    assert_eq!(player.refused("daily").await, Refusal::DailyDone);
    openings
}

/// Returns which of the first three results the player may replay.
async fn visible(player: &mut Tester) -> Vec<bool> {
    let mut visible = Vec::new();
    for id in 1..=3 {
        let refusal = player.try_ask(&format!("replay {id}")).await.err();
        assert!(matches!(refusal, None | Some(Refusal::DailySpoiler)), "{refusal:?}");
        visible.push(refusal.is_none());
        player.ask("lobby").await;
    }
    visible
}

#[tokio::test]
async fn the_seeds_do_not_follow_from_the_date() {
    let here = World::new();
    let elsewhere = World::new();
    assert_ne!(
        openings(&mut here.log_in("ann").await).await,
        openings(&mut elsewhere.log_in("ann").await).await
    );
}

#[tokio::test]
async fn no_daily_lair_starts_beside_a_danger() {
    let world = World::with("daily = { lairs = 40, quests = 0 }".parse().unwrap());
    let run = openings(&mut world.log_in("ann").await).await;
    assert_eq!(run.len(), 40);
    for opening in run {
        assert!(matches!(opening, View::Lair(view) if !view.signs.draft && !view.signs.wings));
    }
}

#[tokio::test]
async fn nobody_can_replay_a_daily_game_that_they_could_still_play_or_finish() {
    let world = World::new();
    openings(&mut world.log_in("ann").await).await;
    let mut bob = world.log_in("bob").await;
    assert_eq!(visible(&mut bob).await, [false, false, false]);

    bob.lose("daily").await;
    bob.ask("daily").await;
    bob.ask("lobby").await;
    assert_eq!(visible(&mut bob).await, [true, false, false]);

    drop(bob);
    world.pass(DAY);
    let mut bob = world.log_in("bob").await;
    assert_eq!(visible(&mut bob).await, [true, false, true], "he can still finish the second");
}

#[tokio::test]
async fn a_loss_moves_nobody_on_the_daily_board() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut bob = world.log_in("bob").await;
    let losses = [ann.lose("daily").await, bob.lose("daily").await, ann.lose("daily").await];
    assert_eq!(losses.map(|turn| turn.ending.unwrap().status.rank().unwrap()), [1, 2, 1]);
}
