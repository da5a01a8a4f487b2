//! Judges the turns of a finished lair, using only what the player could see at the time.

use super::deduce::{Deduction, Gamble, Prospect};
use super::{Action, Event, Hint, PitClue, Room, View};
use crate::game::{self, Game, Record};

/// What `review` says of a whole lair.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// Holds each move into an unexplored room, each choice at the dragon, and the turn that
    /// killed.
    pub turns: Vec<Judged>,
    /// Holds each pair of rooms between which the wizard went, on foot or carried by bats, in the
    /// order in which he first did so.
    pub way: Vec<[Room; 2]>,
}

/// One turn, as it looked beforehand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judged {
    Step(Step),
    Choice(Choice),
}

/// A move, beside the safest one that there was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The turn's number, counted from 1.
    pub turn: u16,
    pub taken: Prospect,
    /// The least risky room within reach. It is the room taken, unless another was safer.
    pub safest: Prospect,
    pub why_safest: PitClue,
    /// A hint would have advised this step.
    pub is_advised: bool,
}

/// A choice at the dragon, beside the safest one that there was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub turn: u16,
    pub taken: Gamble,
    /// It is the choice taken, unless another was safer.
    pub safest: Gamble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing was safer.
    Safest,
    /// Another room had less risk, but a hint advised this step, as that room was far off or could
    /// not hold the gold.
    Advised,
    Needless,
}

/// The turn that killed the wizard. It is judged only when a screen needs to describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FatalTurn {
    before: View,
    pub action: Action,
    /// The pit into which bats dropped him, if that is how he died.
    pub dropped_in: Option<Room>,
}

impl FatalTurn {
    pub(in crate::game) fn new(before: View, action: Action, events: &[game::Event]) -> Self {
        let dropped_in = match events.last() {
            Some(&game::Event::Lair(Event::Bats { to })) => Some(to),
            _ => None,
        };
        Self { before, action, dropped_in }
    }

    pub fn judge(&self) -> Option<Judged> {
        Judged::of(self.action, &self.before)
    }
}

impl Review {
    pub fn of(record: &Record) -> Self {
        let mut game = Game::start_of(record);
        let mut review = Self::default();
        for action in (0..).map_while(|turn| record.action(turn)) {
            let game::View::Lair(before) = game.view() else { break };
            let game::Action::Lair(own) = action else { break };
            let Ok(events) = game.play(action) else { break };
            let entered = if let Action::Move(to) = own { Some(to) } else { None };
            // Bats may have moved into an explored room, so a move back can kill too.
            let is_move_back = entered.is_some_and(|to| before.chart.is_explored(to));
            if !is_move_back || game.fatal_turn().is_some() {
                review.turns.extend(Judged::of(own, &before));
            }
            review.note_way(before.room, entered, &events);
        }
        review
    }

    /// Adds one turn's steps to the way, with any that a run or the bats have made.
    fn note_way(&mut self, start: Room, entered: Option<Room>, events: &[game::Event]) {
        let carried = events.iter().filter_map(|event| match *event {
            game::Event::Lair(Event::Ran { to } | Event::Bats { to }) => Some(to),
            _ => None,
        });
        let mut from = start;
        for to in entered.into_iter().chain(carried) {
            if !self.way.contains(&[from, to]) {
                self.way.push([from, to]);
            }
            from = to;
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.turns.iter().filter_map(|turn| match turn {
            Judged::Step(step) => Some(step),
            Judged::Choice(_) => None,
        })
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.turns.iter().filter_map(|turn| match turn {
            Judged::Choice(choice) => Some(choice),
            Judged::Step(_) => None,
        })
    }

    pub fn last_needless_risk(&self) -> Option<&Judged> {
        self.turns.iter().rfind(|turn| turn.verdict() == Verdict::Needless)
    }
}

impl Judged {
    /// Returns `None` for a spell down a tunnel, whose risk the chart cannot tell.
    fn of(action: Action, view: &View) -> Option<Self> {
        let known = Deduction::of(&view.chart);
        let turn = view.turns + 1;
        match action {
            Action::Aim(_) => None,
            Action::Move(to) => {
                let reachable = known.reachable(view.room);
                let taken = reachable.into_iter().find(|prospect| prospect.route.to == to)?;
                let choices = [taken].into_iter().chain(known.within_reach(view.room));
                let safest = choices.min_by_key(|choice| choice.risk.per_million())?;
                let why_safest = PitClue::of(safest.dangers, &view.chart);
                let is_advised = Hint::of(view).is_some_and(|hint| hint.action == action);
                Some(Self::Step(Step { turn, taken, safest, why_safest, is_advised }))
            }
            Action::Run | Action::Cast | Action::Hide => {
                let taken = known.gamble(action, view);
                let choices = [taken, known.safest_gamble(view)];
                let safest = choices.into_iter().min_by_key(|choice| choice.risk.per_million())?;
                Some(Self::Choice(Choice { turn, taken, safest }))
            }
        }
    }

    pub fn turn(&self) -> u16 {
        match self {
            Self::Step(step) => step.turn,
            Self::Choice(choice) => choice.turn,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Step(step) if step.safest == step.taken => Verdict::Safest,
            Self::Step(step) if step.is_advised => Verdict::Advised,
            Self::Choice(choice) if choice.safest == choice.taken => Verdict::Safest,
            Self::Step(_) | Self::Choice(_) => Verdict::Needless,
        }
    }
}
