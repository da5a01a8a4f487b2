//! Tests each rule of the lair in a position set up for it.

use proptest::prelude::*;

use super::*;
use crate::game::tests::{assert_rate, played, seeded, seeds};
use crate::game::{self, Kind, Rules};

/// A lair with no dragon and everything else at least three tunnels from the wizard.
fn quiet(seed: Seed) -> Lair {
    let mut lair = Lair::new(seed);
    let near = |room| lair.cave.exits(room).iter().any(|&next| lair.is_next_door(next));
    let far: Vec<_> =
        Room::all().into_iter().filter(|&room| !near(room) && !lair.is_next_door(room)).collect();
    (lair.gold, lair.pits, lair.bats) = (far[0], [far[1], far[2]], [far[3], far[4]]);
    lair.dragon = None;
    lair
}

fn encounter(seed: Seed) -> Lair {
    let mut lair = quiet(seed);
    lair.dragon = Some(lair.wizard);
    lair
}

fn first_exit(lair: &Lair) -> Room {
    lair.cave.exits(lair.wizard)[0]
}

fn turn(lair: &mut Lair, action: Action) -> (Vec<Event>, Option<Cause>) {
    let mut events = Vec::new();
    let ending = lair.play(action, &mut events).unwrap();
    let unwrap = |event| match event {
        game::Event::Lair(event) => event,
        game::Event::Quest(_) => unreachable!(),
    };
    (events.into_iter().map(unwrap).collect(), ending)
}

fn walk_on(lair: &mut Lair) -> (Vec<Event>, Option<Cause>) {
    turn(lair, Action::Move(first_exit(lair)))
}

fn refusal(lair: &mut Lair, action: Action) -> Illegal {
    lair.play(action, &mut Vec::new()).unwrap_err()
}

const SEED: Seed = Seed([1; 32]);

#[test]
fn twenty_rooms_each_connect_to_exactly_three_others() {
    for cave in seeds(20).map(|seed| Lair::new(seed).cave) {
        assert_eq!(Room::all().len(), 20);
        for room in Room::all() {
            let [a, b, c] = cave.exits(room);
            assert!(a < b && b < c && ![a, b, c].contains(&room));
            assert!([a, b, c].iter().all(|&next| cave.exits(next).contains(&room)));
        }
    }
}

#[test]
fn no_two_pits_cut_the_cave_apart() {
    let cave = Lair::new(SEED).cave;
    for pits in Room::all().into_iter().flat_map(|a| Room::all().map(|b| [a, b])) {
        let open: Vec<_> = Room::all().into_iter().filter(|room| !pits.contains(room)).collect();
        let (mut reached, mut frontier) = (Vec::new(), vec![open[0]]);
        while let Some(room) = frontier.pop() {
            if open.contains(&room) && !reached.contains(&room) {
                reached.push(room);
                frontier.extend(cave.exits(room));
            }
        }
        assert_eq!(reached.len(), open.len());
    }
}

#[test]
fn rooms_are_numbered_anew_each_game() {
    let [one, two, ..] = Room::all();
    assert_rate(3.0 / 19.0, |seed| Lair::new(seed).cave.exits(one).contains(&two));
}

#[test]
fn wizard_gold_two_pits_and_two_colonies_start_in_six_rooms() {
    for lair in seeds(500).map(Lair::new) {
        let mut rooms = [[lair.wizard, lair.gold], lair.pits, lair.bats].concat();
        rooms.sort();
        rooms.dedup();
        assert_eq!(rooms.len(), 6);
    }
}

#[test]
fn the_dragon_starts_in_any_room_but_the_wizards() {
    assert_rate(0.0, |seed| Lair::new(seed).dragon_here());
    assert_rate(5.0 / 19.0, |seed| {
        let lair = Lair::new(seed);
        [&[lair.gold][..], &lair.pits, &lair.bats].concat().contains(&lair.dragon.unwrap())
    });
}

#[test]
fn the_wand_holds_five_spells() {
    let mut lair = quiet(SEED);
    let aim = Action::Aim(first_exit(&lair));
    for left in (0..5).rev() {
        assert_eq!(turn(&mut lair, aim), (vec![Event::Spell(Spell::Wasted)], None));
        assert_eq!(lair.view(0).spells, left);
    }
    assert_eq!(refusal(&mut lair, aim), Illegal::NoSpells);
    lair.dragon = Some(lair.wizard);
    assert_eq!(refusal(&mut lair, Action::Cast), Illegal::NoSpells);
}

#[test]
fn the_wizard_walks_and_aims_only_through_tunnels() {
    let mut lair = quiet(SEED);
    for action in [Action::Move(lair.gold), Action::Aim(lair.gold), Action::Move(lair.wizard)] {
        assert_eq!(refusal(&mut lair, action), Illegal::NoSuchExit);
    }
}

#[test]
fn a_pit_kills_at_once_even_with_the_dragon_in_it() {
    let mut lair = quiet(SEED);
    lair.pits[1] = first_exit(&lair);
    lair.dragon = Some(lair.pits[1]);
    assert_eq!(walk_on(&mut lair), (vec![], Some(Cause::Pit)));
}

#[test]
fn the_gold_wins() {
    let mut lair = quiet(SEED);
    lair.gold = first_exit(&lair);
    assert_eq!(walk_on(&mut lair), (vec![], Some(Cause::Gold)));
}

#[test]
fn bats_drop_the_wizard_in_any_other_room_which_is_then_entered() {
    let flight = |seed| {
        let mut lair = quiet(seed);
        let roost = first_exit(&lair);
        lair.bats[0] = roost;
        let (events, ending) = walk_on(&mut lair);
        let Event::Bats { to } = events[0] else { panic!("{events:?}") };
        assert_ne!(to, roost);
        assert_eq!(events.last(), Some(&Event::Bats { to: lair.wizard }));
        (events.len(), ending)
    };
    assert_rate(1.0 / 19.0, |seed| flight(seed) == (1, Some(Cause::Gold)));
    assert_rate(2.0 / 19.0, |seed| flight(seed) == (1, Some(Cause::Pit)));
    assert_rate(1.0 / 19.0, |seed| flight(seed).0 > 1);
}

#[test]
fn bats_then_move_to_a_different_free_room() {
    for mut lair in seeds(500).map(quiet) {
        let [old, other] = lair.bats;
        lair.wizard = old;
        lair.carry_off(0);
        let taken = [old, other, lair.wizard, lair.gold, lair.pits[0], lair.pits[1]];
        assert!(!taken.contains(&lair.bats[0]));
        assert_eq!(lair.bats[1], other);
    }
}

#[test]
fn bats_reach_the_wizard_before_the_dragon_does() {
    let mut lair = quiet(SEED);
    lair.bats[0] = first_exit(&lair);
    lair.dragon = Some(lair.bats[0]);
    assert!(matches!(walk_on(&mut lair).0[0], Event::Bats { .. }));
}

#[test]
fn the_dragon_roams_to_adjacent_rooms_but_is_lazy_a_quarter_of_the_time() {
    assert_rate(0.25, |seed| {
        let mut lair = quiet(seed);
        let den = lair.gold;
        lair.dragon = Some(den);
        walk_on(&mut lair);
        let now = lair.dragon.unwrap();
        assert!(now == den || lair.cave.exits(den).contains(&now));
        now == den
    });
}

#[test]
fn pits_and_bats_do_nothing_to_the_dragon() {
    assert_rate(0.75, |seed| {
        let mut lair = quiet(seed);
        let [a, b, c] = lair.cave.exits(lair.gold);
        (lair.dragon, lair.pits, lair.bats[0]) = (Some(lair.gold), [a, b], c);
        lair.move_dragon(&mut Vec::new());
        assert_eq!(lair.bats[0], c);
        [a, b, c].contains(&lair.dragon.unwrap())
    });
}

#[test]
fn each_danger_next_door_gives_its_own_sign_and_the_gold_none() {
    let signs = |place: fn(&mut Lair, Room)| {
        let mut lair = quiet(SEED);
        let next_door = first_exit(&lair);
        place(&mut lair, next_door);
        let Signs { draft, wings, smoke } = lair.view(0).signs;
        [draft, wings, smoke]
    };
    assert_eq!(signs(|lair, room| lair.pits[0] = room), [true, false, false]);
    assert_eq!(signs(|lair, room| lair.bats[1] = room), [false, true, false]);
    assert_eq!(signs(|lair, room| lair.dragon = Some(room)), [false, false, true]);
    assert_eq!(signs(|lair, room| lair.gold = room), [false, false, false]);
}

#[test]
fn entering_the_dragons_room_leaves_three_options_even_on_the_gold() {
    let mut lair = quiet(SEED);
    lair.gold = first_exit(&lair);
    lair.dragon = Some(lair.gold);
    assert_eq!(walk_on(&mut lair), (vec![Event::DragonMet], None));
    let options: Vec<_> = lair.view(0).actions().into_iter().flatten().collect();
    assert_eq!(options, [Action::Run, Action::Cast, Action::Hide]);
    let leave = Action::Move(first_exit(&lair));
    assert_eq!(refusal(&mut lair, leave), Illegal::DragonHere);
}

#[test]
fn the_dragon_may_walk_in_on_the_wizard() {
    assert_rate(0.25, |seed| {
        let mut lair = quiet(seed);
        let [den, empty, _] = lair.cave.exits(lair.wizard);
        lair.dragon = Some(den);
        let (events, _) = turn(&mut lair, Action::Aim(empty));
        events == [Event::Spell(Spell::Wasted), Event::DragonMet]
    });
}

#[test]
fn running_picks_one_of_the_three_adjacent_rooms() {
    for exit in 0..3 {
        assert_rate(1.0 / 3.0, |seed| {
            let mut lair = encounter(seed);
            let to = lair.cave.exits(lair.wizard)[exit];
            turn(&mut lair, Action::Run).0[0] == Event::Ran { to } && lair.wizard == to
        });
    }
}

#[test]
fn half_of_all_spells_kill_the_dragon_and_the_rest_the_wizard() {
    let hits = |mut lair: Lair, action| {
        let outcome = turn(&mut lair, action);
        assert_eq!(lair.spells, 4);
        if lair.dragon.is_none() {
            assert_eq!(outcome, (vec![Event::Spell(Spell::Hit)], None), "a kill is no win");
        } else {
            assert_eq!(outcome, (vec![Event::Spell(Spell::Missed)], Some(Cause::Dragon)));
        }
        lair.dragon.is_none()
    };
    assert_rate(0.5, |seed| hits(encounter(seed), Action::Cast));
    assert_rate(0.5, |seed| {
        let mut lair = quiet(seed);
        let den = first_exit(&lair);
        lair.dragon = Some(den);
        hits(lair, Action::Aim(den))
    });
}

#[test]
fn half_the_time_a_hidden_wizard_burns_and_otherwise_the_dragon_goes_next_door() {
    assert_rate(0.5, |seed| {
        let mut lair = encounter(seed);
        let (events, ending) = turn(&mut lair, Action::Hide);
        let found = ending == Some(Cause::Dragon);
        assert_eq!(events, [Event::Hid { found }]);
        assert!(found || lair.is_next_door(lair.dragon.unwrap()));
        found
    });
}

#[test]
fn outliving_the_dragon_in_the_gold_room_wins_at_once() {
    for action in [Action::Cast, Action::Hide] {
        assert_rate(0.5, |seed| {
            let mut lair = encounter(seed);
            lair.gold = lair.wizard;
            turn(&mut lair, action).1.unwrap() == Cause::Gold
        });
    }
}

#[test]
fn notes_cover_only_the_rooms_visited() {
    let mut lair = Lair::new(SEED);
    assert_eq!(lair.chart.notes().count(), 1);
    lair = quiet(SEED);
    let mut visited = [lair.wizard, first_exit(&lair)];
    visited.sort();
    walk_on(&mut lair);
    assert_eq!(lair.chart.notes().map(|note| note.room).collect::<Vec<_>>(), visited);
}

proptest! {
    #![proptest_config(seeded())]

    /// Moving the hidden things changes nothing that the player sees, if the signs stay the same.
    #[test]
    fn no_view_shows_what_is_hidden(
        seed: u64,
        choices in prop::collection::vec(0..60_usize, 0..6),
        rooms in Just(Room::all()).prop_shuffle(),
    ) {
        let Rules::Lair(mut lair) = played(Kind::Lair, seed, &choices).rules else { unreachable!() };
        let before = lair.view(0);
        // Each thing moves to another room that is as near or as far as its own.
        let elsewhere = |lair: &Lair, old: Room| {
            let reach = |room| (room == lair.wizard, lair.is_next_door(room));
            rooms.into_iter().find(|&room| reach(room) == reach(old)).unwrap()
        };
        lair.gold = rooms[0];
        lair.pits = lair.pits.map(|room| elsewhere(&lair, room));
        lair.bats = lair.bats.map(|room| elsewhere(&lair, room));
        lair.dragon = lair.dragon.map(|room| elsewhere(&lair, room));
        prop_assert_eq!(lair.view(0), before);
    }
}
