//! Tests each rule of the quest in a position set up for it.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::Direction::{East, North, South, West};
use super::*;
use crate::game::tests::{assert_rate, played, seeded, seeds};
use crate::game::{self, Kind, Rules};

const SEED: Seed = Seed([1; 32]);
const POTION: usize = 0;
const ARMOR_FARMER: usize = 2;
const SWORD_FARMER: usize = 3;
const MONSTER: usize = 4;

/// Makes a quest with the hero at (4, 3), the given things at the given squares, and the rest along
/// the north edge.
fn staged(seed: Seed, placed: &[(usize, u8, u8)]) -> Quest {
    let mut quest = Quest::new(seed);
    quest.hero.square = Square { x: 4, y: 3 };
    for (x, thing) in (0..).zip(&mut quest.things) {
        thing.square = Square { x, y: 9 };
    }
    for &(index, x, y) in placed {
        quest.things[index].square = Square { x, y };
    }
    quest
}

fn fighting(seed: Seed, health: u8, attack: u8, speed: u8) -> Quest {
    let mut quest = staged(seed, &[(MONSTER, 4, 5)]);
    quest.things[MONSTER].nature = Nature::Monster(Monster { health, attack, speed });
    walk(&mut quest, North);
    quest
}

fn turn(quest: &mut Quest, action: Action) -> Vec<Event> {
    let mut events = Vec::new();
    quest.play(action, &mut events).unwrap();
    let unwrap = |event| match event {
        game::Event::Quest(event) => event,
        game::Event::Lair(_) => unreachable!(),
    };
    events.into_iter().map(unwrap).collect()
}

fn walk(quest: &mut Quest, direction: Direction) -> Vec<Event> {
    turn(quest, Action::Walk(direction))
}

fn refusal(quest: &mut Quest, action: Action) -> Illegal {
    quest.play(action, &mut Vec::new()).unwrap_err()
}

fn symbol(quest: &Quest, x: usize, y: usize) -> char {
    char::from(quest.view(0).map()[9 - y][x])
}

fn monster(quest: &Quest, index: usize) -> Monster {
    let Nature::Monster(monster) = quest.things[index].nature else { panic!("not a monster") };
    monster
}

#[track_caller]
fn assert_spread(expected: std::ops::RangeInclusive<u8>, draw: impl Fn(Seed) -> u8) {
    assert_eq!(seeds(1000).map(draw).collect::<BTreeSet<_>>(), expected.collect());
}

#[test]
fn two_potions_six_monsters_and_two_farmers_never_overlap() {
    for things in seeds(300).map(|seed| Quest::new(seed).things) {
        let count = |is: fn(Nature) -> bool| things.iter().filter(|thing| is(thing.nature)).count();
        assert_eq!(count(|nature| nature == Nature::Potion), 2);
        assert_eq!(count(|nature| matches!(nature, Nature::Monster(_))), 6);
        assert_eq!(count(|nature| nature == Nature::Farmer(Gift::Armor)), 1);
        assert_eq!(count(|nature| nature == Nature::Farmer(Gift::Sword)), 1);
        let squares: BTreeSet<_> = things.iter().map(|t| (t.square.x, t.square.y)).collect();
        assert_eq!(squares.len(), 10);
    }
}

#[test]
fn things_land_anywhere_but_on_or_beside_the_start() {
    let squares = seeds(500).flat_map(|seed| Quest::new(seed).things.map(|thing| thing.square));
    let used: BTreeSet<_> = squares.map(|square| (square.x, square.y)).collect();
    assert_eq!(used.len(), 97);
    assert!([(0, 0), (0, 1), (1, 0)].iter().all(|start| !used.contains(start)));
}

#[test]
fn the_hero_starts_in_the_south_west_of_a_blank_map_with_100_health_and_no_gear() {
    let view = Quest::new(SEED).view(0);
    let Hero { health, potions, sword, armor, .. } = view.hero;
    assert_eq!((health, potions, sword, armor), (100, 0, false, false));
    assert_eq!(view.map()[..9], [*b"----------"; 9]);
    assert_eq!(&view.map()[9], b"H---------");
}

#[test]
fn the_hero_walks_four_ways_and_not_off_the_map() {
    let mut quest = staged(SEED, &[]);
    for (way, x, y) in [(North, 4, 4), (East, 5, 4), (South, 5, 3), (West, 4, 3)] {
        assert_eq!(walk(&mut quest, way), []);
        assert_eq!(symbol(&quest, x, y), 'H');
    }
    for (way, x, y) in [(North, 5, 9), (East, 9, 5), (South, 5, 0), (West, 0, 5)] {
        quest.hero.square = Square { x, y };
        assert_eq!(refusal(&mut quest, Action::Walk(way)), Illegal::MapEdge);
    }
}

#[test]
fn the_hero_meets_what_is_beside_or_under_him_and_nothing_diagonal() {
    for (x, y) in [(4, 4), (4, 5), (5, 4), (4, 3), (3, 4)] {
        assert_eq!(walk(&mut staged(SEED, &[(POTION, x, y)]), North), [Event::PotionFound]);
    }
    for (x, y) in [(3, 3), (3, 5), (5, 3), (5, 5), (4, 6)] {
        let mut quest = staged(SEED, &[(POTION, x, y)]);
        assert_eq!(walk(&mut quest, North), []);
        assert_eq!(symbol(&quest, x.into(), y.into()), '-');
    }
}

#[test]
fn potions_come_first_then_farmers_then_monsters() {
    let mut quest = staged(SEED, &[(MONSTER, 4, 5), (ARMOR_FARMER, 5, 4), (POTION, 3, 4)]);
    let events = walk(&mut quest, North);
    assert!(matches!(events[..], [Event::PotionFound, Event::Farmer { .. }, Event::MonsterMet(_)]));
}

#[test]
fn monsters_fight_one_by_one_underfoot_then_north_east_south_west() {
    let mut quest = staged(SEED, &[(4, 3, 4), (5, 4, 3), (6, 5, 4), (7, 4, 5), (8, 4, 4)]);
    let mut events = walk(&mut quest, North);
    for index in [8, 7, 6, 5, 4] {
        assert_eq!(events.last(), Some(&Event::MonsterMet(monster(&quest, index))));
        quest.things[index].nature = Nature::Monster(Monster { health: 1, attack: 12, speed: 0 });
        events = turn(&mut quest, Action::Attack);
    }
    assert_eq!(quest.foe(), None);
}

#[test]
fn a_thing_once_met_stays_on_the_map() {
    let mut quest = staged(SEED, &[(POTION, 4, 5), (ARMOR_FARMER, 5, 4)]);
    let symbols = |quest: &Quest| [symbol(quest, 4, 5), symbol(quest, 5, 4)];
    assert_eq!(symbols(&quest), ['-', '-']);
    walk(&mut quest, North);
    assert_eq!(symbols(&quest), ['P', 'F']);
    assert_eq!(walk(&mut quest, North), [], "a potion is found once");
    assert_eq!(symbols(&quest), ['H', 'F']);
    walk(&mut quest, West);
    assert_eq!(symbols(&quest), ['p', 'F']);
}

#[test]
fn a_potion_is_picked_up_by_itself_and_restores_full_health() {
    let mut quest = staged(SEED, &[(POTION, 4, 5)]);
    assert_eq!(refusal(&mut quest, Action::Drink), Illegal::NoPotions);
    walk(&mut quest, North);
    assert_eq!(refusal(&mut quest, Action::Drink), Illegal::FullHealth);
    quest.hero.health = 1;
    assert_eq!(turn(&mut quest, Action::Drink), [Event::Drank]);
    assert_eq!((quest.hero.health, quest.hero.potions), (100, 0));
}

#[test]
fn drinking_in_a_fight_lets_the_monster_strike() {
    let mut quest = fighting(SEED, 50, 20, 0);
    (quest.hero.health, quest.hero.potions) = (5, 1);
    let events = turn(&mut quest, Action::Drink);
    let [Event::Drank, Event::MonsterAttacks { damage, .. }] = events[..] else { panic!() };
    assert_eq!(quest.hero.health, 100 - damage);
}

#[test]
fn farmers_give_armor_at_two_kills_and_the_sword_at_four() {
    for (farmer, holds, needed) in [(ARMOR_FARMER, Gift::Armor, 2), (SWORD_FARMER, Gift::Sword, 4)]
    {
        let says =
            |first_meeting, kills_missing| [Event::Farmer { holds, first_meeting, kills_missing }];
        let mut quest = staged(SEED, &[(farmer, 4, 5)]);
        quest.hero.kills = needed - 1;
        assert_eq!(walk(&mut quest, North), says(true, 1));
        assert!(!quest.hero.armor && !quest.hero.sword);
        quest.hero.kills = needed;
        assert_eq!(walk(&mut quest, North), says(false, 0));
        assert_eq!(
            [quest.hero.armor, quest.hero.sword],
            [holds == Gift::Armor, holds == Gift::Sword]
        );
        assert_eq!(walk(&mut quest, South), []);
        assert_eq!(symbol(&quest, 4, 5), 'f');

        let mut quest = staged(SEED, &[(farmer, 4, 5)]);
        quest.hero.kills = 6;
        assert_eq!(walk(&mut quest, North), says(true, 0));
    }
}

#[test]
fn the_dagger_deals_10_to_30_and_the_sword_that_replaces_it_20_to_50() {
    for (sword, damage) in [(false, 10..=30), (true, 20..=50)] {
        assert_spread(damage, |seed| {
            let mut quest = fighting(seed, 55, 12, 0);
            quest.hero.sword = sword;
            turn(&mut quest, Action::Attack);
            55 - monster(&quest, MONSTER).health
        });
    }
}

#[test]
fn monsters_vary_in_health_attack_and_speed() {
    assert_spread(35..=55, |seed| monster(&Quest::new(seed), MONSTER).health);
    assert_spread(12..=30, |seed| monster(&Quest::new(seed), MONSTER).attack);
    assert_spread(0..=3, |seed| monster(&Quest::new(seed), MONSTER).speed);
}

#[test]
fn a_blow_is_half_to_all_of_the_attack_level_and_armor_takes_off_a_third() {
    for (armor, damage) in [(false, 15..=29), (true, 10..=20)] {
        assert_spread(damage, |seed| {
            let mut quest = fighting(seed, 55, 29, 3);
            quest.hero.armor = armor;
            turn(&mut quest, Action::Run);
            100 - quest.hero.health
        });
    }
}

#[test]
fn a_fight_starts_by_itself_and_offers_attack_or_run() {
    let mut quest = staged(SEED, &[(MONSTER, 4, 4)]);
    assert_eq!(refusal(&mut quest, Action::Attack), Illegal::NoFight);
    assert_eq!(walk(&mut quest, North), [Event::MonsterMet(monster(&quest, MONSTER))]);
    assert_eq!(quest.hero.health, 100, "the hero acts first");
    let options: Vec<_> = quest.view(0).actions().into_iter().flatten().collect();
    assert_eq!(options, [Action::Run, Action::Attack]);
    assert_eq!(refusal(&mut quest, Action::Walk(South)), Illegal::InFight);
}

#[test]
fn running_works_75_50_25_or_0_times_in_100_by_speed() {
    for (speed, rate) in [(0, 0.75), (1, 0.5), (2, 0.25), (3, 0.0)] {
        assert_rate(rate, |seed| {
            let mut quest = fighting(seed, 40, 20, speed);
            let escaped = turn(&mut quest, Action::Run)[0] == Event::Run { escaped: true };
            assert_eq!(quest.hero.health == 100, escaped);
            escaped
        });
    }
}

#[test]
fn a_monster_left_behind_keeps_its_wounds_and_fights_again() {
    let mut quest = fighting(SEED, 55, 12, 0);
    turn(&mut quest, Action::Attack);
    let wounded = monster(&quest, MONSTER);
    while quest.foe().is_some() {
        turn(&mut quest, Action::Run);
    }
    assert_eq!((symbol(&quest, 4, 4), symbol(&quest, 4, 5)), ('H', 'M'));
    assert!(wounded.health < 55);
    assert_eq!(walk(&mut quest, North), [Event::MonsterMet(wounded)]);
}

#[test]
fn a_slain_monster_strikes_no_more() {
    let mut quest = fighting(SEED, 10, 30, 3);
    let events = turn(&mut quest, Action::Attack);
    assert!(matches!(events[..], [Event::HeroAttacks { .. }, Event::MonsterSlain]));
    assert_eq!((quest.hero.kills, symbol(&quest, 4, 5)), (1, 'm'));
    assert_eq!(walk(&mut quest, North), []);
}

#[test]
fn the_hero_dies_at_zero_health_and_never_goes_below() {
    let mut quest = fighting(SEED, 55, 30, 3);
    quest.hero.health = 5;
    assert_eq!(quest.play(Action::Run, &mut Vec::new()), Ok(Some(Cause::Monster)));
    assert_eq!(quest.hero.health, 0);
}

#[test]
fn winning_takes_every_monster_and_every_item_whichever_comes_last() {
    for last in [POTION, ARMOR_FARMER, SWORD_FARMER, MONSTER] {
        let mut quest = staged(SEED, &[(last, 4, 5)]);
        for (index, thing) in quest.things.iter_mut().enumerate() {
            thing.mark = (index != last).then_some(Mark::SlainMonster);
        }
        quest.hero.kills = if last == MONSTER { 5 } else { 6 };
        (quest.hero.armor, quest.hero.sword) = (last != ARMOR_FARMER, last != SWORD_FARMER);
        assert_eq!(quest.ending(), None);
        walk(&mut quest, North);
        while quest.foe().is_some() {
            assert_eq!(quest.ending(), None);
            turn(&mut quest, Action::Attack);
        }
        assert_eq!(quest.ending(), Some(Cause::Complete));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_view_shows_what_is_hidden(
        seed: u64,
        choices in prop::collection::vec(0..60_usize, 0..150),
    ) {
        let game = played(Kind::Quest, seed, &choices);
        let mut path = vec![Square::START];
        for turn in 0..game.record().turns() {
            if let Some(game::Action::Quest(Action::Walk(way))) = game.record().action(turn) {
                path.push(path.last().unwrap().step(way).unwrap());
            }
        }
        let Rules::Quest(mut quest) = game.rules else { unreachable!() };
        let before = quest.view(0);
        for thing in &mut quest.things {
            if !path.iter().any(|step| step.touches(thing.square)) {
                *thing = Thing { square: Square { x: 9, y: 9 }, nature: Nature::Potion, mark: None };
            }
        }
        prop_assert_eq!(quest.view(0), before);
    }
}
