//! Checks that the parser accepts whatever a screen offers.

use std::fmt::Display;

use strum::VariantArray;

use super::page::{Medium, Page, Table, Tone};
use super::scene::Scene;
use super::{Recipient, text};
use crate::command::{self, Command, Position};
use crate::game::{Game, Kind, Seed, quest};
use crate::messages::{DailyGames, Menu, Message, PasswordStep, Prompt, Refusal, Screen};
use crate::model::play::{Mode, Occasion, Turn};
use crate::model::scores::Stats;

/// Collects the lines that a page tells the player they can type.
#[derive(Default)]
struct Offers(Vec<String>);

impl Page for Offers {
    fn medium(&self) -> Medium {
        Medium::Lines
    }

    fn push(&mut self, tone: Tone, text: impl Display) {
        if tone == Tone::Command {
            self.item(text.to_string().trim_matches('\''), "");
        }
    }

    fn item(&mut self, forms: &str, _: &str) {
        let filled = [
            ("[NAME]", "ann"),
            ("NAME", "ann"),
            ("TEXT", "hi"),
            ("SEED", "1"),
            ("[ID]", "1"),
            ("ID", "1"),
            ("N", "7"),
            ("on|off", "on"),
            ("X Y", "3 4"),
            ("Enter", ""),
        ];
        let example =
            filled.iter().fold(forms.to_owned(), |it, (blank, word)| it.replace(blank, word));
        self.0.extend(example.replace(" or ", ", ").split(", ").map(String::from));
    }

    fn end_paragraph(&mut self) {}
    fn quote(&mut self, _: impl Display, _: &str) {}
    fn table(&mut self, _: Table) {}
    fn map(&mut self, _: quest::Map, _: &quest::View) {}
    fn drawing(&mut self, _: &[String]) {}
}

/// Returns the screens outside a game and those of some sample games, each with a message that
/// leads to it.
pub fn screens() -> Vec<(Screen, Message)> {
    let mut screens = vec![
        (Screen::Code, Message::Greeting { motd: "".into() }),
        (Screen::Name, Message::AskName),
        (Screen::Password(PasswordStep::Login), Message::AskPassword),
        (
            Screen::Lobby,
            Message::Lobby {
                menu: Box::new(Menu {
                    paused: Vec::new(),
                    daily: DailyGames { finished: 0, of: 4 },
                    standing: Stats {
                        name: "ann".parse().unwrap(),
                        rows: Vec::new(),
                        daily: Default::default(),
                    },
                }),
                left: None,
            },
        ),
        (Screen::Watching, Message::Nothing),
        (Screen::Replaying, Message::Nothing),
    ];
    for (seed, &kind) in (0..40).zip(Kind::VARIANTS.iter().cycle()) {
        let (mut game, mode) = (Game::new(kind, Seed::practice(seed)), Mode::Practice(seed));
        let mut occasion = Occasion::Opening;
        for step in 0..30 {
            let turn = Turn::new(occasion, mode, Vec::new(), &game);
            if game.ending().is_some() {
                screens.push((Screen::Lobby, Message::Turn(turn)));
                break;
            }
            let screen = Screen::Playing { mode, view: game.view(), watchers: 0 };
            let opening = Message::Opening { turn: turn.clone(), is_familiar: false };
            screens.push((screen, if step == 0 { opening } else { Message::Turn(turn) }));
            let open: Vec<_> = game.view().actions().collect();
            let action = open[step * step / 3 % open.len()];
            game.play(action).unwrap();
            occasion = Occasion::Played(action);
        }
    }
    screens
}

/// A command named without its arguments may answer with how to type it.
#[track_caller]
fn assert_accepted(line: &str, prompt: Prompt) {
    match command::parse(line, prompt) {
        Ok(Command::LogIn(name)) => assert_eq!(name.as_str(), "ann"),
        Ok(_) => {}
        Err(Refusal::Usage(usage)) if usage.starts_with(&format!("{line} ")) => {}
        Err(refusal) => panic!("{line:?} is offered at {prompt:?}, and refused: {refusal:?}"),
    }
}

#[test]
fn help_hints_and_buttons_offer_only_what_the_parser_accepts() {
    let screens = screens();
    for prompt in Prompt::VARIANTS {
        assert!(screens.iter().any(|(screen, _)| screen.prompt() == *prompt), "{prompt:?}");
    }
    for (screen, message) in screens {
        let mut offers = Offers::default();
        let unknown = Message::Refused(Refusal::Unknown { nearest: None });
        for message in [message, Message::Help(None), unknown] {
            text::message(&mut offers, &message, Recipient::at(&screen));
        }
        let controls = Scene::of(Recipient::at(&screen)).controls;
        for control in controls.iter().filter(|it| it.is_allowed && it.room.is_none()) {
            assert_eq!(command::parse(control.line, screen.prompt()), Ok(control.command.clone()));
        }
        offers.0.extend(controls.iter().filter(|it| it.is_allowed).map(|it| it.line.to_owned()));
        assert_eq!(offers.0.is_empty(), screen.prompt() == Prompt::Password);
        offers.0.iter().for_each(|line| assert_accepted(line, screen.prompt()));
    }
}

#[test]
fn a_suggestion_is_accepted_where_it_is_made() {
    let mut suggestions = 0;
    for &prompt in Prompt::VARIANTS {
        for name in command::TABLE.iter().filter_map(command::Entry::name) {
            let slip = format!("{name}x");
            if let Err(Refusal::Unknown { nearest: Some(word) }) = command::parse(&slip, prompt) {
                // `go` alone answers by naming the four keys.
                assert_accepted(if word == "go" { "go north" } else { word }, prompt);
                suggestions += 1;
            }
        }
    }
    assert!(suggestions > 100, "{suggestions}");
}

#[test]
fn a_games_controls_and_gauges_keep_their_places_and_the_open_ones_are_its_actions() {
    let mut layouts = std::collections::HashSet::new();
    for (screen, _) in screens() {
        let Screen::Playing { view, .. } = screen else { continue };
        let scene = Scene::of(Recipient::at(&screen));
        let places: Vec<_> = scene.controls.iter().map(|control| control.position).collect();
        layouts.insert((places, scene.gauges.iter().map(|it| it.label).collect::<Vec<_>>()));
        let open = scene.controls.iter().filter(|it| {
            it.is_allowed && ![Position::More, Position::Explore].contains(&it.position)
        });
        let open: Vec<_> = open.map(|control| &control.command).collect();
        assert_eq!(open.len(), view.actions().count());
        assert!(view.actions().all(|action| open.contains(&&Command::Act(action))));
    }
    assert_eq!(layouts.len(), Kind::VARIANTS.len());
}
