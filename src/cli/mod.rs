//! The command line.

mod admin;
mod backup;
mod bench;
mod export;
mod logging;
mod print;
mod serve;
mod signals;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::config::{Endpoint, ExtraPort, Settings, SettingsError, Source};

/// The systemd unit and the Debian package keep their data here.
const SERVICES_FOLDER: &str = "/var/lib/yore";

/// A multi-user dungeon server. With no command, it serves, and its manual is at /docs on the web port.
#[derive(Parser)]
#[command(name = "yore", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    ports: Ports,
    /// The folder that holds yore.db [default: yore-data]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The settings file [default: config/yore.toml, if it exists]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
struct Ports {
    /// HOST:PORT or a bare port for telnet; 0 picks a free one [default: 4000, all interfaces]
    #[arg(long, value_name = "ADDR")]
    listen: Option<Endpoint>,
    /// HOST:PORT or a bare port for the web pages, or off [default: the next port that browsers will open]
    #[arg(long, value_name = "ADDR")]
    web: Option<ExtraPort>,
    /// HOST:PORT or a bare port for SSH, or off [default: two ports after telnet's]
    #[arg(long, value_name = "ADDR")]
    ssh: Option<ExtraPort>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server
    Serve(Ports),
    /// Load-test a server with clients that play whole games
    Bench(bench::Options),
    /// Manage the running server
    #[command(subcommand)]
    Admin(admin::Command),
    /// Write a consistent copy of the database, with the server running or not
    Backup(backup::Options),
    /// Put a backup in the database's place, and keep the present one, with the server stopped
    Restore {
        /// A file that `yore backup` wrote
        file: PathBuf,
    },
    /// Print the leaderboards, the stored games or a contest
    Export(export::Options),
    /// Print the settings file, the service unit, the man page or completions
    #[command(subcommand)]
    Print(print::File),
}

/// Runs the `yore` program on this process's arguments.
///
/// The exit code is 0 when done, 1 after a failure, and 2 for bad flags or settings.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(fault) => with_admin_tip(fault).exit(),
    };
    let Err(failure) = cli.run() else { return ExitCode::SUCCESS };
    let is_closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if failure.downcast_ref().is_some_and(is_closed_pipe) {
        // As with `yore export | head`: the reader has all it wants.
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "{failure}");
    keep_window_open();
    ExitCode::from(if failure.is::<SettingsError>() { 2 } else { 1 })
}

/// Answers a word such as `status` with the command that was meant.
fn with_admin_tip(fault: clap::Error) -> clap::Error {
    let Some(word) = fault.get(ContextKind::InvalidSubcommand).map(ToString::to_string) else {
        return fault;
    };
    let is_in_admin = std::env::args_os().any(|argument| argument == "admin");
    if is_in_admin || !admin::Command::has_subcommand(&word) {
        return fault;
    }
    let tip = format!("'{word}' is one of the host's commands; try 'yore admin {word}'");
    Cli::command().error(ErrorKind::InvalidSubcommand, tip)
}

/// Waits for Enter if the program seems to have been started by a double click on Windows. The
/// window would otherwise close before the error could be read.
fn keep_window_open() {
    if cfg!(windows) && std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "Press Enter to close.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

impl Cli {
    fn run(mut self) -> anyhow::Result<()> {
        let command = self.command.take().unwrap_or(Command::Serve(Ports::default()));
        let has_ports = self.ports != Ports::default();
        if has_ports && !matches!(command, Command::Serve(_)) {
            let why = "--listen, --web and --ssh are only for serving";
            Self::command().error(ErrorKind::ArgumentConflict, why).exit();
        }
        match command {
            Command::Serve(ports) => serve::run(&self.settings(ports)?),
            Command::Print(file) => Ok(print::run(file, Self::command())?),
            Command::Bench(options) => Ok(bench::run(&options)?),
            Command::Admin(command) => admin::run(command, &self.data_folder()?),
            Command::Backup(options) => backup::run(&options, &self.data_folder()?),
            Command::Restore { file } => backup::restore(&file, &self.data_folder()?),
            Command::Export(options) => export::run(options, &self.data_folder()?),
        }
    }

    /// Reads the settings. `ports` has the flags after `serve`, which outrank those before it.
    fn settings(&self, ports: Ports) -> Result<Settings, SettingsError> {
        let source = Source {
            file: self.config.clone(),
            listen: ports.listen.or(self.ports.listen),
            web: ports.web.or(self.ports.web),
            ssh: ports.ssh.or(self.ports.ssh),
            data: self.data.clone(),
        };
        source.read()
    }

    /// Returns the data folder. If nothing names one and the default does not exist, this is the
    /// system service's.
    fn data_folder(&self) -> Result<PathBuf, SettingsError> {
        let folder = self.settings(Ports::default())?.server.data;
        let is_unnamed = self.data.is_none()
            && self.config.is_none()
            && folder == Settings::default().server.data;
        let is_services = is_unnamed && !folder.exists() && Path::new(SERVICES_FOLDER).is_dir();
        Ok(if is_services { SERVICES_FOLDER.into() } else { folder })
    }
}
