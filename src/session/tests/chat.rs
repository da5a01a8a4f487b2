//! Who hears whom.

use super::{Tester, World};
use crate::messages::{Notice, Prompt, Refusal};

/// Takes the player's notices, and returns the chat among them.
fn heard(player: &mut Tester) -> Vec<String> {
    let mut lines = Vec::new();
    for shared in player.notices() {
        match &shared.notice {
            Notice::Said { from, text } => lines.push(format!("{from} says {text}")),
            Notice::Told { from, text } => lines.push(format!("{from} tells {text}")),
            _ => {}
        }
    }
    lines
}

#[tokio::test]
async fn reply_answers_the_last_one_who_told() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut bob = world.log_in("bob").await;
    let mut cy = world.log_in("cy").await;
    assert_eq!(bob.refused("reply hi").await, Refusal::NobodyToReplyTo);

    cy.ask("tell bob first").await;
    ann.ask("tell bob, hi").await;
    assert_eq!(heard(&mut bob), ["cy tells first", "ann tells hi"]);
    bob.ask("reply Hello.").await;
    assert_eq!(heard(&mut ann), ["bob tells Hello."]);
    assert!(heard(&mut cy).is_empty());
}

#[tokio::test]
async fn an_ignored_name_is_not_heard_and_gets_no_reply() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut pest = world.log_in("pest").await;
    ann.ask("ignore PEST").await;
    pest.ask("say one").await;
    pest.ask("tell ann two").await;
    assert!(heard(&mut ann).is_empty());
    assert_eq!(ann.refused("reply hi").await, Refusal::NobodyToReplyTo);

    ann.ask("unignore pest").await;
    pest.ask("say three").await;
    assert_eq!(heard(&mut ann), ["pest says three"]);
}

#[tokio::test]
async fn two_players_who_only_watch_each_other_both_count_as_idle() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut bob = world.log_in("bob").await;
    ann.ask("watch bob").await;
    assert!(ann.session.is_waiting_for_others());

    bob.ask("watch ann").await;
    assert_eq!(bob.prompt(), Prompt::Watch);
    assert!(!ann.session.is_waiting_for_others());
    assert!(!bob.session.is_waiting_for_others());
}
