//! The words and flags of `yore admin`. The comments here are the text of its `--help`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use jiff::{Span, SpanRelativeTo};

use crate::model::contests::Contest;

#[derive(Subcommand)]
pub enum Command {
    /// Print the link to the host's page, where a browser does most of this
    Page,
    /// List everyone who is logged in, with their address
    Who,
    /// Send a message to everyone who has notices on
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Disconnect a player, who may come back
    Kick {
        #[arg(required_unless_present = "all")]
        name: Option<String>,
        /// Disconnect everybody, as at the end of a lesson
        #[arg(long, conflicts_with = "name")]
        all: bool,
    },
    /// Stop a name from using `say` and `tell`
    Mute { name: String },
    /// Let a muted name speak again
    Unmute { name: String },
    /// Disconnect a name or an IP address, and keep it out
    Ban { name_or_address: String },
    /// Lift a ban
    Unban { name_or_address: String },
    /// List the bans and mutes
    Bans,
    /// Give a name back to its owner, with a password that must be replaced at the next login
    ResetPassword {
        name: String,
        /// Use this word, and not one that Yore makes up
        #[arg(long, value_name = "WORD")]
        temporary: Option<String>,
    },
    /// List the stored players
    Players {
        /// A name, or a pattern with * and ?
        pattern: Option<String>,
        /// Only the members of this group
        #[arg(long)]
        group: Option<String>,
    },
    /// Give a player a new name, with all that is theirs
    Rename { old: String, new: String },
    /// Keep players in classes or teams
    #[command(subcommand)]
    Group(GroupCommand),
    /// Run a contest: the same dungeons for everybody, against one clock
    #[command(subcommand)]
    Contest(ContestCommand),
    /// Ask new connections for a word before they may log in, or `off`
    JoinCode { word: String },
    /// Switch `say` and `tell` on or off for everybody
    Chat {
        #[arg(value_parser = ["on", "off"], ignore_case = true)]
        setting: String,
    },
    /// Show the server's state and health
    Status,
    /// Read the settings again, and apply what can change while running
    Reload,
    /// Stop the server as Ctrl-C does, and wait until it has stopped
    Stop,
    /// Delete players with their results, totals, saves and passwords
    Forget {
        /// A name, or a pattern with * and ?, as in "bot*"
        #[arg(required_unless_present = "group")]
        pattern: Option<String>,
        /// Delete the members of this group
        #[arg(long)]
        group: Option<String>,
        #[command(flatten)]
        consent: Yes,
    },
}

#[derive(Args)]
pub struct Yes {
    /// Do not ask first
    #[arg(long, short)]
    pub yes: bool,
}

#[derive(Subcommand)]
pub enum GroupCommand {
    /// Make a player for each new name in a list, and print their temporary passwords
    Add {
        group: String,
        /// A class list as the school exports it, or a column of names [default: standard input]
        file: Option<PathBuf>,
        /// Only print the names that it would make
        #[arg(long)]
        dry_run: bool,
        /// The names are in these columns, as in 2,3
        #[arg(long, value_delimiter = ',', value_parser = column)]
        columns: Option<Vec<usize>>,
    },
    /// Print the temporary passwords that the members have not used yet
    Slips {
        group: String,
        /// Replace them all with new ones. You are asked first.
        #[arg(long)]
        new: bool,
        #[command(flatten)]
        consent: Yes,
    },
    /// Put players in a group
    Move {
        group: String,
        #[arg(required = true)]
        names: Vec<String>,
    },
    /// List the groups
    List,
    /// Dissolve a group, and keep its players
    Remove { group: String },
}

#[derive(Subcommand)]
pub enum ContestCommand {
    /// Open entry, and tell everybody
    Open(Opening),
    /// Close entry, count down, and start everybody at once
    Start {
        /// In seconds
        #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=3600))]
        countdown: u32,
    },
    /// Enter any name, even after the start, and let it log in from another device
    Admit { name: String },
    /// Take an entrant and their games out of the latest contest. If it is over, you are asked first.
    Remove {
        name: String,
        /// Take them out of this contest or none
        #[arg(long, value_name = "CONTEST")]
        from: Option<String>,
        #[command(flatten)]
        consent: Yes,
    },
    /// Add time, as in 5m
    Extend {
        #[arg(value_parser = seconds)]
        time: u32,
    },
    /// End it now, and keep its standing
    Stop {
        /// Stop this contest or none
        name: Vec<String>,
        /// Only end the repeating, and let the present round run to its end
        #[arg(long)]
        after_round: bool,
    },
    /// Remove it, with its results. If it has any, you are asked first.
    Cancel {
        /// Remove this contest or none, even if it is over
        name: Vec<String>,
        #[command(flatten)]
        consent: Yes,
    },
    /// List all contests
    List,
    /// Show the entrants and the standing of a contest, or of the latest
    Show { name: Vec<String> },
}

#[derive(Args)]
pub struct Opening {
    /// Up to 40 characters, such as 7B
    #[arg(required = true)]
    pub name: Vec<String>,
    /// How many lairs it starts with
    #[arg(long, default_value_t = 5)]
    pub lairs: u16,
    /// How many quests follow them
    #[arg(long, default_value_t = 1)]
    pub quests: u16,
    /// How long it runs, as in 90s, 20m, 2h or 7d [default: 20m]
    #[arg(long, value_parser = seconds)]
    pub time: Option<u32>,
    /// Deal any lairs, and not only those that thought can win
    #[arg(long)]
    pub any_lairs: bool,
    /// Deal the dungeons of a past contest, whose time and tiebreak become the defaults
    #[arg(long, value_name = "OLD", conflicts_with_all = ["lairs", "quests", "any_lairs"])]
    pub same_as: Option<String>,
    /// What orders entrants with as many wins [default: time]
    #[arg(long, ignore_case = true)]
    pub tiebreak: Option<Tiebreak>,
    /// Start at once, and let anybody enter until the time is up
    #[arg(long)]
    pub drop_in: bool,
    /// When the time is up, open the next round with fresh dungeons, as NAME 2, NAME 3 and so on
    #[arg(long, requires = "drop_in", conflicts_with = "same_as")]
    pub repeat: bool,
    /// Let those who cannot play a game watch and replay it before the end
    #[arg(long)]
    pub spectators: bool,
    /// Let only the members of this group enter
    #[arg(long = "for", value_name = "GROUP")]
    pub group: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Tiebreak {
    /// Whoever got there first
    Time,
    /// Fewer turns in the wins; equals share a place
    Turns,
}

fn column(text: &str) -> Result<usize, String> {
    text.trim().parse().or(Err("expected the columns' numbers, counted from 1, as in 2,3".into()))
}

/// Parses a time such as `20m`. A bare number is refused, since it could be seconds or minutes.
fn seconds(text: &str) -> Result<u32, String> {
    match parse_seconds(text) {
        Some(seconds @ 1..=Contest::MAX_SECONDS) => Ok(seconds),
        _ => {
            let most = Contest::MAX_DAYS;
            Err(format!(
                "expected a time with its unit, as in 90s, 20m, 2h or 7d, up to {most} days"
            ))
        }
    }
}

fn parse_seconds(text: &str) -> Option<u32> {
    let span: Span = text.trim().to_lowercase().parse().ok()?;
    let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    length.as_secs().try_into().ok()
}
