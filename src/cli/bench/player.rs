//! One client's play: it wanders the lair and runs from the dragon, and sweeps the quest's map.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::client::{Client, ClientError};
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
        let mut say_due = (self.index < talkers).then(|| started + SECOND / talkers * self.index);
        let mut observation = Observation::Lobby(None);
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
                // Lines that a stall held back are not made up for, as the server would refuse them.
                say_due = Some(Instant::now().max(due + SECOND));
            } else {
                let command = self.choose(observation);
                observation = self.ask(&command, due).await?;
                move_due += think;
            }
        }
        Ok(())
    }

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
        let (seen, bytes) = reply?;
        tally.count_reply(due.elapsed(), bytes, &seen);
        Ok(seen)
    }

    fn choose(&mut self, observation: Observation) -> Cow<'static, str> {
        match observation {
            Observation::Code | Observation::Lobby(_) => self.begin_game().into(),
            Observation::Lair { exits } => {
                format!("move {}", exits[rand::random_range(0..3)]).into()
            }
            Observation::Dragon => "run".into(),
            Observation::Quest(seen, fight) => {
                self.positions = seen.unwrap_or(self.positions);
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
        let Positions { hero: (column, row), farmer } = self.positions;
        self.has_swept |= (column, row) == (0, 0);
        match (self.has_swept, farmer) {
            (false, _) => match (row % 2, column) {
                (1, 9) | (0, 0) => "w",
                (1, _) => "d",
                _ => "a",
            },
            (true, Some((_, his_row))) if his_row != row => {
                if his_row < row {
                    "w"
                } else {
                    "s"
                }
            }
            (true, Some((his_column, _))) => {
                if his_column < column {
                    "a"
                } else {
                    "d"
                }
            }
            (true, None) => "abandon",
        }
    }
}
