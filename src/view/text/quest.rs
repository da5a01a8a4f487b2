//! Puts the hero quest into words.

use super::{Count, listed};
use crate::game::quest::{
    Event, FULL_HEALTH, Gift, Hero, LOW_HEALTH, MONSTERS, Mark, Monster, POTIONS, Square, View,
};
use crate::view::page::{Medium, Page, Tone};

pub fn opening(page: &mut impl Page) {
    page.line(
        Tone::Story,
        "Hero wakes in a ditch with a dagger, no memory and wax on his shoulders.",
    );
    page.line(Tone::Plain, "To win, slay six monsters and find two potions, armor and a sword.");
    match page.medium() {
        Medium::Lines => {
            page.hint("Type `x` to explore until something happens.");
            page.hint(
                "Or move with `w` (north), `a` (west), `s` (south), `d` (east), as in `wwdd`.",
            );
            page.hint("Things show once Hero (H) is beside them. Also: `rules` and `help`.");
        }
        Medium::FullScreen => {
            page.line(
                Tone::Plain,
                "Press x to explore. An arrow, or w, a, s or d, takes one step.",
            );
            page.line(Tone::Plain, "Things show once Hero (H) is beside them.");
        }
        Medium::Browser => page.line(
            Tone::Plain,
            "Press Explore, or tap a square. Things show once Hero is beside them.",
        ),
    }
    page.also_in_scene(|page| {
        page.line(Tone::Title, "** Hero & Monsters **");
        page.line(Tone::Faint, "* The map has been generated *");
        page.line(Tone::Faint, "* The enemies have been placed *");
        page.line(Tone::Faint, "* The items have been placed *");
    });
}

/// Words one event of a turn. `view` shows the game after that turn.
pub fn event(page: &mut impl Page, event: Event, view: &View) {
    match event {
        Event::PotionFound => page.line(Tone::Good, "Hero finds a potion!"),
        Event::Drank => {
            page.line(Tone::Good, "Hero drinks a potion! Hero's energy goes up to 100/100");
        }
        Event::Farmer { holds, first_meeting, kills_missing } => {
            farmer(page, holds, first_meeting, kills_missing);
        }
        Event::MonsterMet(_) => {
            page.line(Tone::Danger, "Hero encounters a monster! The monster engages!");
        }
        Event::HeroAttacks { damage } => {
            page.line(Tone::Plain, format_args!("Hero attacks and deals out {damage} damage!"));
        }
        Event::MonsterAttacks { health_left: health, .. } => page.line(
            if health <= LOW_HEALTH { Tone::Danger } else { Tone::Warning },
            format_args!("The monster attacks! Hero's energy goes down to {health}/100"),
        ),
        Event::MonsterSlain => {
            page.line(Tone::Good, "Hero slays the monster!");
            if let Some(gift) = view.gift_just_earned {
                let gift = gift_word(gift);
                page.line(
                    Tone::Good,
                    format_args!("Hero has earned the {gift}. Go back to the farmer."),
                );
            }
        }
        Event::Run { escaped: true } => page.line(Tone::Good, "Hero tries to run! Hero gets away!"),
        Event::Run { escaped: false } => {
            page.line(Tone::Warning, "Hero tries to run! The monster is too fast!");
        }
    }
}

fn farmer(page: &mut impl Page, holds: Gift, first_meeting: bool, kills_missing: u8) {
    let thing = gift_word(holds);
    let (sight, story, gift) = match holds {
        Gift::Armor => (
            "A frightened farmer peers from a hayrick.",
            "\"They took my sheep, and my family has fled. All I have left is the bronze armor \
             that I buried, and only a true hero shall wear it.\"",
            "The farmer digs up his bronze armor. Hero puts it on: blows do a third less.",
        ),
        Gift::Sword => (
            "A frightened farmer crawls from under a cart.",
            "\"They burned my barn and scattered my kin. I saved nothing but my father's broad \
             sword, and only a true hero shall swing it.\"",
            "The farmer unwraps his broad sword. Hero drops the dagger: 20-50 damage!",
        ),
    };
    if first_meeting {
        page.line(Tone::Story, format_args!("{sight} {story}"));
    }
    if kills_missing == 0 {
        page.line(Tone::Good, gift);
    } else {
        let monsters = Count(kills_missing, "more monster");
        page.line(
            Tone::Warning,
            format_args!("\"Slay {monsters} and come back for the {thing}.\""),
        );
    }
}

fn gift_word(gift: Gift) -> &'static str {
    match gift {
        Gift::Armor => "armor",
        Gift::Sword => "sword",
    }
}

/// Says where `explore` or `travel` has brought the hero.
pub fn walked(page: &mut impl Page, from: &View, to: &View, steps: usize) {
    let steps = Count(steps, "step");
    let end = match offset(from.hero.square, to.hero.square) {
        Some(way) => format!("{way} of where he began"),
        None => "where he began".into(),
    };
    page.line(Tone::Plain, format_args!("Hero takes {steps}, and ends {end}."));
}

pub fn status(page: &mut impl Page, view: &View) {
    if view.fight.is_none() && view.hero.kills == MONSTERS {
        still_missing(page, view);
    }
    page.also_in_scene(|page| figures(page, view));
}

fn figures(page: &mut impl Page, view: &View) {
    let Hero { health, potions, kills, sword, armor, .. } = view.hero;
    if let Some(monster @ Monster { health, attack, speed }) = view.fight {
        let odds = 25 * monster.escapes_in_four();
        page.push(Tone::Danger, "Monster:");
        page.line(
            Tone::Plain,
            format_args!(
                " health {health}, attack level {attack}, speed {speed} ({odds}% chance to run)"
            ),
        );
    }
    let is_low = health <= LOW_HEALTH;
    let tone = if is_low { Tone::Danger } else { Tone::Plain };
    let low = if is_low { " (low)" } else { "" };
    page.push(tone, format_args!("Health: {health}/{FULL_HEALTH}{low}"));
    let weapon = if sword { "broad sword" } else { "dagger" };
    let armor = if armor { "bronze" } else { "none" };
    page.line(
        Tone::Plain,
        format_args!("  Weapon: {weapon}  Armor: {armor}  Slain: {kills}/{MONSTERS}"),
    );
    page.line(Tone::Plain, format_args!("Potions: {potions}"));
}

fn still_missing(page: &mut impl Page, view: &View) {
    let potions = POTIONS - view.potions_found();
    let mut missing = Vec::new();
    if potions > 0 {
        missing.push(Count(potions, "potion").to_string());
    }
    if !view.hero.armor {
        missing.push("the bronze armor".into());
    }
    if !view.hero.sword {
        missing.push("the broad sword".into());
    }
    let missing = listed(&missing);
    page.line(Tone::Warning, format_args!("Every monster is slain. Still missing: {missing}."));
}

pub fn searched(page: &mut impl Page, view: &View) {
    page.blank();
    page.map(view.marked(view.searched_map()), view);
    let count = 100 - view.unsearched().count();
    page.line(
        Tone::Plain,
        format_args!("Searched: {count} of 100 squares. Those marked # are not."),
    );
    status(page, view);
}

pub fn describe(page: &mut impl Page, view: &View) {
    for sentence in map_in_words(view) {
        page.line(Tone::Plain, sentence);
    }
    let hero = view.hero.square;
    let nearest = view.unsearched().min_by_key(|square| square.distance(hero));
    match nearest.and_then(|square| offset(hero, square)) {
        Some(way) => page.line(Tone::Plain, format_args!("The nearest unsearched square: {way}.")),
        None => page.line(Tone::Plain, "Every square is searched."),
    }
    status(page, view);
}

pub fn whereabouts(view: &View) -> String {
    match offset(Square::START, view.hero.square) {
        Some(offset) => format!("Hero is {offset} of the south-west corner of a 10 by 10 map."),
        None => "Hero is in the south-west corner of a 10 by 10 map.".into(),
    }
}

pub fn map_in_words(view: &View) -> Vec<String> {
    let mut sentences = vec![whereabouts(view)];
    sentences.extend(view.marks().map(|mark| thing_in_words(mark, view)));
    if view.marks().next().is_none() {
        sentences.push("He has met nothing yet.".into());
    }
    sentences
}

/// Words the map for each step, without the things that the hero is done with.
pub fn map_in_short(view: &View) -> Vec<String> {
    let waiting = view.marks().filter(|(_, mark)| matches!(mark, Mark::Farmer | Mark::Monster));
    let mut sentences = vec![whereabouts(view)];
    sentences.extend(waiting.map(|mark| thing_in_words(mark, view)));
    sentences
}

fn thing_in_words((square, mark): (Square, Mark), view: &View) -> String {
    let thing = match mark {
        Mark::Potion | Mark::TakenPotion => "A potion, already picked up",
        Mark::Farmer => "A farmer who still has his gift",
        Mark::ThankfulFarmer => "A farmer who has given his gift",
        Mark::Monster => "A living monster",
        Mark::SlainMonster => "A slain monster",
    };
    let place = offset(view.hero.square, square).unwrap_or_else(|| "on this square".into());
    format!("{thing}: {place}.")
}

/// Says where `to` lies from `from`, as in "2 north and 1 west". Returns `None` for the same
/// square.
fn offset(from: Square, to: Square) -> Option<String> {
    if from == to {
        return None;
    }
    let mut legs = Vec::new();
    if from.y != to.y {
        let way = if to.y > from.y { "north" } else { "south" };
        legs.push(format!("{} {way}", from.y.abs_diff(to.y)));
    }
    if from.x != to.x {
        let way = if to.x > from.x { "east" } else { "west" };
        legs.push(format!("{} {way}", from.x.abs_diff(to.x)));
    }
    Some(listed(&legs))
}
