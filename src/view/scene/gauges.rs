//! Makes the figures beside the picture. A game has the same gauges on every turn, so none moves.

use serde::Serialize;

use super::DrawnGame;
use crate::game::lair::{self, SPELLS};
use crate::game::quest::{self, FULL_HEALTH, LOW_HEALTH, MAX_MONSTER_HEALTH, MONSTERS};
use crate::game::{Cause, View};
use crate::view::page::Tone;
use crate::view::text;

/// A gauge is one labelled figure of a scene, such as health. The page and the full screen draw it.
#[derive(Clone, PartialEq, Serialize)]
pub struct Gauge {
    pub label: &'static str,
    pub text: String,
    /// Holds the bar's value and its maximum.
    pub bar: Option<[u8; 2]>,
    pub tone: Tone,
}

impl Gauge {
    fn new(label: &'static str, text: impl ToString) -> Self {
        Self { label, text: text.to_string(), bar: None, tone: Tone::Plain }
    }

    fn with_bar(self, value: u8, of: u8, tone: Tone) -> Self {
        Self { bar: Some([value, of]), tone, ..self }
    }

    fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    fn toned_if(self, applies: bool, tone: Tone) -> Self {
        if applies { self.toned(tone) } else { self }
    }
}

pub(super) fn of(game: &DrawnGame) -> Vec<Gauge> {
    let mut gauges = match &game.view {
        View::Lair(view) => of_lair(view, game.ending.as_ref().map(|ending| ending.cause)),
        View::Quest(view) => of_quest(view),
    };
    gauges.push(Gauge::new("Turn", game.view.turns()));
    gauges
}

fn of_lair(view: &lair::View, ending: Option<Cause>) -> Vec<Gauge> {
    let signs = text::sign_words(view.signs);
    let here = match ending {
        Some(Cause::Gold) => Gauge::new("Here", "the gold").toned(Tone::Good),
        Some(Cause::Pit) => Gauge::new("Here", "a pit").toned(Tone::Danger),
        _ if view.dragon_here => {
            let words = [&["the dragon"], &signs[..]].concat().join(", ");
            Gauge::new("Here", words).toned(Tone::Danger)
        }
        _ if signs.is_empty() => Gauge::new("Here", "no sign"),
        _ => Gauge::new("Here", signs.join(", ")).toned(Tone::Warning),
    };
    let explored = view.chart.notes().count();
    vec![
        Gauge::new("Room", view.room),
        Gauge::new("Spells", view.spells).with_bar(view.spells, SPELLS, Tone::Chat),
        Gauge::new("Explored", format!("{explored}/{}", view.chart.corners.len())),
        here,
    ]
}

fn of_quest(view: &quest::View) -> Vec<Gauge> {
    let quest::Hero { health, potions, kills, sword, armor, .. } = view.hero;
    let is_low = health <= LOW_HEALTH;
    let health_note = if is_low && health > 0 { " (low)" } else { "" };
    let health_tone = if is_low { Tone::Danger } else { Tone::Good };
    let dash = || "-".to_string();
    let monster_health = view.fight.map_or(0, |foe| foe.health);
    let monster = view.fight.map_or_else(dash, |foe| foe.health.to_string());
    let attack = view.fight.map_or_else(dash, |foe| foe.attack.to_string());
    let escape = view.fight.map_or_else(dash, |foe| format!("{}%", 25 * foe.escapes_in_four()));
    vec![
        Gauge::new("Health", format!("{health}{health_note}")).with_bar(
            health,
            FULL_HEALTH,
            health_tone,
        ),
        Gauge::new("Monster", monster).with_bar(monster_health, MAX_MONSTER_HEALTH, Tone::Danger),
        Gauge::new("Its attack", attack).toned_if(view.next_blow_could_kill(), Tone::Danger),
        Gauge::new("Escape", escape),
        Gauge::new("Slain", format!("{kills}/{MONSTERS}")).toned_if(kills == MONSTERS, Tone::Good),
        Gauge::new("Potions", potions).toned_if(potions > 0, Tone::Good),
        Gauge::new("Weapon", if sword { "sword" } else { "dagger" }).toned_if(sword, Tone::Good),
        Gauge::new("Armor", if armor { "bronze" } else { "none" }).toned_if(armor, Tone::Good),
    ]
}
