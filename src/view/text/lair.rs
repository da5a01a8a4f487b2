//! The dragon lair in words.

use super::listed;
use crate::command;
use crate::game::lair::{Event, Note, Room, Secrets, Spell, View};
use crate::model::Prompt;
use crate::view::page::{Page, Table, Tone};

pub fn opening(page: &mut impl Page) {
    page.line(Tone::Title, "** The Dragon Lair **");
    page.line(
        Tone::Story,
        "You are a wizard, out for a walk in the woods, when the trees blink out and you stand in \
         the dark of a dragon's lair. So this is where the townspeople's gold has been going! \
         Find it to win. You have a wand with five dragon-kill spells.",
    );
    page.line(Tone::Plain, "Next door, a draft means a pit, wings mean bats and smoke the dragon.");
    page.hint("Type a room's number to go there. Also: `cast N`, `map`, `rules` and `help`.");
    page.blank();
}

pub fn event(page: &mut impl Page, event: Event) {
    match event {
        Event::Bats { to } => page.line(
            Tone::Warning,
            format_args!("Bats seize you, whirl you through the dark and drop you in room {to}."),
        ),
        Event::Ran { to } => {
            page.line(Tone::Plain, format_args!("You run blindly into room {to}."))
        }
        Event::DragonMet => page.line(Tone::Danger, "Two eyes open above you, as big as shields."),
        Event::Hid { found: true } => {
            page.line(Tone::Danger, "You crouch behind a large boulder, but he has seen you.");
        }
        Event::Hid { found: false } => page.line(
            Tone::Good,
            "You crouch behind a large boulder. Blinded by his own smoke, the dragon gives up and \
             wanders off down a tunnel.",
        ),
        Event::Spell(Spell::Hit) => {
            page.line(Tone::Good, "Your spell strikes! The dragon is dead.")
        }
        Event::Spell(Spell::Missed) => {
            page.line(Tone::Danger, "Your spell goes wide, and its light shows him where you are.");
        }
        Event::Spell(Spell::Wasted) => {
            page.line(Tone::Plain, "Your spell fizzles out. The dragon was not there.");
        }
    }
}

pub fn scene(page: &mut impl Page, view: &View) {
    let View { room, exits: [a, b, c], signs, spells, .. } = *view;
    page.push(Tone::Hero, format_args!("You are in room {room}."));
    page.line(Tone::Plain, format_args!(" Tunnels lead to {a}, {b} and {c}. Spells: {spells}."));
    if signs.draft {
        page.line(Tone::Warning, "You feel a draft.");
    }
    if signs.wings {
        page.line(Tone::Warning, "You hear wings flapping.");
    }
    if signs.smoke {
        page.line(Tone::Danger, "You smell smoke.");
    }
    if view.dragon_here {
        page.line(Tone::Danger, "The dragon is here!");
    }
}

/// The help lines of the commands that work only at the dragon.
pub fn choices(page: &mut impl Page, view: &View) {
    for entry in command::TABLE.iter().filter(|entry| entry.prompts == [Prompt::Dragon]) {
        let is_unarmed = entry.name() == Some("cast") && view.spells == 0;
        page.item(
            entry.usage,
            if is_unarmed { "Not now: your wand is empty." } else { entry.about },
        );
    }
}

pub fn notes(page: &mut impl Page, here: Room, notes: &[Note]) {
    let visited = |room: &Room| notes.iter().any(|note| note.room == *room);
    let row = |Note { room, exits, signs }: &Note| {
        let exits = exits.map(|exit| format!("{exit}{}", if visited(&exit) { "" } else { "?" }));
        let signs = [(signs.draft, "draft"), (signs.wings, "wings"), (signs.smoke, "smoke")];
        let signs: Vec<_> = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).collect();
        vec![
            format!("{room}{}", if *room == here { " (here)" } else { "" }),
            exits.join(", "),
            if signs.is_empty() { "none".into() } else { listed(&signs) },
        ]
    };
    page.line(Tone::Title, "Your notes (? marks a room that you have not explored)");
    page.table(Table {
        headings: vec!["Room", "Tunnels", "Signs when last there"],
        word_columns: 3,
        rows: notes.iter().map(row).collect(),
        own: notes.iter().position(|note| note.room == here),
    });
}

pub fn reveal(page: &mut impl Page, secrets: &Secrets) {
    let Secrets { gold, pits: [pit_a, pit_b], bats: [bats_a, bats_b], dragon } = *secrets;
    page.push(
        Tone::Plain,
        format_args!(
            "The gold was in room {gold}, the pits in {pit_a} and {pit_b}, the bats in {bats_a} \
             and {bats_b}, and the dragon "
        ),
    );
    match dragon {
        Some(room) => page.line(Tone::Plain, format_args!("in {room}.")),
        None => page.line(Tone::Plain, "dead."),
    }
}
