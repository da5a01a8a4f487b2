//! The scene: the map, gauges and controls of the moment, as data. The browser and the full
//! screen both draw it.

mod controls;
mod door;
mod gauges;
mod picture;
mod stops;

pub(super) use controls::Control;
pub(super) use gauges::Gauge;
pub(super) use picture::{Advice, CaveRoom, Picture, Sign, Thing};

use picture::Marks;
use serde::Serialize;

use super::Recipient;
use super::text::{self, Count};
use crate::command::{self, Entry};
use crate::game::lair::{FatalStep, Room};
use crate::game::{Kind, View};
use crate::model::{
    ContestNews, ContestStatus, Ending, Menu, Message, Mode, Name, NextStep, Notice, Phase, Prompt,
    Screen, Turn,
};

const STORY_COMMANDS: [&str; 4] = ["replay", "review", "watch", "who"];

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Scene {
    /// It changes at each [stop](stops).
    pub id: u32,
    pub title: String,
    pub picture: Option<Picture>,
    pub gauges: Vec<Gauge>,
    pub controls: Vec<Control>,
    /// Whether the input line can be closed, so that single keys make moves.
    pub has_move_keys: bool,
    pub contest: Option<ContestClock>,
    /// Where the player stands, while the scene is the lobby's front door.
    pub door: Option<Vec<String>>,
    /// The names of the commands that work now, for the buttons in the story.
    pub commands: Vec<&'static str>,
}

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct ContestClock {
    /// What the clock is counting down to, and the player's place.
    pub label: String,
    pub seconds_left: u32,
}

/// Follows what one player is told, so as to make their scene.
#[derive(Default)]
pub(super) struct SceneMaker {
    id: u32,
    /// What the buttons meant in the last scene.
    meaning: Option<(Prompt, Option<NextStep>, bool)>,
    /// From when the lobby is shown, until something else needs the room.
    menu: Option<Box<Menu>>,
    /// What the last hint or review said.
    advice: Marks,
    /// A game that is watched, replayed or just finished. The one in play is in the `Screen`.
    shown: Option<ShownGame>,
    finished: FinishedGames,
}

/// Which of `again` and `review` have a game to work on.
#[derive(Clone, Copy, Default)]
struct FinishedGames {
    /// The last was not one of a series, whose own button leads on.
    can_repeat: bool,
    lair: bool,
}

struct ShownGame {
    /// `None` for the player's own.
    player: Option<Name>,
    mode: Mode,
    view: View,
    ending: Option<Box<Ending>>,
    /// For a review.
    way: Vec<[Room; 2]>,
}

impl ShownGame {
    fn of(turn: &Turn, player: Option<&Name>) -> Self {
        let (player, ending) = (player.cloned(), turn.ending.clone());
        Self { player, mode: turn.mode, view: turn.view, ending, way: Vec::new() }
    }
}

impl SceneMaker {
    pub fn note_reply(&mut self, message: &Message) {
        if !message.turns().is_empty() {
            self.advice = Marks::default();
        }
        match message {
            Message::Welcome { menu, .. } | Message::Lobby { menu, .. } => {
                self.menu = Some(menu.clone())
            }
            Message::Nothing
            | Message::Refused(_)
            | Message::Said(_)
            | Message::Told { .. }
            | Message::Ignoring(..) => {}
            _ => self.menu = None,
        }
        match message {
            Message::Hint(hint) => self.advice = Marks::of_hint(hint),
            Message::Welcome { .. } | Message::Lobby { .. } | Message::Goodbye(_) => {
                self.shown = None;
            }
            // A finished game of their own gives way to a table.
            Message::Boards(_)
            | Message::History { .. }
            | Message::Contest(_)
            | Message::Standing(_) => {
                self.shown.take_if(|game| game.player.is_none());
            }
            Message::Turn(turn) => self.note_own_turn(turn),
            Message::Watching { player, turn } => {
                self.shown = turn.as_ref().map(|turn| ShownGame::of(turn, Some(player)));
            }
            Message::Replayed { of, turns } => {
                self.shown = turns.last().map(|turn| ShownGame::of(turn, Some(&of.player)));
            }
            Message::Review { steps, way, last_turn } => {
                self.advice = Marks::of_steps(steps);
                self.shown = Some(ShownGame { way: way.clone(), ..ShownGame::of(last_turn, None) });
            }
            _ => {}
        }
    }

    pub fn note_notice(&mut self, notice: &Notice) {
        match notice {
            Notice::Turn { player, turn } => {
                self.advice = Marks::default();
                self.shown = Some(ShownGame::of(turn, Some(player)));
            }
            Notice::Paused(_) | Notice::Hidden(_) | Notice::Left(_) | Notice::ShutOut(_) => {
                self.shown = None;
            }
            Notice::Contest(news) => {
                if let ContestNews::Started { opening: Some(_), .. } | ContestNews::Ended { .. } =
                    **news
                {
                    (self.menu, self.advice) = (None, Marks::default());
                }
                if let ContestNews::Ended { last_turn: Some(turn), .. } = &**news {
                    self.note_own_turn(turn);
                }
            }
            _ => {}
        }
    }

    pub fn scene(&mut self, to: Recipient) -> Scene {
        let (Recipient { screen, contest, .. }, prompt) = (to, to.screen.prompt());
        self.menu.take_if(|_| prompt != Prompt::Lobby);
        let meaning = (prompt, to.next_step, self.menu.is_some());
        if self.meaning.replace(meaning) != Some(meaning) {
            self.id = self.id.wrapping_add(1);
        }
        let in_play;
        let game = if let Screen::Playing { mode, view, .. } = *screen {
            self.shown = None;
            in_play = ShownGame { player: None, mode, view, ending: None, way: Vec::new() };
            Some(&in_play)
        } else {
            self.shown.as_ref()
        };
        Scene {
            id: self.id,
            title: title(screen, game),
            picture: game.map(|game| Picture::of(game, &self.advice)),
            gauges: game.map(gauges::of).unwrap_or_default(),
            controls: controls::on(to, self),
            door: self.menu.as_deref().map(door::standing),
            commands: command::entries_at(prompt)
                .filter_map(Entry::name)
                .filter(|it| STORY_COMMANDS.contains(it))
                .collect(),
            has_move_keys: matches!(prompt, Prompt::Lair | Prompt::Quest | Prompt::Fight),
            contest: contest.and_then(|status| clock(status, screen)),
        }
    }

    fn note_own_turn(&mut self, turn: &Turn) {
        if stops::is_stop(turn) {
            self.id = self.id.wrapping_add(1);
        }
        if let Some(ending) = &turn.ending {
            self.advice =
                Marks::of_steps(ending.fatal_step.as_ref().and_then(FatalStep::judge).as_slice());
            self.shown = Some(ShownGame::of(turn, None));
            self.finished.can_repeat = !matches!(turn.mode, Mode::Series(_));
            self.finished.lair |= turn.view.kind() == Kind::Lair;
        }
    }
}

fn title(screen: &Screen, game: Option<&ShownGame>) -> String {
    let Some(ShownGame { player, mode, view, ending, .. }) = game else {
        return match screen {
            Screen::Code | Screen::Name => "Welcome",
            Screen::Password(_) => "Password",
            Screen::Watching => "Watching",
            Screen::Lobby | Screen::Playing { .. } | Screen::Replaying => "Lobby",
        }
        .into();
    };
    let kind = view.kind().word();
    let mut title = match mode {
        Mode::Ranked => format!("Ranked {kind}"),
        Mode::Practice(seed) => format!("Practice {kind} {seed}"),
        Mode::Series(game) if mode.contest().is_some() => {
            format!("Contest {kind}, {} of {}", game.number, game.of)
        }
        Mode::Series(game) => format!("Daily {kind}, {} of {}", game.number, game.of),
    };
    if let Some(player) = player {
        title = format!("{player}: {title}");
    }
    match (ending, screen) {
        (Some(ending), _) => format!("{title}: {}", ending.cause.outcome()),
        (None, Screen::Playing { watchers: watchers @ 1.., .. }) => {
            format!("{title} ({})", Count(*watchers, "watcher"))
        }
        (None, Screen::Replaying) => format!("{title} (replay)"),
        (None, _) => title,
    }
}

fn clock(status: &ContestStatus, screen: &Screen) -> Option<ContestClock> {
    let own = status.own.as_ref()?;
    let is_in_another_game =
        matches!(screen, Screen::Playing { mode, .. } if mode.contest().is_none());
    let label = match status.phase {
        Phase::Countdown => "to the start".into(),
        Phase::Running if is_in_another_game => "left; this game does not count".into(),
        Phase::Running => format!("left; {}", text::standing::own_place(own)),
        Phase::Open | Phase::Over => return None,
    };
    Some(ContestClock { label, seconds_left: status.seconds_left? })
}
