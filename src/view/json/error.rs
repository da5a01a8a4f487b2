//! Defines the `error` field of a refusal.

use std::borrow::Cow;

use serde::Serialize;

use crate::game::Illegal;
use crate::messages::{Refusal, Screen};
use crate::view::text;

#[derive(Serialize)]
pub(super) struct WireError {
    code: &'static str,
    message: Cow<'static, str>,
}

impl WireError {
    pub fn new(refusal: &Refusal, screen: &Screen) -> Self {
        Self { code: code(refusal), message: text::explain(refusal, screen) }
    }
}

fn code(refusal: &Refusal) -> &'static str {
    match refusal {
        Refusal::LineTooLong => "line_too_long",
        Refusal::Unknown { .. } | Refusal::CompassLetter | Refusal::NoExploring => {
            "unknown_command"
        }
        Refusal::Usage(_) | Refusal::BadRowCount => "usage",
        Refusal::OnlyInLobby
        | Refusal::OnlyInGame
        | Refusal::NoJsonInBrowser
        | Refusal::Illegal(Illegal::NotThisGame) => "not_here",
        Refusal::NoTerminal | Refusal::NoSingleKeys => "no_terminal",
        Refusal::NotUtf8 => "not_utf8",
        Refusal::NewerSave => "newer_save",
        Refusal::TooManyLogins => "too_many_logins",
        Refusal::TooManyNames => "too_many_names",
        Refusal::StorageFailed | Refusal::StorageFull => "storage_failed",
        Refusal::Busy => "busy",
        Refusal::WrongScene | Refusal::WrongPrompt | Refusal::StrayPassword => "wrong_scene",
        Refusal::WrongToken => "wrong_token",
        Refusal::BadName(_) | Refusal::NotAName { .. } | Refusal::Misspelled { .. } => "bad_name",
        Refusal::NameInUse { .. } => "name_in_use",
        Refusal::Banned => "banned",
        Refusal::WrongPassword => "wrong_password",
        Refusal::TooManyGuesses => "too_many_guesses",
        Refusal::PasswordsDiffer => "passwords_differ",
        Refusal::Illegal(Illegal::NoSuchExit) | Refusal::NoWayBack | Refusal::NoKnownWay => {
            "no_such_exit"
        }
        Refusal::AlreadyThere | Refusal::NextDoor(_) => "already_there",
        Refusal::Illegal(Illegal::NoSpells) => "no_spells",
        Refusal::Illegal(Illegal::DragonHere) => "dragon_here",
        Refusal::Illegal(Illegal::NoDragon) => "no_dragon",
        Refusal::Illegal(Illegal::MapEdge) => "map_edge",
        Refusal::Illegal(Illegal::NoPotions) => "no_potions",
        Refusal::Illegal(Illegal::FullHealth) => "full_health",
        Refusal::Illegal(Illegal::InFight) => "in_fight",
        Refusal::Illegal(Illegal::NoFight) => "no_fight",
        Refusal::RunTooLong { .. } => "run_too_long",
        Refusal::NoLastGame | Refusal::NoLastLair => "no_last_game",
        Refusal::NotALair => "not_a_lair",
        Refusal::PracticeOnly => "practice_only",
        Refusal::NobodyToReplyTo => "no_tell",
        Refusal::BadSeed => "bad_seed",
        Refusal::DailyDone => "daily_done",
        Refusal::DailySpoiler => "daily_spoiler",
        Refusal::ContestSpoiler => "contest_spoiler",
        Refusal::NoContest | Refusal::UnknownContest => "no_contest",
        Refusal::NotEntered => "not_entered",
        Refusal::ContestBegun => "contest_begun",
        Refusal::EntryClosed => "entry_closed",
        Refusal::WrongCode => "wrong_code",
        Refusal::NotInvited => "not_invited",
        Refusal::PasswordNeeded | Refusal::SamePassword => "password_needed",
        Refusal::ChatOff => "chat_off",
        Refusal::Ignored => "ignored",
        Refusal::TooManyIgnored { .. } => "too_many_ignored",
        Refusal::UnknownPlayer | Refusal::NameGone => "unknown_player",
        Refusal::NotOnline(_) => "not_online",
        Refusal::NotListening(_) | Refusal::InboxFull(_) => "not_listening",
        Refusal::Yourself => "yourself",
        Refusal::Muted => "muted",
        Refusal::TooFast => "too_fast",
        Refusal::UnknownReplay => "unknown_replay",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The socket tests pin the other codes, as they meet them.
    #[test]
    fn the_refusals_of_a_sessions_own_tests_have_their_documented_codes() {
        assert_eq!(code(&Refusal::NoLastGame), "no_last_game");
        assert_eq!(code(&Refusal::NoWayBack), "no_such_exit");
        assert_eq!(code(&Refusal::NobodyToReplyTo), "no_tell");
        assert_eq!(code(&Refusal::PasswordsDiffer), "passwords_differ");
    }
}
