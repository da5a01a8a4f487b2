//! `yore bench`: a load tester. It is only a client, and knows no more than a player sees.

mod client;
mod client_error;
mod observation;
mod options;
mod player;
mod report;
mod tally;

pub use options::Options;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::sync::SetOnce;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval_at, sleep_until, timeout};

use super::signals::stop_signal;
use client::Client;
use client_error::ClientError;
use options::Format;
use player::Player;
use report::Report;
use tally::Tally;

/// At most this many clients connect at once. More would overflow a small listen backlog.
const MAX_CONNECTING: usize = 128;
const SPARE_DESCRIPTORS: u64 = 32;
/// After Ctrl-C, the run waits this long for the replies that are on their way.
const LAST_REPLIES_TIMEOUT: Duration = Duration::from_secs(1);
const SECOND: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error("No server answers at {0}; start one with `yore`, or give its address as HOST:PORT.")]
    Absent(SocketAddr),
    #[error("That is {kind} port; give the telnet port, which is usually {usual}.")]
    WrongPort { kind: &'static str, usual: u16 },
    #[error(
        "{clients} clients need {needed} open files, and the limit is {limit}; raise it (ulimit \
         -Hn), or lower --clients."
    )]
    Descriptors { clients: u32, needed: u64, limit: u64 },
    #[error("The talkers are among the clients, so --talkers can be at most --clients ({0}).")]
    Talkers(u32),
    #[error("The run had errors. {0}")]
    Errors(&'static str),
    #[error("The p99 was {p99} ms, which is above the --max-p99 of {most} ms.")]
    TooSlow { p99: f64, most: f64 },
    #[error("The run was interrupted, so its report covers only a part of it.")]
    Interrupted,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// One load test. It connects the clients, waits while they play and prints the report. Every
/// `Player` holds it, to read the options, add to the tally and learn when to stop.
struct Run {
    options: Options,
    /// Each run has names of its own, so that it never takes over anybody's.
    name_prefix: String,
    tally: Mutex<Tally>,
    stop: SetOnce<Ending>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Finished,
    Interrupted,
}

pub fn run(options: &Options) -> Result<(), BenchError> {
    let clients = options.clients;
    let needed = u64::from(clients) + SPARE_DESCRIPTORS;
    if options.talkers > clients {
        return Err(BenchError::Talkers(clients));
    }
    let limit = rlimit::increase_nofile_limit(needed)?;
    if limit < needed {
        return Err(BenchError::Descriptors { clients, needed, limit });
    }
    let run = Arc::new(Run {
        options: options.clone(),
        name_prefix: format!("bot-{:04x}-", rand::random::<u16>()),
        tally: Mutex::new(Tally::new(clients)?),
        stop: SetOnce::new(),
    });
    tokio::runtime::Runtime::new()?.block_on(run.run_to_end())
}

impl Run {
    async fn run_to_end(self: Arc<Self>) -> Result<(), BenchError> {
        let began = Instant::now();
        let stop_signal = stop_signal()?;
        let run = self.clone();
        tokio::spawn(async move {
            stop_signal.await;
            let _ = run.stop.set(Ending::Interrupted);
        });
        let ticker = tokio::spawn(self.clone().print_each_second(began));
        let players = self.start_players(began).await?;
        let connected = players.len();
        let all_in = Instant::now();
        let _ = writeln!(io::stderr(), "{connected} clients are connected; playing.");

        // Their sockets stay open until the report is out, so that closing them is not measured.
        let _sockets = self.wait_for_players(players, all_in + self.options.duration).await;
        ticker.abort();
        let play_began = if self.options.ramp.is_some() { began } else { all_in };
        let playing = play_began.elapsed();
        self.tally.lock().count_unanswered();
        let report = Report::new(&self, connected, all_in - began, playing);
        match self.options.format {
            Format::Text => write!(io::stdout(), "{report}")?,
            Format::Json => writeln!(io::stdout(), "{}", serde_json::json!(report))?,
        }
        self.judge(&report)
    }

    /// Fails a run that was interrupted, had errors or was too slow.
    fn judge(&self, report: &Report) -> Result<(), BenchError> {
        if self.is_interrupted() {
            return Err(BenchError::Interrupted);
        }
        if let Some(advice) = self.tally.lock().advice() {
            return Err(BenchError::Errors(advice));
        }
        let p99 = report.p99();
        if let Some(most) = self.options.max_p99
            && p99 > most
        {
            return Err(BenchError::TooSlow { p99, most });
        }
        Ok(())
    }

    fn is_interrupted(&self) -> bool {
        self.stop.get() == Some(&Ending::Interrupted)
    }

    /// Connects the clients. On a ramp each plays as soon as it is in, and otherwise all start
    /// together.
    async fn start_players(
        self: &Arc<Self>,
        began: Instant,
    ) -> Result<JoinSet<Client>, BenchError> {
        let Options { address, clients, ramp, screens, .. } = self.options;
        // A client that reads screens waits for the greeting, which a web port never sends.
        if screens && let Err(error) = Client::try_port(address).await {
            self.check_address(error)?;
        }
        let join = |index| async move {
            sleep_until(began + ramp.unwrap_or_default() / clients * index).await;
            let name = format!("{}{index}", self.name_prefix);
            let client = Client::join(&name, &self.options).await;
            (index, client)
        };
        let joining = stream::iter(0..clients).map(join).buffer_unordered(MAX_CONNECTING);
        let mut joining = std::pin::pin!(joining.take_until(self.stop.wait()));
        let mut players = JoinSet::new();
        let mut waiting = Vec::new();
        while let Some((index, joined)) = joining.next().await {
            match joined {
                Ok(client) => {
                    let player = Player::new(index, client, self.clone());
                    if ramp.is_some() {
                        players.spawn(player.play(Instant::now()));
                    } else {
                        waiting.push(player);
                    }
                }
                Err(error) => {
                    if players.is_empty() && waiting.is_empty() {
                        self.check_address(error)?;
                    }
                    self.tally.lock().count_error(error);
                }
            }
        }
        let now = Instant::now();
        for player in waiting {
            players.spawn(player.play(now));
        }
        Ok(players)
    }

    /// Ends the run if a first client's error shows that no client can get in at this address.
    fn check_address(&self, error: ClientError) -> Result<(), BenchError> {
        let address = self.options.address;
        let wrong_port = |kind, above_telnet| BenchError::WrongPort {
            kind,
            usual: address.port().saturating_sub(above_telnet),
        };
        match error {
            ClientError::Connect => Err(BenchError::Absent(address)),
            ClientError::WebPort => Err(wrong_port("a web", 1)),
            ClientError::SshPort => Err(wrong_port("an SSH", 2)),
            _ => Ok(()),
        }
    }

    async fn print_each_second(self: Arc<Self>, began: Instant) {
        let mut seconds = interval_at(began + SECOND, SECOND);
        for number in 1_u64.. {
            seconds.tick().await;
            let line = self.tally.lock().end_second();
            let _ = writeln!(io::stderr(), "{number:>4} s  {line}");
        }
    }

    /// Waits until the time is up, Ctrl-C comes or every player has failed. Then it stops the
    /// players, and returns their connections.
    async fn wait_for_players(&self, mut players: JoinSet<Client>, end: Instant) -> Vec<Client> {
        tokio::select! {
            () = sleep_until(end) => {}
            _ = self.stop.wait() => {}
            () = async { while players.join_next().await.is_some() {} } => {}
        }
        let _ = self.stop.set(Ending::Finished);
        let mut sockets = Vec::new();
        let gather = async {
            while let Some(finished) = players.join_next().await {
                if let Ok(client) = finished {
                    sockets.push(client);
                }
            }
        };
        let longest = if self.is_interrupted() { LAST_REPLIES_TIMEOUT } else { Duration::MAX };
        let _ = timeout(longest, gather).await;
        sockets
    }
}
