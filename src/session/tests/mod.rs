//! Tests a session's rules with no socket and no display. A test types lines, and checks the
//! messages that come back before they are put into words.

mod chat;
mod contests;
mod daily;
mod lobby;
mod register;
mod walks;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use tempfile::TempDir;

use super::{Answer, Context, Session};
use crate::command;
use crate::config::Settings;
use crate::game::{View, lair, quest};
use crate::hub::ConnectionPermit;
use crate::messages::{Message, Prompt, Refusal, Screen, SharedNotice};
use crate::model::play::{Ending, Turn};
use crate::services::Services;

const DAY: u64 = 24 * 3600;

/// What the sessions of one test share. Its clock stands still until the test moves it.
struct World {
    services: Arc<Services>,
    now: Arc<Mutex<SystemTime>>,
    _folder: TempDir,
}

impl World {
    fn new() -> Self {
        Self::with(Settings::default())
    }

    fn with(settings: Settings) -> Self {
        let noon_on_1_june_2030 = SystemTime::UNIX_EPOCH + Duration::from_secs(1_906_545_600);
        let now = Arc::new(Mutex::new(noon_on_1_june_2030));
        let time = {
            let now = now.clone();
            move || *now.lock()
        };
        let (services, folder) = Services::for_test(settings.with_clock(time.clone(), time));
        Self { services, now, _folder: folder }
    }

    fn pass(&self, seconds: u64) {
        *self.now.lock() += Duration::from_secs(seconds);
    }

    /// Returns a session that is at the name prompt.
    fn connect(&self) -> Tester {
        let permit = self.services.admit([127, 0, 0, 1].into()).unwrap();
        let handle = permit.handle.clone();
        let cx = Context { services: self.services.clone(), handle, is_page: false };
        Tester { session: Session::new(None, &cx), cx, _permit: permit }
    }

    async fn log_in(&self, name: &str) -> Tester {
        let mut tester = self.connect();
        tester.ask(name).await;
        tester
    }
}

/// One session, driven as a connection's loop drives it. Dropping it frees its name.
struct Tester {
    session: Session,
    cx: Context,
    _permit: ConnectionPermit,
}

impl Tester {
    async fn try_ask(&mut self, line: &str) -> Answer {
        let command = command::parse(line, self.prompt());
        self.session.apply(command, &self.cx).await
    }

    async fn ask(&mut self, line: &str) -> Message {
        self.try_ask(line).await.expect(line)
    }

    async fn refused(&mut self, line: &str) -> Refusal {
        self.try_ask(line).await.expect_err(line)
    }

    /// Types a line whose reply shows a game, and returns the reply's last turn.
    async fn turn(&mut self, line: &str) -> Turn {
        self.ask(line).await.turns().last().expect(line).clone()
    }

    /// Starts a game, gives it up, and returns its last turn.
    async fn lose(&mut self, game: &str) -> Turn {
        self.ask(game).await;
        self.turn("abandon").await
    }

    /// Returns the ending of a stored game's replay.
    async fn replay_to_end(&mut self, id: i64) -> Ending {
        self.ask(&format!("replay {id}")).await;
        *self.turn("all").await.ending.unwrap()
    }

    fn prompt(&self) -> Prompt {
        self.session.screen().prompt()
    }

    fn notices(&mut self) -> Vec<Arc<SharedNotice>> {
        self.session.take_notices(&self.cx).notices
    }

    fn lair(&self) -> lair::View {
        let Screen::Playing { view: View::Lair(view), .. } = self.session.screen() else {
            panic!("the player is at {:?}", self.prompt());
        };
        view
    }

    /// Returns `None` once the quest is over.
    fn quest(&self) -> Option<quest::View> {
        match self.session.screen() {
            Screen::Playing { view: View::Quest(view), .. } => Some(view),
            _ => None,
        }
    }
}
