use std::time::Duration;

use proptest::prelude::*;
use tokio::time::Instant;

use super::checks::{bindings, check_keyboard};
use super::{Keyboard, Request, Situation};
use crate::game::tests::seeded;
use crate::model::Prompt::{self, Fight, Lobby, Password, Quest};
use crate::view::{InputLine, KeyWarning};

const LEFT: &str = "\x1b[D";
const UP: &str = "\x1bOA";
const DOWN: &str = "\x1b[B";

/// A player at a keyboard, with a clock of their own.
struct Typist {
    keyboard: Keyboard,
    prompt: Prompt,
    is_scene_covered: bool,
    now: Instant,
    sent: Vec<String>,
    has_quit: bool,
}

impl Typist {
    fn at(prompt: Prompt) -> Self {
        let now = Instant::now();
        let (keyboard, sent) = (Keyboard::new(now), Vec::new());
        Self { keyboard, prompt, is_scene_covered: false, now, sent, has_quit: false }
    }

    fn with<T>(&mut self, act: impl FnOnce(&mut Keyboard, Situation, Instant) -> T) -> T {
        let all = bindings(self.prompt == Fight);
        let bindings = if self.prompt.game().is_some() { &all[..] } else { &[] };
        let Self { prompt, is_scene_covered, now, .. } = *self;
        act(&mut self.keyboard, Situation { prompt, bindings, is_scene_covered }, now)
    }

    /// The bytes arrive together, and then this many milliseconds pass.
    fn press(&mut self, bytes: impl AsRef<[u8]>, millis: u64) -> &mut Self {
        self.keyboard.feed(bytes.as_ref(), self.now);
        while let Some(request) = self.with(Keyboard::next_request) {
            self.note(request);
        }
        self.now += Duration::from_millis(millis);
        if let Some(request) = self.with(Keyboard::wake) {
            self.note(request);
        }
        self
    }

    fn type_out(&mut self, text: &str, millis: u64) -> &mut Self {
        text.chars().fold(self, |typist, c| typist.press(c.to_string(), millis))
    }

    fn note(&mut self, request: Request) {
        match request {
            Request::Line(line) => self.sent.push(line),
            Request::Quit => self.has_quit = true,
            Request::Navigate(_) | Request::Redraw => self.is_scene_covered = false,
        }
    }

    fn moves_to(&mut self, prompt: Prompt, is_reply: bool) -> &mut Self {
        self.keyboard.note_new_scene(
            std::mem::replace(&mut self.prompt, prompt),
            is_reply,
            self.now,
        );
        self
    }

    fn line(&mut self) -> InputLine {
        self.with(|keyboard, situation, _| keyboard.input_line(situation))
    }
}

#[test]
fn one_key_makes_a_move_and_a_step_waits_for_nothing() {
    assert_eq!(
        Typist::at(Quest).press("a", 0).press("S", 0).press(LEFT, 0).sent,
        ["west", "south", "west"]
    );
    assert_eq!(
        Typist::at(Fight).press("a", 300).type_out("aa", 150).press("a\r", 0).sent,
        ["attack"; 4]
    );
}

#[test]
fn an_arrow_in_a_fight_is_never_an_attack() {
    assert_eq!(Typist::at(Fight).press(LEFT, 500).sent, ["west"]);
}

#[test]
fn a_key_held_into_a_fight_never_attacks_however_late_it_starts_to_repeat() {
    for (delay, gap) in [(30, 30), (250, 33), (500, 90), (660, 40)] {
        let mut ann = Typist::at(Quest);
        ann.press("a", 0).moves_to(Fight, true).press("", delay);
        ann.type_out(&"a".repeat(100), gap).press("", 500);
        assert_eq!(ann.sent, ["west"], "{delay} and {gap} ms");
        assert_eq!(ann.press("a", 300).sent, ["west", "attack"]);
    }
}

#[test]
fn a_key_meant_for_the_last_screen_is_dropped_with_a_word() {
    let mut ann = Typist::at(Lobby);
    ann.moves_to(Fight, false).press("", 300).press("a", 500);
    assert!(ann.sent.is_empty() && ann.line().warning == Some(KeyWarning::TooSoon));
    ann.press("a", 50).moves_to(Quest, false).press("", 500);
    assert!(ann.sent.is_empty());
}

#[test]
fn a_typed_line_expects_its_new_screen() {
    let mut ann = Typist::at(Lobby);
    assert_eq!(
        ann.press("quest\r", 0).moves_to(Quest, true).press("s", 0).sent,
        ["quest", "south"]
    );
}

#[test]
fn the_key_that_ended_a_game_does_not_fill_the_lobbys_line() {
    let mut ann = Typist::at(Fight);
    ann.press("a", 300).moves_to(Lobby, true).type_out("aaaaaaaaaaaaaaaaaaaa", 33).press("", 500);
    assert_eq!(ann.type_out("again\r", 100).sent, ["attack", "again"]);
}

#[test]
fn a_paste_is_never_played_or_sent() {
    let long = "a\rabandon\r".repeat(50);
    for paste in
        ["\x1b[200~a\x1b[201~", "\x1b[200~abandon\r\x1b[201~", "abandon\r", "a\ra\r", &long]
    {
        let mut ann = Typist::at(Fight);
        paste.as_bytes().chunks(16).for_each(|read| _ = ann.press(read, 1));
        assert!(ann.press("", 500).sent.is_empty(), "{paste:?}");
        assert!(ann.line().text.starts_with('a') && ann.line().warning == Some(KeyWarning::Pasted));
    }
    assert!(Typist::at(Fight).press("aaaa", 500).sent.is_empty());
    let mut ann = Typist::at(Fight);
    assert_eq!(ann.press("\r", 500).press("say hi\r\rabandon\r", 500).sent, ["say hi"]);
}

#[test]
fn a_word_typed_without_enter_goes_to_the_line_whole() {
    for gap in [30, 100, 170, 290] {
        let mut ann = Typist::at(Fight);
        assert_eq!(
            ann.type_out("say hi\rabc\r", gap).type_out("7\r", 400).sent,
            ["say hi", "abc", "7"]
        );
    }
}

#[test]
fn a_line_that_is_rubbed_out_stays_open() {
    assert!(Typist::at(Quest).type_out("7\x7f", 200).press(LEFT, 500).sent.is_empty());
}

#[test]
fn an_arrow_that_repeats_slowly_makes_no_risky_move() {
    let mut ann = Typist::at(Fight);
    assert!((0..21).fold(&mut ann, |ann, _| ann.press(LEFT, 250)).press("", 500).sent.is_empty());
}

#[test]
fn ctrl_d_leaves_only_outside_a_game() {
    assert!(
        Typist::at(Lobby).press("\x04", 0).has_quit && !Typist::at(Quest).press("\x04", 0).has_quit
    );
}

#[test]
fn a_move_key_only_uncovers_a_scene_that_is_covered() {
    let mut ann = Typist { is_scene_covered: true, ..Typist::at(Fight) };
    assert!(ann.press("a", 500).sent.is_empty() && !ann.is_scene_covered);
}

#[test]
fn enter_opens_the_line_and_escape_closes_it() {
    let mut ann = Typist::at(Quest);
    assert!(!ann.line().is_open && ann.press("\r", 0).line().is_open);
    assert!(ann.type_out("as\x1b", 10).line().is_open && !ann.press("", 200).line().is_open);
    assert_eq!(
        ann.press("\r", 0).press("\x1b]", 200).press("\x1b", 200).press("s", 0).sent,
        ["south"]
    );
}

#[test]
fn the_line_has_editing_and_a_history_without_passwords() {
    let mut ann = Typist::at(Lobby);
    ann.press(format!("ay 你好x\x7f\x01s\x1b[F!{LEFT}\x1b[3~\r"), 0).press("top lair\x17\x08\r", 0);
    ann.moves_to(Password, true).press(format!("{UP}hunter2"), 0);
    assert_eq!(ann.line().text, "*******");
    ann.press("\rhalf", 0).moves_to(Lobby, false).press("draft", 0);
    assert_eq!(ann.sent, ["say 你好", "top", "hunter2"]);
    let shown = [UP, UP, UP, DOWN, DOWN].map(|key| ann.press(key, 0).line().text);
    assert_eq!(shown, ["top", "say 你好", "say 你好", "top", "draft"]);
}

#[test]
fn a_full_line_and_a_foreign_encoding_are_named() {
    let line = Typist::at(Lobby).press("x".repeat(2000), 0).line();
    assert_eq!((line.text.len(), line.warning), (1024, Some(KeyWarning::LineFull)));
    assert_eq!(Typist::at(Lobby).press(b"Jos\x82", 0).line().warning, Some(KeyWarning::NotUtf8));
}

#[test]
fn ctrl_c_leaves_only_when_pressed_twice_running_even_in_an_endless_paste() {
    let mut ann = Typist::at(Fight);
    assert!(!ann.type_out("\x03x\x03", 200).has_quit);
    assert!(ann.press("\x1b[200~abc", 200).type_out("\x03\x03", 200).has_quit);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_the_same_keys_however_they_are_split(
        pieces in prop::collection::vec(
            prop_oneof![
                prop::collection::vec(any::<u8>(), 1..4),
                "\x1b(\\[20[01]~|\\[[0-9;]{0,40}[A-H~]|O[A-M])?|[as\r\x7f]|\\PC{1,300}".prop_map(String::into_bytes),
            ],
            0..20,
        ),
        read_size in 1..20_usize,
    ) {
        check_keyboard(&pieces.concat(), read_size);
    }
}
