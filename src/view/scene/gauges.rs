//! Makes the figures beside the picture. A game has the same gauges on every turn, so none moves.

use serde::Serialize;

use super::DrawnGame;
use crate::game::lair::{self, SPELLS};
use crate::game::quest::{self, FULL_HEALTH, LOW_HEALTH, MAX_MONSTER_HEALTH, MONSTERS};
use crate::game::{Cause, View};
use crate::view::page::Tone;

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

    fn toned_if(self, applies: bool, tone: Tone) -> Self {
        if applies { Self { tone, ..self } } else { self }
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
    let lair::Signs { draft, wings, smoke } = view.signs;
    let signs = [(draft, "draft"), (wings, "wings"), (smoke, "smoke")];
    let signs: Vec<_> = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).collect();
    let here = match ending {
        Some(Cause::Gold) => Gauge::new("Here", "the gold").toned_if(true, Tone::Good),
        Some(Cause::Pit) => Gauge::new("Here", "a pit").toned_if(true, Tone::Danger),
        _ if view.dragon_here => {
            let words = [&["the dragon"], &signs[..]].concat().join(", ");
            Gauge::new("Here", words).toned_if(true, Tone::Danger)
        }
        _ if signs.is_empty() => Gauge::new("Here", "no sign"),
        _ => Gauge::new("Here", signs.join(", ")).toned_if(true, Tone::Warning),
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
    let (monster, attack, escape) = match view.fight {
        Some(foe) => {
            (foe.health, foe.attack.to_string(), format!("{}%", 25 * foe.escapes_in_four()))
        }
        None => (0, "-".into(), "-".into()),
    };
    vec![
        Gauge::new(
            "Health",
            format!("{health}{}", if is_low && health > 0 { " (low)" } else { "" }),
        )
        .with_bar(health, FULL_HEALTH, if is_low { Tone::Danger } else { Tone::Good }),
        Gauge::new("Monster", view.fight.map_or("-".into(), |_| monster.to_string())).with_bar(
            monster,
            MAX_MONSTER_HEALTH,
            Tone::Danger,
        ),
        Gauge::new("Its attack", attack).toned_if(view.next_blow_could_kill(), Tone::Danger),
        Gauge::new("Escape", escape),
        Gauge::new("Slain", format!("{kills}/{MONSTERS}")).toned_if(kills == MONSTERS, Tone::Good),
        Gauge::new("Potions", potions).toned_if(potions > 0, Tone::Good),
        Gauge::new("Weapon", if sword { "sword" } else { "dagger" }).toned_if(sword, Tone::Good),
        Gauge::new("Armor", if armor { "bronze" } else { "none" }).toned_if(armor, Tone::Good),
    ]
}
