//! `yore bench`: a load tester. It is only a client, and knows no more than a player sees.

mod client;
mod observation;
mod player;
mod report;

use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use tokio::sync::SetOnce;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use client::{Client, ClientError};
use player::Player;
use report::{Report, Tally};

/// At most this many clients connect at once. More would overflow a small listen backlog.
const MAX_CONNECTING: usize = 128;
const SPARE_DESCRIPTORS: u64 = 32;
/// After Ctrl-C, the run waits this long for the replies that are on their way.
const LAST_REPLIES_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, clap::Args)]
pub struct Options {
    /// The server's telnet port, as HOST:PORT
    #[arg(value_name = "ADDR", default_value = "127.0.0.1:4000", value_parser = resolve)]
    address: SocketAddr,
    /// How many clients play at once
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    clients: u32,
    /// How long they play, once all are connected
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = seconds)]
    duration: Duration,
    /// What they play
    #[arg(long, value_enum, default_value_t = Games::Both)]
    game: Games,
    /// The time between one client's commands; with 0, each follows the last reply
    #[arg(long, value_name = "MS", default_value_t = 0)]
    think: u32,
    /// Play ranked games, which are stored, under names that start with bot
    #[arg(long)]
    ranked: bool,
    /// Read the text screens, as a person's client would, and not JSON
    #[arg(long, conflicts_with = "ranked")]
    screens: bool,
    /// The join code, if the server has one
    #[arg(long, value_name = "WORD")]
    code: Option<String>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Games {
    Lair,
    Quest,
    Both,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error("No server answers at {0}; start one with `yore`, or give its address as HOST:PORT.")]
    Absent(SocketAddr),
    #[error(
        "{clients} clients need {needed} open files, and the limit is {limit}; raise it (ulimit -Hn), or lower --clients."
    )]
    Descriptors { clients: u32, needed: u64, limit: u64 },
    #[error("The run had errors. {0}")]
    Errors(&'static str),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What all clients of a run share.
struct Run {
    options: Options,
    /// Each run has names of its own, so that it never takes over anybody's.
    name_prefix: String,
    tally: Mutex<Tally>,
    stop: SetOnce<()>,
}

pub fn run(options: &Options) -> Result<(), BenchError> {
    let (clients, needed) = (options.clients, u64::from(options.clients) + SPARE_DESCRIPTORS);
    let limit = rlimit::increase_nofile_limit(needed)?;
    if limit < needed {
        return Err(BenchError::Descriptors { clients, needed, limit });
    }
    let run = Arc::new(Run {
        options: options.clone(),
        name_prefix: format!("bot-{:04x}-", rand::random::<u16>()),
        tally: Mutex::new(Tally::new()?),
        stop: SetOnce::new(),
    });
    tokio::runtime::Runtime::new()?.block_on(run.run_to_end())
}

impl Run {
    async fn run_to_end(self: Arc<Self>) -> Result<(), BenchError> {
        let (run, began) = (self.clone(), Instant::now());
        tokio::spawn(async move { tokio::signal::ctrl_c().await.map(|()| run.stop.set(())) });
        let clients = self.connect().await?;
        let (connected, started) = (clients.len(), Instant::now());
        let _ = writeln!(io::stderr(), "{connected} clients are connected; playing.");

        let mut players = JoinSet::new();
        for (index, client) in (0..).zip(clients) {
            players.spawn(Player::new(index, client, self.clone()).play(started));
        }
        // Their sockets stay open until the report is out, so that closing them is not measured.
        let _sockets = self.wait_for_players(players, started).await;
        let report = Report::new(&self, connected, started - began, started.elapsed());
        match self.options.format {
            Format::Text => write!(io::stdout(), "{report}")?,
            Format::Json => writeln!(io::stdout(), "{}", serde_json::json!(report))?,
        }
        self.tally.lock().advice().map_or(Ok(()), |advice| Err(BenchError::Errors(advice)))
    }

    async fn connect(&self) -> Result<Vec<Client>, BenchError> {
        let Options { address, clients: count, screens, .. } = self.options;
        let bar = progress_bar("connecting", count.into());
        let code = self.options.code.as_deref();
        let join =
            |index| Client::join(address, format!("{}{index}", self.name_prefix), code, screens);
        let mut joining = std::pin::pin!(
            stream::iter(0..count)
                .map(join)
                .buffer_unordered(MAX_CONNECTING)
                .take_until(self.stop.wait())
        );
        let mut clients = Vec::new();
        while let Some(joined) = joining.next().await {
            bar.inc(1);
            match joined {
                Ok(client) => clients.push(client),
                Err(ClientError::Connect) if bar.position() == 1 => {
                    return Err(BenchError::Absent(address));
                }
                Err(error) => self.tally.lock().count_error(error),
            }
        }
        bar.finish_and_clear();
        Ok(clients)
    }

    /// Shows progress until the time is up or Ctrl-C comes, then gathers the players.
    async fn wait_for_players(
        &self,
        mut players: JoinSet<Client>,
        started: Instant,
    ) -> Vec<Client> {
        let (duration, mut sockets) = (self.options.duration, Vec::new());
        let bar = progress_bar("playing", duration.as_secs());
        while started.elapsed() < duration && !self.stop.initialized() {
            let tick = (Instant::now() + Duration::from_millis(200)).min(started + duration);
            tokio::select! {
                () = sleep_until(tick) => bar.set_position(started.elapsed().as_secs()),
                _ = self.stop.wait() => {}
                ended = players.join_next() => if ended.is_none() { break },
            }
            bar.set_message(format!("{} commands", self.tally.lock().commands));
        }
        bar.finish_and_clear();
        let was_interrupted = self.stop.set(()).is_err();
        let gather = async {
            while let Some(player) = players.join_next().await {
                sockets.extend(player.ok());
            }
        };
        let _ = timeout(if was_interrupted { LAST_REPLIES_TIMEOUT } else { Duration::MAX }, gather)
            .await;
        sockets
    }
}

/// Returns a progress bar, which is drawn only on a terminal.
fn progress_bar(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(length).with_style(style).with_prefix(doing)
}

fn resolve(text: &str) -> Result<SocketAddr, &'static str> {
    let found = match text.parse::<u16>() {
        Ok(port) => ("127.0.0.1", port).to_socket_addrs(),
        Err(_) => text.to_socket_addrs(),
    };
    let best = found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    best.ok_or("expected HOST:PORT, as in 127.0.0.1:4000")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0")
}
