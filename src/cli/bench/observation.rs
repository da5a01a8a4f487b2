//! What a client learns from a reply, in JSON or on a text screen.

use serde::Deserialize;

use super::client_error::ClientError;

/// The little that a load-test player needs from a reply to choose its next command.
pub enum Observation {
    /// The server asks for its join code.
    Code,
    Lobby {
        /// If a game has just ended, this says whether it was won.
        won: Option<bool>,
    },
    Lair {
        exits: [u8; 3],
    },
    Dragon,
    Quest {
        /// A text screen leaves out the map when the hero has not moved.
        positions: Option<Positions>,
        fight: Option<Fight>,
    },
}

/// The hero's health and potions, and the strength of the monster's attack.
pub struct Fight {
    pub health: u8,
    pub potions: u8,
    pub attack: u8,
}

/// Where the hero and a farmer are on the quest's map.
#[derive(Clone, Copy, Default)]
pub struct Positions {
    pub hero: Square,
    pub farmer: Option<Square>,
}

impl Positions {
    fn on(map: &[&str]) -> Option<Self> {
        Some(Self { hero: Square::of('H', map)?, farmer: Square::of('F', map) })
    }
}

/// A place on the quest's map, counted from the north-west.
#[derive(Clone, Copy, Default)]
pub struct Square {
    pub column: usize,
    pub row: usize,
}

impl Square {
    /// Finds the first square that shows this symbol.
    fn of(symbol: char, map: &[&str]) -> Option<Self> {
        for (row, line) in map.iter().enumerate() {
            if let Some(column) = line.find(symbol) {
                return Some(Self { column, row });
            }
        }
        None
    }
}

/// The fields of a JSON reply that the load tester reads.
#[derive(Deserialize)]
struct JsonReply<'a> {
    ok: Option<bool>,
    #[serde(default)]
    screen: &'a str,
    #[serde(default, borrow)]
    state: State<'a>,
    result: Option<Ending<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct State<'a> {
    exits: [u8; 3],
    dragon_here: bool,
    health: u8,
    potions: u8,
    #[serde(borrow)]
    map: [&'a str; 10],
    fight: Option<Monster>,
}

#[derive(Deserialize)]
struct Monster {
    attack: u8,
}

#[derive(Deserialize)]
struct Ending<'a> {
    outcome: &'a str,
    ranked: bool,
    id: Option<u64>,
}

pub fn of_json(bytes: &[u8]) -> Result<Observation, ClientError> {
    // The first reply comes after the lines of the greeting.
    let last = bytes.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let JsonReply { ok, screen, state, result } =
        serde_json::from_slice(last).map_err(|_| ClientError::BadReply)?;
    let State { exits, dragon_here, health, potions, map, fight } = state;
    let fight = fight.map(|Monster { attack }| Fight { health, potions, attack });
    Ok(match (ok, screen, result) {
        (None, ..) => return Err(ClientError::Closed),
        (_, "code", _) => Observation::Code,
        (Some(false), ..) | (_, "password", _) => return Err(ClientError::Refused),
        (_, _, Some(Ending { ranked: true, id: None, .. })) => {
            return Err(ClientError::NotRecorded);
        }
        (_, "name" | "lobby", result) => {
            Observation::Lobby { won: result.map(|ending| ending.outcome == "won") }
        }
        (_, "lair", _) if dragon_here => Observation::Dragon,
        (_, "lair", _) => Observation::Lair { exits },
        (_, "quest", _) => Observation::Quest { positions: Positions::on(&map), fight },
        _ => return Err(ClientError::BadReply),
    })
}

// A text screen is known by the prompt that ends it.
const CODE: &str = "Code: ";
const NAME: &str = "Name: ";
const LOBBY: &str = "lobby> ";
const LAIR: &str = "lair> ";
const DRAGON: &str = "hide> ";
const QUEST: &str = "to use a potion: ";
const FIGHT: &str = "to use a potion): ";

pub fn ends_in_prompt(bytes: &[u8]) -> bool {
    let prompts = [LOBBY, LAIR, DRAGON, QUEST, FIGHT, NAME, CODE];
    prompts.iter().any(|prompt| bytes.ends_with(prompt.as_bytes()))
}

pub fn of_screen(bytes: &[u8]) -> Result<Observation, ClientError> {
    str::from_utf8(bytes).ok().and_then(read_screen).ok_or(ClientError::BadReply)
}

fn read_screen(text: &str) -> Option<Observation> {
    let numbers_after = |label| {
        let rest = text.rsplit_once(label).map_or("", |(_, rest)| rest);
        rest.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
    };
    let is_row = |line: &&str| line.len() == 10 && !line.contains(' ');
    let positions = || Positions::on(&text.lines().filter(is_row).collect::<Vec<_>>());
    let observation = if text.ends_with(QUEST) {
        Observation::Quest { positions: positions(), fight: None }
    } else if text.ends_with(FIGHT) {
        let fight = Fight {
            health: numbers_after("Health: ").next()?,
            potions: numbers_after("Potions: ").next()?,
            attack: numbers_after("attack level ").next()?,
        };
        Observation::Quest { positions: positions(), fight: Some(fight) }
    } else if text.ends_with(LAIR) {
        let mut rooms = numbers_after("Tunnels lead to ");
        Observation::Lair { exits: [rooms.next()?, rooms.next()?, rooms.next()?] }
    } else if text.ends_with(CODE) {
        Observation::Code
    } else if text.ends_with(DRAGON) {
        Observation::Dragon
    } else if text.contains("You won the ") {
        Observation::Lobby { won: Some(true) }
    } else if text.contains("You lost the ") {
        Observation::Lobby { won: Some(false) }
    } else {
        Observation::Lobby { won: None }
    };
    Some(observation)
}
