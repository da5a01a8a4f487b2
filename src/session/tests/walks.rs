//! The commands that take several turns.

use std::collections::HashSet;

use super::{Tester, World};
use crate::game::{Cause, Event, View, quest};
use crate::messages::Refusal;
use crate::model::play::Turn;

fn smells_smoke(turn: &Turn) -> bool {
    matches!(turn.view, View::Lair(view) if view.signs.smoke)
}

fn cause(turn: &Turn) -> Option<Cause> {
    turn.ending.as_ref().map(|ending| ending.cause)
}

fn is_quiet(turn: &Turn) -> bool {
    turn.events.is_empty() && !smells_smoke(turn) && turn.ending.is_none()
}

#[tokio::test]
async fn several_rooms_are_turns_that_stop_at_an_event_smoke_or_a_wrong_room() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut bob = world.log_in("bob").await;
    let mut stops = HashSet::new();
    for seed in 0..40 {
        let mut single = ann.turn(&format!("lair {seed}")).await;
        let home = ann.lair().room;
        let next = ann.lair().exits[0];
        for room in [next, home, next] {
            single = ann.turn(&room.to_string()).await;
            if !is_quiet(&single) {
                break;
            }
        }

        bob.ask(&format!("lair {seed}")).await;
        let walked = bob.turn(&format!("{next} {home} {next} 99 {home}")).await;
        assert_eq!((&walked.view, &walked.events), (&single.view, &single.events));
        assert_eq!(cause(&walked), cause(&single));
        assert_eq!(bob.prompt(), ann.prompt());

        stops.insert((is_quiet(&single), smells_smoke(&single)));
        ann.ask("lobby").await;
        bob.ask("lobby").await;
    }
    assert_eq!(stops, [(true, false), (false, true), (false, false)].into());
}

#[tokio::test]
async fn back_returns_to_the_room_just_left() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    ann.ask("lair 210").await;
    assert_eq!(ann.refused("back").await, Refusal::NoWayBack);
    ann.ask("go to 7").await;
    ann.ask("back").await;
    assert_eq!(ann.lair().room.number(), 15);
}

const SLAIN: Event = Event::Quest(quest::Event::MonsterSlain);

/// Attacks blow by blow for as long as `fight` should, and returns all the events.
async fn attack_while_safe(player: &mut Tester) -> Vec<Event> {
    let mut events = Vec::new();
    loop {
        events.extend(player.turn("a").await.events);
        let Some(quest::View { hero, fight: Some(monster), .. }) = player.quest() else {
            return events;
        };
        let blocked = if hero.armor { monster.attack / 3 } else { 0 };
        if events.contains(&SLAIN) || hero.health <= monster.attack - blocked {
            return events;
        }
    }
}

/// Returns the next step of a walk along each row in turn.
fn next_step_of_sweep(square: quest::Square) -> &'static str {
    match (square.y % 2, square.x) {
        (0, 9) | (1, 0) => "w",
        (0, _) => "d",
        _ => "a",
    }
}

#[tokio::test]
async fn fight_is_the_attacks_up_to_a_kill_or_a_blow_that_could_kill() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut bob = world.log_in("bob").await;
    let mut has_slain = HashSet::new();
    for seed in 0..12 {
        ann.ask(&format!("quest {seed}")).await;
        bob.ask(&format!("quest {seed}")).await;
        while let Some(view) = ann.quest()
            && view.hero.square.y != 9
        {
            if view.fight.is_some() {
                let events = attack_while_safe(&mut bob).await;
                assert_eq!(ann.turn("fight").await.events, events);
                has_slain.insert(events.contains(&SLAIN));
            } else {
                let step = next_step_of_sweep(view.hero.square);
                ann.ask(step).await;
                bob.ask(step).await;
            }
        }
        ann.ask("lobby").await;
        bob.ask("lobby").await;
    }
    assert_eq!(has_slain, [true, false].into());
}

#[tokio::test]
async fn a_quest_by_explore_is_mostly_won_in_few_commands() {
    const GAMES: u32 = 3000;
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    let mut commands = 0;
    let mut wins = 0;
    for seed in 0..GAMES {
        let mut turn = ann.turn(&format!("quest {seed}")).await;
        while let Some(quest::View { hero, fight, .. }) = ann.quest() {
            let command = match fight {
                None => "explore",
                Some(monster) if hero.health <= monster.attack && hero.potions > 0 => "potion",
                Some(_) => "fight",
            };
            turn = ann.turn(command).await;
            commands += 1;
        }
        let cause = turn.ending.unwrap().cause;
        assert_ne!(cause, Cause::Exhausted);
        wins += u32::from(cause.is_win());
    }
    let mean = f64::from(commands) / f64::from(GAMES);
    println!("{mean:.2} commands on average, and {wins} wins");
    assert!(mean <= 18.0 && wins >= 2325);
}
