//! Defines a game's `events`, `state` and `result` fields.

use serde::Serialize;

use crate::game::lair::{self, Room, Spell};
use crate::game::quest::{self, Gift, Monster};
use crate::game::{Event, View};
use crate::model::play::{Ending, Mode, RecordStatus, Turn};
use crate::model::series::{SeriesGame, SeriesId};
use crate::view::spelling::typed;
use crate::view::text;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum WireState {
    Lair {
        room: u8,
        exits: [u8; 3],
        draft: bool,
        wings: bool,
        smoke: bool,
        dragon_here: bool,
        spells: u8,
        turns: u16,
    },
    Quest {
        x: u8,
        y: u8,
        health: u8,
        potions: u8,
        kills: u8,
        weapon: &'static str,
        armor: bool,
        map: [MapRow; 10],
        fight: Option<WireMonster>,
        turns: u16,
    },
}

impl From<&View> for WireState {
    fn from(view: &View) -> Self {
        match *view {
            View::Lair(lair::View { room, exits, signs, dragon_here, spells, turns, .. }) => {
                let room = room.number();
                let exits = exits.map(Room::number);
                let lair::Signs { draft, wings, smoke } = signs;
                Self::Lair { room, exits, draft, wings, smoke, dragon_here, spells, turns }
            }
            View::Quest(view @ quest::View { hero, fight, turns, .. }) => Self::Quest {
                x: hero.square.x,
                y: hero.square.y,
                health: hero.health,
                potions: hero.potions,
                kills: hero.kills,
                weapon: if hero.sword { "sword" } else { "dagger" },
                armor: hero.armor,
                map: view.map().map(MapRow),
                fight: fight.map(WireMonster::from),
                turns,
            },
        }
    }
}

/// Serializes a row of ten ASCII symbols as a string.
pub(super) struct MapRow(pub [u8; 10]);

impl Serialize for MapRow {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(&self.0).unwrap_or_default())
    }
}

#[derive(Serialize)]
pub(super) struct WireMonster {
    health: u8,
    attack: u8,
    speed: u8,
}

impl From<Monster> for WireMonster {
    fn from(Monster { health, attack, speed }: Monster) -> Self {
        Self { health, attack, speed }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum WireEvent {
    Bats { to: u8 },
    DragonMet,
    Ran { to: u8 },
    Hid { found: bool },
    Spell { result: &'static str },
    PotionFound,
    Drank,
    Farmer { holds: &'static str, gave: bool, kills_missing: u8 },
    MonsterMet(WireMonster),
    HeroAttacks { damage: u8 },
    MonsterAttacks { damage: u8 },
    MonsterSlain,
    Run { escaped: bool },
}

impl WireEvent {
    pub fn all_of(turn: &Turn) -> impl Iterator<Item = Self> {
        turn.events.iter().map(Self::from)
    }
}

impl From<&Event> for WireEvent {
    fn from(event: &Event) -> Self {
        match *event {
            Event::Lair(event) => match event {
                lair::Event::Bats { to } => Self::Bats { to: to.number() },
                lair::Event::DragonMet => Self::DragonMet,
                lair::Event::Ran { to } => Self::Ran { to: to.number() },
                lair::Event::Hid { found } => Self::Hid { found },
                lair::Event::Spell(Spell::Hit) => Self::Spell { result: "hit" },
                lair::Event::Spell(Spell::Missed) => Self::Spell { result: "missed" },
                lair::Event::Spell(Spell::Wasted) => Self::Spell { result: "wasted" },
            },
            Event::Quest(event) => match event {
                quest::Event::PotionFound => Self::PotionFound,
                quest::Event::Drank => Self::Drank,
                quest::Event::Farmer { holds, kills_missing, .. } => Self::Farmer {
                    holds: if holds == Gift::Armor { "armor" } else { "sword" },
                    gave: kills_missing == 0,
                    kills_missing,
                },
                quest::Event::MonsterMet(monster) => Self::MonsterMet(monster.into()),
                quest::Event::HeroAttacks { damage } => Self::HeroAttacks { damage },
                quest::Event::MonsterAttacks { damage, .. } => Self::MonsterAttacks { damage },
                quest::Event::MonsterSlain => Self::MonsterSlain,
                quest::Event::Run { escaped } => Self::Run { escaped },
            },
        }
    }
}

#[derive(Serialize)]
pub(super) struct WireResult {
    game: &'static str,
    outcome: &'static str,
    cause: &'static str,
    turns: u16,
    /// The seed is a string, since some languages cannot hold every 64-bit number.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    mode: &'static str,
    ranked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pending: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<WireDaily>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<WireLayout>,
}

#[derive(Serialize)]
struct WireLayout {
    gold: u8,
    pits: [u8; 2],
    bats: [u8; 2],
    dragon: Option<u8>,
}

#[derive(Serialize)]
struct WireDaily {
    day: String,
    number: u16,
    of: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<String>,
}

impl WireResult {
    pub fn of(turn: &Turn) -> Option<Self> {
        let ending = turn.ending.as_ref()?;
        let id =
            if let RecordStatus::Past(id) = ending.status { Some(id) } else { ending.status.id() };
        Some(Self {
            game: turn.view.kind().word(),
            outcome: ending.cause.outcome(),
            cause: ending.cause.word(),
            turns: turn.view.turns(),
            ranked: turn.mode.is_kept(),
            mode: turn.mode.word(),
            seed: if let Mode::Practice(seed) = turn.mode { Some(seed.to_string()) } else { None },
            id,
            rank: ending.status.rank(),
            pending: matches!(ending.status, RecordStatus::Pending),
            daily: WireDaily::of(turn.mode, ending),
            layout: ending.secrets.map(WireLayout::from),
        })
    }
}

impl WireDaily {
    fn of(mode: Mode, ending: &Ending) -> Option<Self> {
        let SeriesGame { series, number, of } = mode.series_game()?;
        let SeriesId::Daily(day) = series else { return None };
        let card = ending.daily_card.as_ref().map(text::daily_card);
        Some(Self { day: day.to_string(), number, of, card })
    }
}

impl From<lair::Secrets> for WireLayout {
    fn from(lair::Secrets { gold, pits, bats, dragon, .. }: lair::Secrets) -> Self {
        Self {
            gold: gold.number(),
            pits: pits.map(Room::number),
            bats: bats.map(Room::number),
            dragon: dragon.map(Room::number),
        }
    }
}

/// Describes one turn of a replay.
#[derive(Serialize)]
pub(super) struct WireTurn {
    command: &'static str,
    events: Vec<WireEvent>,
}

impl WireTurn {
    pub fn of(turn: &Turn) -> Option<Self> {
        let command = typed(turn.occasion.action()?);
        Some(Self { command, events: WireEvent::all_of(turn).collect() })
    }
}

#[derive(Serialize)]
pub(super) struct WireNote {
    room: u8,
    exits: [u8; 3],
    draft: bool,
    wings: bool,
    smoke: bool,
}

impl From<lair::Note> for WireNote {
    fn from(lair::Note { room, exits, signs, .. }: lair::Note) -> Self {
        let lair::Signs { draft, wings, smoke } = signs;
        Self { room: room.number(), exits: exits.map(Room::number), draft, wings, smoke }
    }
}
