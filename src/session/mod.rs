//! One player's state machine: it applies a [`Command`] and returns a [`Message`].
//!
//! It knows nothing of sockets or wording. [`Session`] passes each command to a handler, and each
//! screen and feature has a file of handlers. They work on the state in `player`, and reach the
//! rest of the server through [`Context`].

mod chat;
mod contest;
mod contest_news;
mod context;
mod ending;
mod lobby;
mod login;
mod menu;
mod next_step;
mod notices;
mod play;
mod player;
mod reasoning;
mod receipts;
mod register;
mod replay;
mod saving;
mod scores;
mod spoilers;
mod starting;
#[cfg(test)]
mod tests;
mod walks;
mod watch;

pub use context::{Answer, Context};

use crate::command::Command;
use crate::game::MAX_TURNS;
use crate::hub::Unread;
use crate::messages::{ContestNews, InView, Message, NextStep, Refusal, Screen, Switch};
use crate::model::contests::{ContestStatus, Phase};
use crate::model::names::Name;
use crate::model::play::SaveStatus;
use crate::model::scores::League;
use login::{Login, Outcome};
use player::{Activity, Player};

/// One client's state, from the first prompt until the logout. The connection's loop owns it,
/// passes it each command, and asks it what the player should now see.
pub struct Session {
    /// The client counts as a person until it sends `json`, and as a bot after that.
    league: League,
    stage: Stage,
}

#[expect(clippy::large_enum_variant, reason = "nearly every session is logged in")]
enum Stage {
    LoggingIn(Login),
    LoggedIn(Player),
}

impl Session {
    pub fn new(token: Option<String>, cx: &Context) -> Self {
        Self { league: League::People, stage: Stage::LoggingIn(Login::new(token, cx)) }
    }

    /// Returns the greeting, or the result of logging in with the page's resume token.
    pub async fn greet(&mut self, cx: &Context) -> Answer {
        let outcome = self.login()?.greet(cx).await?;
        Ok(self.follow(outcome))
    }

    /// Carries out a command that was parsed for the current screen, or takes note of a refusal.
    pub async fn apply(&mut self, command: Result<Command, Refusal>, cx: &Context) -> Answer {
        // Most commands are single turns. The rest are boxed, so that a turn need not set up their
        // much larger future.
        let answer = match (command, &mut self.stage) {
            (Ok(Command::Act(action)), Stage::LoggedIn(player)) => {
                play::act(player, action, cx).await
            }
            (Ok(command), _) => Box::pin(self.dispatch(command, cx)).await,
            (Err(Refusal::NotAName { why, bare_letters }), Stage::LoggingIn(login)) => {
                Err(login.refuse_line(why, &bare_letters, cx))
            }
            (Err(refusal), _) => Err(refusal),
        };
        match (&answer, &mut self.stage) {
            (Ok(message), Stage::LoggedIn(player)) => player.in_view.make_room_for(message),
            (Err(refusal), Stage::LoggingIn(login)) => login.note_refusal(refusal),
            _ => {}
        }
        answer
    }

    async fn dispatch(&mut self, command: Command, cx: &Context) -> Answer {
        let league = self.league;
        match command {
            Command::Nothing => {
                if let Ok(login) = self.login() {
                    login.withdraw_name();
                }
                Ok(Message::Nothing)
            }
            Command::Interrupt => Ok(Message::Interrupted),
            Command::CatchUp => {
                let chat = self.logged_in().map(Player::chat_so_far);
                Ok(Message::CaughtUp(chat.unwrap_or_default()))
            }
            Command::Help(topic) => Ok(Message::Help(topic)),
            Command::Rules(kind) => Ok(Message::Rules(kind)),
            Command::Json => Ok(self.become_bot(cx)),
            Command::Color(on) => Ok(Message::Switched(Switch::Color, on)),
            // `Display::switch` has already changed the display, which now needs something to show.
            Command::Screen(_) => match &mut self.stage {
                Stage::LoggedIn(player) => look(player, cx),
                Stage::LoggingIn(_) => Ok(Message::AskName),
            },
            Command::Quit => Ok(self.quit(cx).await),

            Command::Code(typed) => {
                let outcome = self.login()?.give_code(&typed, cx).await?;
                Ok(self.follow(outcome))
            }
            Command::LogIn(name) => {
                let outcome = self.login()?.give_name(name, league, cx).await?;
                Ok(self.follow(outcome))
            }
            Command::ReturnToPassword(name) => {
                let outcome = self.login()?.return_to_password(name, cx).await?;
                Ok(self.follow(outcome))
            }
            Command::Password(typed) => match &mut self.stage {
                Stage::LoggedIn(player) => register::next_step(player, &typed, cx).await,
                Stage::LoggingIn(login) => {
                    let outcome = login.give_password(&typed, league, cx).await?;
                    Ok(self.follow(outcome))
                }
            },
            Command::Register => register::start(self.player()?, cx).await,

            Command::Ranked(kind) => lobby::ranked(self.player()?, kind, cx).await,
            Command::Practice(kind, seed) => lobby::practice(self.player()?, kind, seed),
            Command::Daily => lobby::daily(self.player()?, cx).await,
            Command::Contest => contest::command(self.player()?, cx).await,
            Command::LeaveContest => contest::leave(self.player()?, cx).await,
            Command::Again => lobby::again(self.player()?, cx).await,
            Command::Lobby => lobby::enter(self.player()?, cx).await,
            Command::Look => look(self.player()?, cx),

            // `apply` takes every real turn itself. Before the login, this arm refuses one.
            Command::Act(action) => play::act(self.player()?, action, cx).await,
            Command::Steps(steps) => walks::typed(self.player()?, &steps, cx).await,
            Command::Back => walks::back(self.player()?, cx).await,
            Command::TravelToRoom(room) => walks::to_room(self.player()?, room, cx).await,
            Command::TravelToSquare(square) => walks::to_square(self.player()?, square, cx).await,
            Command::Explore => walks::explore(self.player()?, cx).await,
            Command::Fight => walks::fight(self.player()?, cx).await,
            Command::Abandon => play::abandon(self.player()?, cx).await,
            Command::Map => play::map(self.player()?),
            Command::Describe => play::describe(self.player()?),
            Command::Hint => reasoning::hint(self.player()?),
            Command::Review(id) => reasoning::review(self.player()?, id, cx).await,

            Command::Watch(name) => watch::start(self.player()?, &name, cx),
            Command::Replay(id) => replay::start(self.player()?, id, cx).await,
            Command::NextTurn => replay::advance(self.player()?, 1, cx).await,
            Command::AllTurns => replay::advance(self.player()?, MAX_TURNS + 1, cx).await,

            Command::TopContest(readings) => {
                scores::top_of_contest(&readings, self.name(), cx).await
            }
            Command::TopContests(rows) => {
                Ok(Message::Contests(cx.services.contests.list(rows, self.name())))
            }
            Command::Top { of, league, rows } => {
                scores::top(of, league, rows, self.name(), cx).await
            }
            Command::Stats(name) => scores::stats(self.player()?, name, cx).await,
            Command::History(name) => scores::history(self.player()?, name, cx).await,

            Command::Who(rows) => Ok(chat::who(rows, cx)),
            Command::Say(text) => chat::say(self.player()?, text, cx),
            Command::Tell(to, text) => chat::tell(self.player()?, &to, text, cx),
            Command::Reply(text) => chat::reply(self.player()?, text, cx),
            Command::Ignore(name, on) => chat::ignore(self.player()?, name, on),
            Command::Notices(on) => {
                self.player()?.listen(on, cx);
                Ok(Message::Switched(Switch::Notices, on))
            }
        }
    }

    pub fn screen(&self) -> Screen {
        match &self.stage {
            Stage::LoggingIn(login) => login.screen(),
            Stage::LoggedIn(player) => player.screen(),
        }
    }

    pub fn in_view(&self) -> &InView {
        self.logged_in().map_or(InView::NOTHING, |player| &player.in_view)
    }

    /// Hands the game in play to the store at once. Await the future only to learn whether the save
    /// reached the disk.
    pub fn save<'a>(&mut self, cx: &'a Context) -> impl Future<Output = SaveStatus> + use<'a> {
        saving::save(self.player().ok(), cx)
    }

    /// Frees the name, and ends every subscription.
    pub fn log_out(&mut self, cx: &Context) {
        if let Ok(player) = self.player() {
            receipts::return_undelivered(player, cx);
        }
        self.stage = Stage::LoggingIn(Login::new(None, cx));
    }

    /// Takes the notices that have come for this player, and drops those that they may not see.
    pub fn take_notices(&mut self, cx: &Context) -> Unread {
        let Ok(player) = self.player() else { return Unread::default() };
        notices::take(player, cx)
    }

    /// Acts on a change in the contest, and returns what an entrant must be told of it.
    pub async fn contest_news(&mut self, cx: &Context) -> Vec<ContestNews> {
        let Ok(player) = self.player() else { return Vec::new() };
        contest_news::catch_up(player, cx).await
    }

    /// Returns the latest contest's status if it should be shown. It is shown in the lobby and in a
    /// contest's game, and on every screen for an entrant who has games left to play.
    pub fn contest_status(&self, cx: &Context) -> Option<ContestStatus> {
        let player = self.logged_in()?;
        let is_shown = match player.activity() {
            Activity::Lobby => true,
            Activity::Playing(playing) => playing.mode.contest().is_some(),
            Activity::Registering(_) | Activity::Watching(_) | Activity::Replaying(_) => false,
        };
        let is_entrant = player.contest.phase().is_some_and(|phase| phase != Phase::Over);
        if !is_shown && !is_entrant {
            return None;
        }
        let status = cx.services.contests.latest_status(Some(player.name()))?;
        (is_shown || status.has_games_left()).then_some(status)
    }

    /// Returns what the lobby should offer first, or `None` outside the lobby. Pass the result of
    /// `contest_status` as `contest`.
    pub fn next_step(&self, contest: Option<&ContestStatus>) -> Option<NextStep> {
        let player = self.logged_in()?;
        let Activity::Lobby = player.activity() else { return None };
        Some(next_step::in_lobby(&player.past, &player.paused, contest))
    }

    /// Returns the player's name, or `None` until the login is complete.
    pub fn name(&self) -> Option<&Name> {
        self.logged_in().map(Player::name)
    }

    /// Returns whether the player is watching somebody or waiting for their contest to start. Such
    /// a player is not disconnected for being idle.
    pub fn is_waiting_for_others(&self) -> bool {
        let Some(player) = self.logged_in() else { return false };
        if let Activity::Watching(watch) = player.activity()
            && watch.has_something_to_wait_for()
        {
            return true;
        }
        matches!(player.contest.phase(), Some(Phase::Open | Phase::Countdown))
    }

    pub fn has_unsaved_game(&self) -> bool {
        let Some(player) = self.logged_in() else { return false };
        matches!(player.activity(), Activity::Playing(playing) if playing.is_unsaved())
    }

    fn logged_in(&self) -> Option<&Player> {
        if let Stage::LoggedIn(player) = &self.stage { Some(player) } else { None }
    }

    /// The parser offers none of a player's commands before the login, so no client is shown this
    /// refusal.
    fn player(&mut self) -> Result<&mut Player, Refusal> {
        let Stage::LoggedIn(player) = &mut self.stage else { return Err(Refusal::OnlyInLobby) };
        Ok(player)
    }

    fn login(&mut self) -> Result<&mut Login, Refusal> {
        let Stage::LoggingIn(login) = &mut self.stage else { return Err(Refusal::WrongPrompt) };
        Ok(login)
    }

    /// Takes the player if the login is done, and returns the reply.
    fn follow(&mut self, outcome: Outcome) -> Message {
        match outcome {
            Outcome::Asked(question) => question,
            Outcome::LoggedIn(arrival) => {
                self.stage = Stage::LoggedIn(arrival.player);
                arrival.welcome
            }
        }
    }

    async fn quit(&mut self, cx: &Context) -> Message {
        let saved = self.save(cx).await;
        match &mut self.stage {
            Stage::LoggingIn(login) => login.quit(cx).await,
            Stage::LoggedIn(player) => {
                player.go_to(Activity::Lobby);
                if cx.is_page {
                    cx.services.note_log_out(player.name()).await;
                }
            }
        }
        Message::Goodbye(saved)
    }

    fn become_bot(&mut self, cx: &Context) -> Message {
        let was_person = self.league == League::People;
        self.league = League::Bots;
        if was_person && let Ok(player) = self.player() {
            player.league = League::Bots;
            player.listen(false, cx);
        }
        Message::Protocol
    }
}

fn look(player: &mut Player, cx: &Context) -> Answer {
    match player.activity() {
        Activity::Lobby | Activity::Registering(_) => Ok(menu::show(player, None, cx)),
        Activity::Playing(playing) => Ok(playing.look()),
        Activity::Watching(watch) => watch::look(watch, player, cx),
        Activity::Replaying(replay) => Ok(replay.look()),
    }
}
