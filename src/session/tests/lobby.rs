//! Which game the lobby deals.

use super::World;
use crate::game::Kind;
use crate::messages::Refusal;
use crate::model::play::Mode;

#[tokio::test]
async fn again_starts_another_game_of_the_same_kind_and_mode() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    assert_eq!(ann.refused("again").await, Refusal::NoLastGame);

    ann.lose("hero quest").await;
    let ranked = ann.lose("again").await;
    assert_eq!(ranked.view.kind(), Kind::Quest);
    assert_eq!(ranked.ending.unwrap().status.id(), Some(2));

    ann.lose("daily").await;
    assert_eq!(ann.lose("again").await.mode.series_game().unwrap().number, 2);

    ann.lose("lair 7").await;
    let practice = ann.turn("again").await;
    assert_eq!(practice.mode, Mode::Practice(8));
    assert_eq!(practice.view, world.log_in("bob").await.turn("lair 8").await.view);
}

#[tokio::test]
async fn a_ranked_lair_starts_with_no_draft_and_no_wings() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    for _ in 0..40 {
        ann.ask("lair").await;
        let signs = ann.lair().signs;
        assert!(!signs.draft && !signs.wings);
        ann.ask("abandon").await;
    }
}
