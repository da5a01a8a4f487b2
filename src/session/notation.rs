//! How a player's words spell the games' commands.

use crate::game::lair::Room;
use crate::game::quest::Direction;
use crate::game::{Action, Illegal, View, lair, quest};
use crate::model::Refusal;

/// The most steps that one line may take in the quest.
const MAX_RUN: usize = 20;

/// One command, or a run of steps.
#[derive(Debug, PartialEq)]
pub(super) struct Moves {
    pub first: Action,
    pub rest: Vec<Action>,
}

/// Returns `None` for words that are no move in this game.
pub(super) fn read(words: &[&str], view: &View) -> Result<Option<Moves>, Refusal> {
    let single = |first| Moves { first, rest: Vec::new() };
    match view {
        View::Lair(view) => Ok(in_lair(words, view)?.map(Action::Lair).map(single)),
        View::Quest(view) => match in_quest(words, view) {
            Some(command) => Ok(Some(single(Action::Quest(command)))),
            None => run_of_steps(words),
        },
    }
}

fn in_lair(words: &[&str], view: &lair::View) -> Result<Option<lair::Action>, Refusal> {
    use lair::Action::{Aim, Cast, Hide, Move, Run};
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let room = |word: &str| {
        let why = if view.dragon_here { Illegal::DragonHere } else { Illegal::NoSuchExit };
        word.parse().ok().and_then(Room::new).ok_or(why)
    };
    Ok(Some(match words {
        ["run" | "r"] => Run,
        ["hide" | "h"] => Hide,
        ["cast" | "c" | "shoot"] if view.dragon_here => Cast,
        ["cast" | "c" | "shoot", to] if is_number(to) => Aim(room(to)?),
        ["move" | "m" | "go", to] | [to] if is_number(to) => Move(room(to)?),
        ["cast" | "c" | "shoot" | "move" | "m" | "go", ..] if view.dragon_here => {
            return Err(Illegal::DragonHere.into());
        }
        ["cast" | "c" | "shoot", ..] => return Err(Refusal::Usage("cast ROOM")),
        ["move" | "m" | "go", ..] => return Err(Refusal::Usage("move ROOM")),
        _ => return Ok(None),
    }))
}

fn in_quest(words: &[&str], view: &quest::View) -> Option<quest::Action> {
    use quest::Action::{Attack, Drink, Run, Walk};
    Some(match words {
        ["a"] if view.fight.is_some() => Attack,
        ["attack"] => Attack,
        ["r" | "run"] => Run,
        ["p" | "potion" | "drink"] => Drink,
        ["north"] | ["go", "north"] => Walk(Direction::North),
        ["east"] | ["go", "east"] => Walk(Direction::East),
        ["south"] | ["go", "south"] => Walk(Direction::South),
        ["west"] | ["go", "west"] => Walk(Direction::West),
        _ => return None,
    })
}

fn run_of_steps(words: &[&str]) -> Result<Option<Moves>, Refusal> {
    let letters = || words.iter().flat_map(|word| word.bytes());
    if !letters().all(|letter| step(letter).is_some()) {
        return Ok(None);
    }
    if letters().count() > MAX_RUN {
        return Err(Refusal::RunTooLong { most: MAX_RUN });
    }
    let mut steps = letters().filter_map(step);
    Ok(steps.next().map(|first| Moves { first, rest: steps.collect() }))
}

fn step(letter: u8) -> Option<Action> {
    Some(Action::Quest(quest::Action::Walk(match letter {
        b'w' => Direction::North,
        b'a' => Direction::West,
        b's' => Direction::South,
        b'd' => Direction::East,
        _ => return None,
    })))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Kind, Seed};

    fn spelled(kind: Kind, line: &str) -> Result<Option<Moves>, Refusal> {
        let words: Vec<_> = line.split(' ').collect();
        read(&words, &Game::new(kind, Seed::practice(1)).view())
    }

    #[test]
    fn a_lair_move_has_several_spellings() {
        let seven = Room::new(7).unwrap();
        let first = |line| spelled(Kind::Lair, line).unwrap().unwrap().first;
        for line in ["move 7", "m 7", "go 7", "7"] {
            assert_eq!(first(line), Action::Lair(lair::Action::Move(seven)));
        }
        for line in ["cast 7", "shoot 7"] {
            assert_eq!(first(line), Action::Lair(lair::Action::Aim(seven)));
        }
        for line in ["0", "21", "move 99999999999999999999"] {
            assert_eq!(spelled(Kind::Lair, line), Err(Illegal::NoSuchExit.into()));
        }
        assert_eq!(spelled(Kind::Lair, "cast"), Err(Refusal::Usage("cast ROOM")));
    }

    #[test]
    fn w_is_north_s_south_d_east_and_a_west() {
        for (letter, word) in [("w", "north"), ("s", "south"), ("d", "east"), ("a", "west")] {
            assert!(spelled(Kind::Quest, word).unwrap().is_some());
            assert_eq!(spelled(Kind::Quest, letter), spelled(Kind::Quest, word));
        }
    }

    #[test]
    fn a_run_has_at_most_twenty_steps() {
        assert_eq!(spelled(Kind::Quest, &"wd".repeat(10)).unwrap().unwrap().rest.len(), 19);
        assert_eq!(
            spelled(Kind::Quest, &"w".repeat(21)),
            Err(Refusal::RunTooLong { most: MAX_RUN })
        );
        assert_eq!(spelled(Kind::Quest, "wwx"), Ok(None));
    }
}
