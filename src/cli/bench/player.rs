//! One client's play: it wanders the lair and runs from the dragon, and sweeps the quest's map.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::client::{Client, Reply};
use super::client_error::ClientError;
use super::observation::{Fight, Observation, Positions};
use super::options::{Games, Options};
use super::{Run, SECOND};

/// One simulated player. The run spawns a task for each, which sends commands until the time is up
/// and adds each reply to the shared tally.
pub struct Player {
    index: u32,
    client: Client,
    run: Arc<Run>,
    games_begun: u32,
    positions: Positions,
    /// The hero has walked every row of this quest.
    has_swept: bool,
}

impl Player {
    pub fn new(index: u32, client: Client, run: Arc<Run>) -> Self {
        run.tally.lock().count_client();
        let positions = Positions::default();
        Self { index, client, run, games_begun: 0, positions, has_swept: false }
    }

    pub async fn play(mut self, started: Instant) -> Client {
        if let Err(error) = self.take_turns(started).await {
            self.run.tally.lock().count_loss(error);
        }
        self.client
    }

    async fn take_turns(&mut self, started: Instant) -> Result<(), ClientError> {
        let Options { think, clients, talkers, .. } = self.run.options;
        let think = Duration::from_millis(think.into());
        // The first commands are spread over one interval, so that they do not all arrive at once.
        let mut move_due = started + think / clients * self.index;
        let mut say_due = None;
        if self.index < talkers {
            say_due = Some(started + SECOND / talkers * self.index);
        }
        let mut observation = Observation::Lobby { won: None };
        while !self.run.stop.initialized() {
            if think.is_zero() {
                move_due = Instant::now();
            }
            let due = say_due.map_or(move_due, |say_due| say_due.min(move_due));
            if !think.is_zero() {
                tokio::select! {
                    () = sleep_until(due) => {}
                    _ = self.run.stop.wait() => break,
                }
            }
            if say_due == Some(due) {
                self.ask("say Is anybody near the gold?", due).await?;
                // Lines that a stall held back are not made up for, as the server would refuse
                // them.
                say_due = Some(Instant::now().max(due + SECOND));
            } else {
                let command = self.choose(observation);
                observation = self.ask(&command, due).await?;
                move_due += think;
            }
        }
        Ok(())
    }

    /// Sends a command, and adds its reply to the tally.
    ///
    /// Latency counts from when a command was due, so that a stall cannot hide behind the commands
    /// that it held back.
    async fn ask(&mut self, command: &str, due: Instant) -> Result<Observation, ClientError> {
        self.run.tally.lock().waiting[self.index as usize] = Some(due);
        let reply = self.client.ask(command).await;
        let mut tally = self.run.tally.lock();
        tally.waiting[self.index as usize] = None;
        if matches!(reply, Err(ClientError::Timeout)) {
            tally.count_latency(due.elapsed());
        }
        let Reply { observation, bytes } = reply?;
        tally.count_reply(due.elapsed(), bytes, &observation);
        Ok(observation)
    }

    fn choose(&mut self, observation: Observation) -> Cow<'static, str> {
        match observation {
            Observation::Code | Observation::Lobby { .. } => self.begin_game().into(),
            Observation::Lair { exits } => {
                format!("move {}", exits[rand::random_range(0..3)]).into()
            }
            Observation::Dragon => "run".into(),
            Observation::Quest { positions, fight } => {
                if let Some(positions) = positions {
                    self.positions = positions;
                }
                Cow::Borrowed(match fight {
                    Some(Fight { health, potions: 1.., attack }) if health <= attack => "p",
                    Some(_) => "a",
                    None => self.sweep(),
                })
            }
        }
    }

    fn begin_game(&mut self) -> String {
        self.has_swept = false;
        self.games_begun += 1;
        let game = match self.run.options.game {
            Games::Both if (self.games_begun + self.index).is_multiple_of(2) => "quest",
            Games::Both | Games::Lair => "lair",
            Games::Quest => "quest",
        };
        if self.run.options.ranked {
            game.into()
        } else {
            format!("{game} {}", rand::random::<u32>())
        }
    }

    /// Returns the next step in a quest. The hero walks each row in turn, and then goes to each
    /// farmer who still has his gift.
    fn sweep(&mut self) -> &'static str {
        let Positions { hero, farmer } = self.positions;
        if hero.column == 0 && hero.row == 0 {
            self.has_swept = true;
        }
        if !self.has_swept {
            // Odd rows are walked to the east and even rows to the west. Each ends in a step north.
            return match (hero.row % 2, hero.column) {
                (1, 9) | (0, 0) => "w",
                (1, _) => "d",
                _ => "a",
            };
        }
        match farmer {
            Some(farmer) if farmer.row < hero.row => "w",
            Some(farmer) if farmer.row > hero.row => "s",
            Some(farmer) if farmer.column < hero.column => "a",
            Some(_) => "d",
            None => "abandon",
        }
    }
}
