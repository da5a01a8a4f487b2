//! These test decoding and editing. The tests of move keys are in `connection/key_tests.rs`.

use proptest::prelude::*;
use tokio::time::Instant;

use super::fuzzing::{check_keyboard, keys};
use super::{Arrow, Editor, Key, Loss};
use crate::command::Command;
use crate::display::Input;
use crate::display::full_screen::keys::{InputLine, KeyEffect, KeyWarning, Keys, Situation};
use crate::display::full_screen::move_keys::MoveKey;
use crate::display::lines::{self, Echo};
use crate::game::tests::seeded;
use crate::messages::Prompt::{self, Lobby, Password, Quest};
use crate::tools::Line;

/// Simulates a player at a full screen whose only move keys, in a game, are `s` and the down arrow.
#[derive(Default)]
struct Typist {
    keys: Keys,
    editor: Editor,
    requests: Vec<KeyEffect>,
}

impl Typist {
    /// Types the bytes as one read.
    fn press(&mut self, prompt: Prompt, bytes: impl AsRef<[u8]>) -> InputLine {
        let (letter, arrow, command) = (Some('s'), Some(Arrow::Down), Command::Look);
        let south = [MoveKey { letter, arrow, command, line: "south", is_allowed: true }];
        let moves = if prompt == Quest { &south[..] } else { &[] };
        let situation = Situation { prompt, moves, is_scene_covered: false };
        for key in keys([bytes.as_ref()]) {
            self.requests.extend(self.keys.press(key, &mut self.editor, situation, Instant::now()));
        }
        self.keys.input_line(&self.editor, situation)
    }
}

fn line(text: &str) -> KeyEffect {
    KeyEffect::Line(Line::clean(text.as_bytes()))
}

fn typed(text: &str) -> Input {
    Input::Line(Line::clean(text.as_bytes()))
}

/// Types the reads in line mode. Returns what a terminal of this width then shows, and the inputs
/// that were sent.
fn in_lines(columns: u16, reads: &[&str]) -> (String, Vec<Input>) {
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), columns.try_into().unwrap(), 0);
    let (mut editor, mut echo, mut requests) = (Editor::default(), Echo::default(), Vec::new());
    terminal.process(b"> ");
    for key in keys(reads.iter().map(|read| read.as_bytes())) {
        match lines::press(key, &mut editor, Lobby) {
            Some(request) => requests.push(request),
            None => terminal.process(&echo.update(editor.text(), "> ", columns.into())),
        }
    }
    (terminal.screen().contents().trim_end().into(), requests)
}

#[test]
fn function_keys_shifted_arrows_and_the_mouse_are_never_a_move_or_a_letter() {
    for bytes in [
        "\x1bO2S",
        "\x1bOS",
        "\x1b[1;2B",
        "\x1b[[A",
        "\x1b[15~",
        "\x1bs",
        "\x1b[<0;5;5M",
        "\x1b[Mass",
    ] {
        let mut ann = Typist::default();
        assert!(!ann.press(Quest, bytes).is_open && ann.requests.is_empty(), "{bytes:?}");
    }
    assert_eq!(keys([&b"\x1b[<64;9;9M\x1b[<65;9;9M"[..]]), [Key::WheelUp, Key::WheelDown]);
}

#[test]
fn the_keypad_types_digits_in_its_application_mode() {
    let mut ann = Typist::default();
    ann.press(Quest, "\x1bOq\x1bOy\x1bOM");
    assert_eq!(ann.requests, [line("19")]);
}

#[test]
fn alt_edits_by_word_or_does_nothing() {
    for (bytes, text) in [
        ("\x1b\x7f", "say one "),
        ("\x1bbX", "say one Xtwo"),
        ("\x1b[1;3DX", "say one Xtwo"),
        ("\x1b\x1b[DX", "say one Xtwo"),
        ("\x1bd\x1b]", "say one two"),
    ] {
        assert_eq!(
            Typist::default().press(Lobby, format!("say one two{bytes}")).text,
            text,
            "{bytes:?}"
        );
    }
}

#[test]
fn a_paste_is_never_played_or_sent() {
    let mut ann = Typist::default();
    let shown = ann.press(Quest, "\x1b[200~s\rabandon\r\x1b[201~");
    assert_eq!((&*shown.text, shown.warning), ("s abandon ", Some(KeyWarning::Pasted)));
    assert_eq!(ann.requests, []);
}

#[test]
fn ctrl_d_leaves_only_outside_a_game_and_ctrl_c_only_twice_running() {
    for (prompt, bytes, has_quit) in [
        (Lobby, "\x04", true),
        (Quest, "\x04", false),
        (Quest, "\x03x\x03", false),
        (Quest, "\x1b[200~abc\x03\x03", true),
    ] {
        let mut ann = Typist::default();
        ann.press(prompt, bytes);
        assert_eq!(ann.requests.contains(&KeyEffect::Quit), has_quit, "{bytes:?}");
    }
}

#[test]
fn the_line_has_editing_and_a_history_without_passwords() {
    let (mut ann, [up, down]) = (Typist::default(), ["\x1bOA", "\x1b[B"]);
    ann.press(Lobby, "ay 你好x\x7f\x01s\x1b[F!\x1b[D\x1b[3~\rtop lair\x17\x08\r");
    assert_eq!(ann.press(Password, format!("{up}hunter2")).text, "*******");
    ann.press(Password, "\r");
    ann.press(Lobby, "draft");
    assert_eq!(ann.requests, ["say 你好", "top", "hunter2"].map(line));
    let shown = [up, up, up, down, down].map(|key| ann.press(Lobby, key).text);
    assert_eq!(shown, ["top", "say 你好", "say 你好", "top", "draft"]);
}

#[test]
fn a_full_line_and_another_encoding_are_named() {
    let full = Typist::default().press(Lobby, "x".repeat(2000));
    assert_eq!((full.text.len(), full.warning), (1024, Some(KeyWarning::Lost(Loss::LineFull))));
    assert_eq!(Typist::default().press(Lobby, b"Jos\xe9!").text, "Jos!");
    assert_eq!(
        Typist::default().press(Lobby, b"Jos\x82").warning,
        Some(KeyWarning::Lost(Loss::NotUtf8))
    );
    assert_eq!(in_lines(80, &[&"x".repeat(1025), "\rok\r"]).1, [Input::TooLong, typed("ok")]);
}

#[test]
fn in_lines_the_screen_is_what_is_sent() {
    assert_eq!(
        in_lines(80, &["say 你好吗\x7f\x7f!\r"]),
        ("> say 你!".into(), vec![typed("say 你!")])
    );
    assert_eq!(in_lines(80, &["\x1b", "who\x1b[[A\x1b[D\r"]), ("> who".into(), vec![typed("who")]));
    let (shown, sent) = in_lines(10, &["say one two\x17x\x7f\x7f\x7f\x7fn\r"]);
    assert_eq!(
        (shown.lines().last().map(str::trim_end), sent),
        (Some("> say on"), vec![typed("say on")])
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_the_same_keys_however_they_are_split(
        pieces in prop::collection::vec(
            prop_oneof![
                prop::collection::vec(any::<u8>(), 1..4),
                "\x1b(\\[20[01]~|\\[[0-9;]{0,40}[A-M~]|O[A-y])?|[as\r\x7f]|\\PC{1,300}".prop_map(String::into_bytes),
            ],
            0..20,
        ),
        read_size in 1..20_usize,
    ) {
        check_keyboard(&pieces.concat(), read_size);
    }
}
