//! A scene holds the current map, gauges and controls as data. The browser and the full screen both
//! draw it.

mod controls;
mod door;
mod gauges;
mod picture;

pub use controls::Control;
pub use gauges::Gauge;
pub use picture::{Advice, CaveRoom, Picture, Sign, Thing};

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use picture::Marks;
use serde::Serialize;

use super::Recipient;
use super::text::{self, Count};
use crate::command::{self, Entry};
use crate::game::View;
use crate::messages::{Prompt, Screen, Subject};
use crate::model::contests::{ContestStatus, Phase};
use crate::model::names::Name;
use crate::model::play::{Ending, Mode};

/// The story on the page can have buttons for these commands.
const STORY_COMMANDS: &[&str] =
    &["help", "register", "replay", "review", "rules", "top", "watch", "who"];

/// Holds all that the full screen and the page draw beside the story. [`Scene::of`] makes it afresh
/// for each reply and notice, from the session's state alone.
#[derive(Clone, PartialEq, Serialize)]
pub struct Scene {
    /// The id changes whenever the same key or tap would make another choice: at each of the
    /// player's stops, and when the prompt or the lobby's main button changes.
    pub id: u32,
    pub title: String,
    pub picture: Option<Picture>,
    pub gauges: Vec<Gauge>,
    pub controls: Vec<Control>,
    /// The input line can be closed, so that single keys make moves.
    pub has_move_keys: bool,
    pub contest: Option<ContestClock>,
    /// Lists the player's ranks and daily runs, while the scene is the lobby's menu.
    pub door: Option<Vec<String>>,
    /// Names the commands that work now, so that the page can enable their buttons in the story.
    pub commands: Vec<&'static str>,
}

/// Holds the countdown that an entrant sees before and during a contest.
#[derive(Clone, PartialEq, Serialize)]
pub struct ContestClock {
    /// Says what the clock is counting down to, and the player's place.
    pub label: String,
    pub seconds_left: u32,
}

/// Describes the game that the scene draws.
struct DrawnGame<'a> {
    /// It is `None` for the player's own game.
    player: Option<&'a Name>,
    mode: Mode,
    view: View,
    ending: Option<&'a Ending>,
}

impl<'a> DrawnGame<'a> {
    fn of(to: Recipient<'a>) -> Option<Self> {
        if let Screen::Playing { mode, view, .. } = *to.screen {
            return Some(Self { player: None, mode, view, ending: None });
        }
        let Subject::Game(game) = &to.in_view.subject else { return None };
        let turn = &game.last_turn;
        Some(Self {
            player: game.player.as_ref(),
            mode: turn.mode,
            view: turn.view,
            ending: turn.ending.as_deref(),
        })
    }
}

impl Scene {
    pub fn of(to: Recipient) -> Self {
        let Recipient { screen, contest, in_view, .. } = to;
        let prompt = screen.prompt();
        let game = DrawnGame::of(to);
        let marks = Marks::of(&in_view.subject);
        let meaning = (in_view.stops, prompt, to.next_step, in_view.menu().is_some());
        Self {
            id: BuildHasherDefault::<DefaultHasher>::new().hash_one(meaning) as u32,
            title: title(screen, game.as_ref()),
            picture: game.as_ref().map(|game| Picture::of(game, &marks)),
            gauges: game.as_ref().map(gauges::of).unwrap_or_default(),
            controls: controls::on(to, marks.action),
            door: in_view.menu().map(|menu| door::standing(menu, contest)),
            commands: command::entries_at(prompt)
                .filter_map(Entry::name)
                .filter(|name| STORY_COMMANDS.contains(name))
                .collect(),
            // At the dragon one stray key could lose the game, so each choice needs Enter.
            has_move_keys: matches!(prompt, Prompt::Lair | Prompt::Quest | Prompt::Fight),
            contest: contest.and_then(|status| clock(status, screen)),
        }
    }
}

fn title(screen: &Screen, game: Option<&DrawnGame>) -> String {
    let Some(DrawnGame { player, mode, view, ending, .. }) = game else {
        let title = match screen {
            Screen::Code | Screen::Name => "Welcome",
            Screen::Password(_) => "Password",
            Screen::Watching => "Watching",
            Screen::Lobby | Screen::Playing { .. } | Screen::Replaying => "Lobby",
        };
        return title.into();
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
