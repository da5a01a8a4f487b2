//! A game's `events`, `state`, `actions` and `result`.

use std::slice;

use serde::{Serialize, Serializer};

use super::object::{Object, plain_fields};
use super::plain::{List, Plain};
use crate::game::lair::{self, Room, Spell};
use crate::game::quest::{self, Gift, Monster};
use crate::game::{Event, View};
use crate::model::{RecordStatus, Turn};
use crate::view::spelling;

/// The events of these turns, as one list.
pub(super) struct Events<'a>(pub &'a [Turn]);

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().flat_map(|turn| &turn.events).map(WireEvent::from))
    }
}

/// Most turns have no events, and those skip serde.
impl Plain for Events<'_> {
    fn write(self, out: &mut Vec<u8>) {
        match self.0 {
            [turn] if turn.events.is_empty() => out.extend_from_slice(b"[]"),
            // Writing to a vector cannot fail.
            _ => drop(serde_json::to_writer(out, &self)),
        }
    }
}

pub(super) fn state(state: &mut Object, view: &View) {
    match view {
        View::Lair(view) => plain_fields!(state, {
            "room": view.room.number(),
            "exits": List(view.exits.map(Room::number)),
            "draft": view.signs.draft,
            "wings": view.signs.wings,
            "smoke": view.signs.smoke,
            "dragon_here": view.dragon_here,
            "spells": view.spells,
        }),
        View::Quest(view @ quest::View { hero, .. }) => plain_fields!(state, {
            "x": hero.square.x,
            "y": hero.square.y,
            "health": hero.health,
            "potions": hero.potions,
            "kills": hero.kills,
            "weapon": if hero.sword { "sword" } else { "dagger" },
            "armor": hero.armor,
        })
        .field("map", view.map().each_ref().map(|row| str::from_utf8(row).unwrap_or_default()))
        .field("fight", view.fight.map(WireMonster::from)),
    };
    plain_fields!(state, { "turns": view.turns() });
}

#[derive(Serialize)]
struct WireMonster {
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
enum WireEvent {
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
    ranked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<WireDaily>,
}

#[derive(Serialize)]
struct WireDaily {
    day: String,
    number: u8,
    of: u8,
}

impl WireResult {
    pub fn of(turn: &Turn) -> Option<Self> {
        let ending = turn.ending.as_ref()?;
        let (id, rank) = match &ending.status {
            RecordStatus::NotRecorded => (None, None),
            RecordStatus::Recorded(recorded) => (Some(recorded.id), Some(recorded.rank)),
            RecordStatus::Past(id) => (Some(*id), None),
        };
        Some(Self {
            game: turn.view.kind().word(),
            outcome: ending.cause.outcome(),
            cause: ending.cause.word(),
            turns: turn.view.turns(),
            ranked: turn.mode.is_kept(),
            id,
            rank,
            daily: turn.mode.daily().map(|daily| WireDaily {
                day: daily.day.to_string(),
                number: daily.number,
                of: daily.of,
            }),
        })
    }
}

/// One turn of a replay.
#[derive(Serialize)]
pub(super) struct WireTurn<'a> {
    command: &'static str,
    events: Events<'a>,
}

impl<'a> WireTurn<'a> {
    pub fn of(turn: &'a Turn) -> Option<Self> {
        let command = spelling::typed(turn.occasion.action()?);
        Some(Self { command, events: Events(slice::from_ref(turn)) })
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

impl From<&lair::Note> for WireNote {
    fn from(&lair::Note { room, exits, signs }: &lair::Note) -> Self {
        let lair::Signs { draft, wings, smoke } = signs;
        Self { room: room.number(), exits: exits.map(Room::number), draft, wings, smoke }
    }
}
