//! What a player has in view, beside the screen that they are on.

use super::{Menu, Message};
use crate::game::lair::{Hint, Review};
use crate::model::names::Name;
use crate::model::play::{Turn, Walk};

/// The part of a session's state that only the full screen and the page draw. The session's
/// handlers set it, and the scene is made chiefly from it and the [`Screen`](super::Screen).
#[derive(Default)]
pub struct InView {
    pub subject: Subject,
    /// Counts the player's own stops: turns for which `Turn::is_stop` was true, walks that ended in
    /// an event, and games that ended.
    pub stops: u32,
    /// Whether `again` has a game to repeat. A series has its own button for the next game.
    pub can_repeat: bool,
    /// Whether `review` has a lair to go through.
    pub can_review: bool,
    /// Whether the player has finished every game of today's run.
    pub is_daily_done: bool,
}

/// What the scene shows in addition to the player's own screen.
#[derive(Default)]
pub enum Subject {
    #[default]
    Nothing,
    /// The lobby's menu is shown, with a line about each choice.
    Menu(Box<Menu>),
    /// The player has asked for a hint in the game that they are playing.
    Hint(Box<Hint>),
    /// The player's last command was this walk, whose way is drawn on the map.
    Walk(Box<Walk>),
    Game(Box<ShownGame>),
}

/// A game that is being watched, replayed or reviewed, or that has just ended.
pub struct ShownGame {
    /// The player whose game it is, or `None` for the viewer's own game.
    pub player: Option<Name>,
    pub last_turn: Turn,
    pub review: Option<Review>,
}

impl Subject {
    pub fn game(player: Option<&Name>, last_turn: &Turn) -> Self {
        let game =
            ShownGame { player: player.cloned(), last_turn: last_turn.clone(), review: None };
        Self::Game(Box::new(game))
    }
}

impl InView {
    /// What a player who has not logged in has in view.
    pub const NOTHING: &Self = &Self {
        subject: Subject::Nothing,
        stops: 0,
        can_repeat: false,
        can_review: false,
        is_daily_done: false,
    };

    pub fn menu(&self) -> Option<&Menu> {
        if let Subject::Menu(menu) = &self.subject { Some(menu) } else { None }
    }

    /// Clears the subject if the reply needs its space. The lobby's menu is cleared by most replies
    /// other than chat, help and `who`. The player's own game is cleared by a board, a history or a
    /// contest.
    pub fn make_room_for(&mut self, reply: &Message) {
        use Message::{
            Boards, CaughtUp, Contest, EnteredContest, Help, History, Ignoring, Lobby, Nothing,
            Said, Standing, Told, Welcome, Who,
        };
        let is_in_the_way = match &self.subject {
            Subject::Menu(_) => !matches!(
                reply,
                Welcome { .. }
                    | Lobby { .. }
                    | CaughtUp(_)
                    | Nothing
                    | Said(_)
                    | Told { .. }
                    | Ignoring(..)
                    | Help(_)
                    | Who { .. }
            ),
            Subject::Game(game) => {
                game.player.is_none()
                    && matches!(
                        reply,
                        Boards(_)
                            | History { .. }
                            | Contest(_)
                            | EnteredContest { .. }
                            | Standing(_)
                    )
            }
            Subject::Nothing | Subject::Hint(_) | Subject::Walk(_) => false,
        };
        if is_in_the_way {
            self.subject = Subject::Nothing;
        }
    }
}
