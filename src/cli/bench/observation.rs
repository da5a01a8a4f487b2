//! What a client learns from a reply, in JSON or on a text screen.

use serde::Deserialize;

use super::client::ClientError;

/// The little that a load-test player needs from a reply to choose its next command.
pub enum Observation {
    /// The server asks for its join code.
    Code,
    /// The client is in the lobby. If a game has just ended, this says whether it was won.
    Lobby(Option<bool>),
    Lair {
        exits: [u8; 3],
    },
    Dragon,
    /// A text screen leaves out the map when the hero has not moved.
    Quest(Option<Positions>, Option<Fight>),
}

pub struct Fight {
    pub health: u8,
    pub potions: u8,
    pub attack: u8,
}

/// Where the hero and a farmer are, each as a column and a row counted from the north-west.
#[derive(Clone, Copy, Default)]
pub struct Positions {
    pub hero: (usize, usize),
    pub farmer: Option<(usize, usize)>,
}

impl Positions {
    fn on(map: &[&str]) -> Option<Self> {
        let find = |symbol| map.iter().zip(0..).find_map(|(row, y)| Some((row.find(symbol)?, y)));
        Some(Self { hero: find('H')?, farmer: find('F') })
    }
}

#[derive(Deserialize)]
struct Reply<'a> {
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
    let Reply { ok, screen, state, result } =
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
        (_, "name" | "lobby", result) => Observation::Lobby(result.map(|it| it.outcome == "won")),
        (_, "lair", _) if dragon_here => Observation::Dragon,
        (_, "lair", _) => Observation::Lair { exits },
        (_, "quest", _) => Observation::Quest(Positions::on(&map), fight),
        _ => return Err(ClientError::BadReply),
    })
}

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
    Some(if text.ends_with(QUEST) {
        Observation::Quest(positions(), None)
    } else if text.ends_with(FIGHT) {
        let [health, potions, attack] =
            ["Health: ", "Potions: ", "attack level "].map(|label| numbers_after(label).next());
        Observation::Quest(
            positions(),
            Some(Fight { health: health?, potions: potions?, attack: attack? }),
        )
    } else if text.ends_with(LAIR) {
        let mut rooms = numbers_after("Tunnels lead to ");
        Observation::Lair { exits: [rooms.next()?, rooms.next()?, rooms.next()?] }
    } else if text.ends_with(CODE) {
        Observation::Code
    } else if text.ends_with(DRAGON) {
        Observation::Dragon
    } else {
        let won = text.contains("You won the ");
        Observation::Lobby((won || text.contains("You lost the ")).then_some(won))
    })
}
