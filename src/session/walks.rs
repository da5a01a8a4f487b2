//! The commands that take several turns. Each of their turns is an ordinary one, so the rules and
//! the records know nothing of them.

use super::context::{Answer, Context};
use super::play::{self, finish_turn};
use super::player::Player;
use crate::command::MAX_STEPS;
use crate::game::lair::Room;
use crate::game::quest::{Direction, Square};
use crate::game::{Action, Event, Illegal, View, lair, quest};
use crate::messages::{Message, Refusal, Subject};
use crate::model::play::{Occasion, Turn, Walk};

/// Takes the steps that the player typed. An error stands for a step to a room that does not exist.
pub(super) async fn typed(
    player: &mut Player,
    steps: &[Result<Action, Illegal>],
    cx: &Context,
) -> Answer {
    let mut steps = steps.iter().copied();
    let turn = walk(player, |_| true, |_| steps.next())?;
    finish_turn(player, turn, cx).await
}

pub(super) async fn back(player: &mut Player, cx: &Context) -> Answer {
    let room = player.playing()?.game.way_back().ok_or(Refusal::NoWayBack)?;
    play::act(player, Action::Lair(lair::Action::Move(room)), cx).await
}

pub(super) async fn to_room(player: &mut Player, goal: Room, cx: &Context) -> Answer {
    match player.playing()?.game.view() {
        View::Lair(view) if view.dragon_here => return Err(Illegal::DragonHere.into()),
        View::Lair(view) if view.exits.contains(&goal) && !view.chart.is_explored(goal) => {
            return Err(Refusal::NextDoor(goal));
        }
        View::Lair(view) if view.room == goal || view.chart.route(view.room, goal).is_some() => {}
        View::Lair(_) | View::Quest(_) => return Err(Refusal::NoKnownWay),
    }
    let next = |view: &View| match view {
        View::Lair(view) => Some(Action::Lair(lair::Action::Move(view.step_towards(goal)?))),
        View::Quest(_) => None,
    };
    guided(player, next, cx).await
}

pub(super) async fn to_square(player: &mut Player, goal: Square, cx: &Context) -> Answer {
    guided(player, in_quest(|view| view.step_towards(goal)), cx).await
}

pub(super) async fn explore(player: &mut Player, cx: &Context) -> Answer {
    guided(player, in_quest(quest::View::step_to_explore), cx).await
}

/// Attacks until the monster dies or its next blow could kill. The reply has every blow's events.
pub(super) async fn fight(player: &mut Player, cx: &Context) -> Answer {
    const ATTACK: Action = Action::Quest(quest::Action::Attack);
    let is_safe_to_go_on = |turn: &Turn| {
        let has_slain = turn.events.contains(&Event::Quest(quest::Event::MonsterSlain));
        let would_survive = matches!(turn.view, View::Quest(view) if !view.next_blow_could_kill());
        turn.ending.is_none() && !has_slain && would_survive
    };
    let (playing, presence) = player.playing_mut()?;
    let mut turn = playing.play(ATTACK)?;
    let mut events = Vec::new();
    while is_safe_to_go_on(&turn) {
        presence.show(&turn);
        events.append(&mut turn.events);
        turn = playing.play(ATTACK)?;
    }
    let mut reply = finish_turn(player, turn, cx).await?;
    if let Message::Turn(last @ Turn { occasion: Occasion::Played(_), .. }) = &mut reply {
        last.events.splice(..0, events);
    }
    Ok(reply)
}

fn in_quest(
    choose: impl Fn(&quest::View) -> Option<Direction>,
) -> impl Fn(&View) -> Option<Action> {
    move |view| match view {
        View::Quest(view) => Some(Action::Quest(quest::Action::Walk(choose(view)?))),
        View::Lair(_) => None,
    }
}

/// Takes the steps that `choose` gives for each view, and says in the reply which they were.
async fn guided(
    player: &mut Player,
    choose: impl Fn(&View) -> Option<Action>,
    cx: &Context,
) -> Answer {
    let from = player.playing()?.game.view();
    let mut taken = Box::new(Walk { from, steps: Vec::new() });
    let next_step = |view: &View| {
        let step = choose(view)?;
        taken.steps.push(step);
        Some(Ok(step))
    };
    let turn = walk(player, is_news, next_step)?;
    // A second press must not set off again before the player has seen why the walk ended.
    if turn.events.iter().any(is_news) {
        player.count_stop();
    }
    let mut reply = finish_turn(player, turn, cx).await?;
    if let Message::Turn(last @ Turn { occasion: Occasion::Played(_), .. }) = &mut reply {
        if last.ending.is_none() {
            player.in_view.subject = Subject::Walk(taken.clone());
        }
        last.walk = Some(taken);
    }
    Ok(reply)
}

fn is_news(event: &Event) -> bool {
    !matches!(event, Event::Quest(event) if event.is_repeated_speech())
}

/// Plays until the steps run out or an event ends the walk, and returns the last turn. The watchers
/// are shown every turn before that one.
fn walk(
    player: &mut Player,
    ends_walk: fn(&Event) -> bool,
    mut next_step: impl FnMut(&View) -> Option<Result<Action, Illegal>>,
) -> Result<Turn, Refusal> {
    let (playing, presence) = player.playing_mut()?;
    let Some(first) = next_step(&playing.game.view()) else { return Err(Refusal::AlreadyThere) };
    let mut last = first?;
    let mut turn = playing.play(last)?;
    for _ in 1..MAX_STEPS {
        let smells_smoke = matches!(turn.view, View::Lair(view) if view.signs.smoke);
        if turn.events.iter().any(ends_walk) || turn.ending.is_some() || smells_smoke {
            break;
        }
        let Some(step) = next_step(&turn.view) else { break };
        if let Ok(step) = step
            && let Ok(next) = playing.play(step)
        {
            turn.is_passing = true;
            presence.show(&turn);
            last = step;
            turn = next;
        } else {
            turn.occasion = Occasion::CutShort(last);
            break;
        }
    }
    Ok(turn)
}
