//! What an entrant is told of their contest, and who may see its games.

use super::{Tester, World};
use crate::contest::NewContest;
use crate::game::{Cause, Seed};
use crate::messages::{ContestNews, Message, Prompt, Refusal};
use crate::model::contests::{ContestRules, Tiebreak};
use crate::model::series::SeriesPlan;

const SECONDS: u32 = 60;
const RULES: ContestRules =
    ContestRules { tiebreak: Tiebreak::Time, is_drop_in: false, has_spectators: false };

impl World {
    /// Opens a contest of two lairs, enters these players, starts it and returns its id.
    async fn start_contest(
        &self,
        name: &str,
        rules: ContestRules,
        entrants: &mut [&mut Tester],
    ) -> i64 {
        let new = NewContest {
            name: name.into(),
            plan: SeriesPlan { lairs: 2, quests: 0, has_fair_lairs: true },
            secret: Seed(rand::random()),
            seconds: SECONDS,
            rules,
            group: None,
            is_repeated: false,
        };
        let id = self.services.contests.with(|state| state.open(new)).unwrap();
        for entrant in entrants {
            entrant.ask("contest").await;
        }
        self.services.contests.with(|state| state.start(id, 0)).unwrap();
        id
    }
}

impl Tester {
    async fn news(&mut self) -> Vec<ContestNews> {
        // A server's timer makes this call, which ends a contest whose time is up.
        self.cx.services.contests.with(|_| ());
        self.session.contest_news(&self.cx).await
    }
}

#[tokio::test]
async fn the_start_puts_only_a_person_who_waits_in_the_lobby_into_their_game() {
    let world = World::new();
    let mut waiting = world.log_in("waiting").await;
    let mut busy = world.log_in("busy").await;
    let mut bot = world.log_in("bot").await;
    bot.ask("json").await;
    world.start_contest("7B", RULES, &mut [&mut waiting, &mut busy, &mut bot]).await;
    busy.ask("quest 1").await;

    assert!(matches!(waiting.news().await[..], [ContestNews::Started { opening: Some(_), .. }]));
    assert_eq!(waiting.prompt(), Prompt::Lair);
    for (player, prompt) in [(&mut busy, Prompt::Quest), (&mut bot, Prompt::Lobby)] {
        assert!(matches!(player.news().await[..], [ContestNews::Started { opening: None, .. }]));
        assert_eq!(player.prompt(), prompt);
    }
}

#[tokio::test]
async fn added_time_and_the_end_are_each_told_once() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let id = world.start_contest("7B", RULES, &mut [&mut ann]).await;
    ann.news().await;

    world.services.contests.with(|state| state.extend(id, 30)).unwrap();
    assert!(matches!(ann.news().await[..], [ContestNews::Extended(_, 30)]));
    world.pass(u64::from(SECONDS) + 29);
    assert!(ann.news().await.is_empty());

    world.pass(1);
    let news = ann.news().await;
    let [ContestNews::Ended { last_turn: Some(turn), .. }] = &news[..] else { panic!("{news:?}") };
    assert_eq!(turn.ending.as_ref().unwrap().cause, Cause::Time);
    assert_eq!(ann.prompt(), Prompt::Lobby);
    assert!(ann.news().await.is_empty());

    drop(ann);
    assert!(matches!(world.connect().ask("ann").await, Message::Welcome { missed: None, .. }));
}

#[tokio::test]
async fn a_removal_or_a_cancellation_takes_the_entrant_out_of_their_game() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut bob = world.log_in("bob").await;
    let id = world.start_contest("7B", RULES, &mut [&mut ann, &mut bob]).await;
    ann.news().await;
    bob.news().await;

    world.services.contests.with(|state| state.remove(id, &"ann".parse().unwrap())).unwrap();
    assert!(matches!(ann.news().await[..], [ContestNews::Removed]));
    assert!(bob.news().await.is_empty());
    assert_eq!([ann.prompt(), bob.prompt()], [Prompt::Lobby, Prompt::Lair]);

    world.services.contests.with(|state| state.delete(id)).unwrap();
    assert!(ann.news().await.is_empty());
    assert!(matches!(bob.news().await[..], [ContestNews::Cancelled]));
    assert_eq!(bob.prompt(), Prompt::Lobby);
}

#[tokio::test]
async fn with_spectators_only_those_who_could_still_play_a_game_see_nothing_of_it() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut bob = world.log_in("bob").await;
    let rules = ContestRules { has_spectators: true, ..RULES };
    world.start_contest("7B", rules, &mut [&mut ann, &mut bob]).await;

    assert!(ann.lose("contest").await.ending.unwrap().secrets.is_none());
    ann.ask("contest").await;
    for line in ["replay 1", "review 1", "watch ann"] {
        assert_eq!(bob.refused(line).await, Refusal::ContestSpoiler);
    }

    bob.lose("contest").await;
    assert!(bob.replay_to_end(1).await.secrets.is_none());
    let seen = world.log_in("spectator").await.turn("watch ann").await;
    assert_eq!(seen.view, ann.turn("look").await.view);
}
