//! Turns a parsed command into the request that the server gets.

use anyhow::Result;

use super::arguments::{self, Command, ContestCommand, GroupCommand};
use super::list_file;
use crate::admin::{
    Choices, ContestRequest, GroupRequest, MemberList, Opening, Request, Secret, Which, Whose,
};
use crate::model::contests::Tiebreak;

impl Command {
    /// Returns whether the host has agreed in advance, with `--yes`.
    pub fn has_yes(&self) -> bool {
        match self {
            Self::Forget { consent, .. }
            | Self::Group(GroupCommand::Slips { consent, .. })
            | Self::Contest(ContestCommand::Cancel { consent, .. })
            | Self::Contest(ContestCommand::Remove { consent, .. }) => consent.yes,
            _ => false,
        }
    }

    /// Returns the word that must be kept out of the log, if there is one.
    pub fn secret(&self) -> Option<&str> {
        match self {
            Self::JoinCode { word } if !word.eq_ignore_ascii_case("off") => Some(word),
            Self::ResetPassword { temporary, .. } => temporary.as_deref(),
            _ => None,
        }
    }

    pub fn into_request(self) -> Result<Request> {
        Ok(match self {
            Self::Page => Request::PageLink,
            Self::Who => Request::Who,
            Self::Announce { text } => Request::Announce { text: text.join(" ") },
            Self::Kick { name: Some(name), .. } => Request::Kick { name },
            Self::Kick { name: None, .. } => Request::KickAll,
            Self::Mute { name } => Request::Mute { name },
            Self::Unmute { name } => Request::Unmute { name },
            Self::Ban { name_or_address } => Request::Ban { name_or_address },
            Self::Unban { name_or_address } => Request::Unban { name_or_address },
            Self::Bans => Request::Bans,
            Self::ResetPassword { name, temporary } => {
                Request::ResetPassword { name, password: temporary.map(Secret) }
            }
            Self::Players { pattern, group } => Request::Players { pattern, group },
            Self::Rename { old, new } => Request::Rename { old, new },
            Self::Group(command) => group_request(command)?,
            Self::Contest(command) => Request::Contest(contest_request(command)),
            Self::JoinCode { word } => Request::JoinCode { code: Secret(word) },
            Self::Chat { setting } => Request::Chat { is_on: setting.eq_ignore_ascii_case("on") },
            Self::Status => Request::Status,
            Self::Reload => Request::Reload,
            Self::Stop => Request::Stop,
            Self::Forget { pattern, group, .. } => Request::Forget { pattern, group },
        })
    }
}

fn group_request(command: GroupCommand) -> Result<Request> {
    Ok(match command {
        GroupCommand::Add { group, file, dry_run, columns } => {
            let bytes = list_file::read(file.as_deref())?;
            let choices = Choices { columns, ..Choices::default() };
            let list = MemberList { group, bytes, choices, moved: Vec::new() };
            let request =
                if dry_run { GroupRequest::DryRun(list) } else { GroupRequest::Add(list) };
            Request::Group(request)
        }
        GroupCommand::Slips { group, new: false, .. } => Request::Slips(Whose::Group(group)),
        GroupCommand::Slips { group, new: true, .. } => Request::NewSlips(Whose::Group(group)),
        GroupCommand::Move { group, names } => Request::Group(GroupRequest::Move { group, names }),
        GroupCommand::List => Request::Group(GroupRequest::List),
        GroupCommand::Remove { group } => Request::Group(GroupRequest::Dissolve { group }),
    })
}

fn contest_request(command: ContestCommand) -> ContestRequest {
    let contest = Which::Latest;
    match command {
        ContestCommand::Open(flags) => ContestRequest::Open(opening(flags)),
        ContestCommand::Start { countdown } => ContestRequest::Start { contest, countdown },
        ContestCommand::Admit { name } => ContestRequest::Admit { contest, name },
        ContestCommand::Remove { name, from, .. } => {
            ContestRequest::Remove { contest: from.map_or(contest, Which::Named), name }
        }
        ContestCommand::Extend { time } => ContestRequest::Extend { contest, seconds: time },
        ContestCommand::Stop { name, after_round: false } => {
            ContestRequest::Stop { contest: which(&name) }
        }
        ContestCommand::Stop { name, after_round: true } => {
            ContestRequest::StopRepeating { contest: which(&name) }
        }
        ContestCommand::Cancel { name, .. } => ContestRequest::Cancel { contest: which(&name) },
        ContestCommand::List => ContestRequest::List,
        ContestCommand::Show { name } => ContestRequest::Show { contest: which(&name) },
    }
}

fn which(words: &[String]) -> Which {
    if words.is_empty() { Which::Latest } else { Which::Named(words.join(" ")) }
}

fn opening(flags: arguments::Opening) -> Opening {
    let tiebreak = flags.tiebreak.map(|tiebreak| match tiebreak {
        arguments::Tiebreak::Time => Tiebreak::Time,
        arguments::Tiebreak::Turns => Tiebreak::Turns,
    });
    Opening {
        name: flags.name.join(" "),
        lairs: flags.lairs,
        quests: flags.quests,
        has_any_lairs: flags.any_lairs,
        same_as: flags.same_as.map(Which::Named),
        seconds: flags.time,
        tiebreak,
        is_drop_in: flags.drop_in,
        is_repeated: flags.repeat,
        has_spectators: flags.spectators,
        group: flags.group,
    }
}
