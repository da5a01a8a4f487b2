//! Reads what follows a command's own words.

use super::Command;
use crate::game::lair::{self, Room};
use crate::game::quest::{self, Direction};
use crate::game::{Action, Illegal, Kind};
use crate::model::{League, Name, Prompt, Refusal, TopOf};

/// The most steps that one line may take.
pub(super) const MAX_STEPS: usize = 20;

pub(super) type Parsed = Result<Command, Refusal>;

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    /// The command's own words.
    pub phrase: &'static str,
    /// What follows them, normalised.
    pub rest: &'a str,
    /// The whole line as it was typed.
    pub typed: &'a str,
    pub prompt: Prompt,
    pub usage: &'static str,
}

impl<'a> Arguments<'a> {
    /// For a command that takes no arguments. A bare form is the whole line.
    pub fn none(self, command: Command) -> Parsed {
        if self.rest.is_empty() || self.phrase.is_empty() {
            Ok(command)
        } else {
            Err(self.misused())
        }
    }

    pub fn lair(self, action: lair::Action) -> Parsed {
        self.none(Command::Act(Action::Lair(action)))
    }

    pub fn quest(self, action: quest::Action) -> Parsed {
        self.none(Command::Act(Action::Quest(action)))
    }

    pub fn on_or_off(self) -> Result<bool, Refusal> {
        match self.rest {
            "on" => Ok(true),
            "off" => Ok(false),
            _ => Err(self.misused()),
        }
    }

    pub fn seed(self) -> Result<u64, Refusal> {
        self.rest.parse().map_err(|_| Refusal::BadSeed)
    }

    pub fn result_id(self) -> Result<i64, Refusal> {
        self.one_word()?.trim_start_matches('#').parse().map_err(|_| Refusal::UnknownReplay)
    }

    pub fn name(self) -> Result<Name, Refusal> {
        self.one_word()?;
        player(self.as_typed())
    }

    pub fn optional_name(self) -> Result<Option<Name>, Refusal> {
        if self.rest.is_empty() { Ok(None) } else { self.name().map(Some) }
    }

    /// Words for other players, with their case and inner spaces.
    pub fn text(self) -> Result<String, Refusal> {
        match self.as_typed() {
            "" => Err(self.misused()),
            text => Ok(text.into()),
        }
    }

    fn as_typed(self) -> &'a str {
        let skip_word = |text: &'a str, _| split_first_word(text).1;
        self.phrase.split_whitespace().fold(self.typed.trim(), skip_word)
    }

    fn one_word(self) -> Result<&'a str, Refusal> {
        let is_one = !self.rest.is_empty() && !self.rest.contains(' ');
        if is_one { Ok(self.rest) } else { Err(self.misused()) }
    }

    fn misused(self) -> Refusal {
        Refusal::Usage(self.usage)
    }
}

pub(super) fn tell(arguments: Arguments) -> Parsed {
    match split_first_word(arguments.as_typed()) {
        (_, "") => Err(arguments.misused()),
        (to, text) => Ok(Command::Tell(player(to)?, text.into())),
    }
}

pub(super) fn rules(arguments: Arguments) -> Parsed {
    let kind = match arguments.rest {
        "" => arguments.prompt.game(),
        "lair" | "1" => Some(Kind::Lair),
        "quest" | "2" => Some(Kind::Quest),
        _ => None,
    };
    kind.map(Command::Rules).ok_or(arguments.misused())
}

pub(super) fn top(arguments: Arguments) -> Parsed {
    let words: Vec<_> = arguments.rest.split_whitespace().collect();
    let (which, league) = match &words[..] {
        [which @ .., "bots"] | ["bots", which @ ..] => (which, League::Bots),
        which => (which, League::People),
    };
    let of = match which {
        [] => TopOf::BothGames,
        ["lair"] => TopOf::Game(Kind::Lair),
        ["quest"] => TopOf::Game(Kind::Quest),
        ["daily"] => TopOf::Today,
        _ => return Err(arguments.misused()),
    };
    Ok(Command::Top { of, league })
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn walk_to_room(arguments: Arguments) -> Parsed {
    Ok(Command::Act(Action::Lair(lair::Action::Move(room(arguments)?))))
}

pub(super) fn cast_into_room(arguments: Arguments) -> Parsed {
    Ok(Command::Act(Action::Lair(lair::Action::Aim(room(arguments)?))))
}

pub(super) fn cast_at_dragon(arguments: Arguments) -> Parsed {
    arguments.lair(lair::Action::Cast).map_err(|_| Illegal::DragonHere.into())
}

fn room(arguments: Arguments) -> Result<Room, Refusal> {
    if !is_number(arguments.rest) {
        return Err(arguments.misused());
    }
    Ok(arguments.rest.parse().ok().and_then(Room::new).ok_or(Illegal::NoSuchExit)?)
}

pub(super) fn is_steps(line: &str) -> bool {
    !line.is_empty() && line.chars().all(|key| key == ' ' || direction(key).is_some())
}

pub(super) fn steps(arguments: Arguments) -> Parsed {
    let walk = |way| Action::Quest(quest::Action::Walk(way));
    let steps: Vec<_> = arguments.rest.chars().filter_map(direction).map(walk).collect();
    if steps.len() > MAX_STEPS {
        return Err(Refusal::RunTooLong { most: MAX_STEPS });
    }
    Ok(Command::Steps(steps))
}

fn direction(key: char) -> Option<Direction> {
    match key {
        'w' => Some(Direction::North),
        'a' => Some(Direction::West),
        's' => Some(Direction::South),
        'd' => Some(Direction::East),
        _ => None,
    }
}

fn player(word: &str) -> Result<Name, Refusal> {
    word.parse().map_err(|_| Refusal::UnknownPlayer)
}

fn split_first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
