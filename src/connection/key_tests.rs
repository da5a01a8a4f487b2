//! Runs the cases in `tests/keys.json` against the full screen. `tests/browser/keys.test.js` runs
//! them against the page.

use std::time::Duration;

use serde::Deserialize;

use super::fuzzing::{TestClient, services};
use crate::display::{Display, Input};

const GAPS_MS: [u64; 6] = [30, 100, 200, 300, 390, 500];

#[derive(Deserialize)]
struct Case {
    name: String,
    /// The lines that lead to where the keys are pressed.
    typed: Vec<String>,
    keys: Vec<String>,
    moves: Vec<String>,
    /// The moves to expect when keys are over 400 ms apart, if they differ from `moves`.
    slow_moves: Option<Vec<String>>,
}

fn bytes_of(key: &str) -> &str {
    match key {
        "ArrowUp" => "\x1b[A",
        "ArrowDown" => "\x1b[B",
        "ArrowRight" => "\x1b[C",
        "ArrowLeft" => "\x1b[D",
        "Enter" => "\r",
        "Escape" => "\x1b",
        "Backspace" => "\x7f",
        _ => key,
    }
}

/// Presses the case's keys `gap` apart, and returns the moves that a watcher sees.
async fn play(case: &Case, gap: Duration) -> Vec<String> {
    let (services, _folder) = services();
    let ann = TestClient::with_display(&services, Display::full_screen);
    let mut bob = TestClient::connect(&services);
    bob.ask(b"bob").await;
    ann.press(format!("ann\r{}\r", case.typed[0]).as_bytes()).await;
    for line in &case.typed[1..] {
        ann.press(format!("\r{line}\r").as_bytes()).await;
    }
    bob.ask(b"watch ann").await;
    tokio::time::pause();
    for key in &case.keys {
        ann.press(bytes_of(key).as_bytes()).await;
        tokio::time::sleep(gap).await;
    }
    tokio::time::resume();
    ann.send(vec![Input::End]).await;
    let mut seen = String::new();
    while !seen.contains("ann has left") {
        seen += &bob.outputs.recv().await.unwrap().text;
    }
    let moves = seen.lines().filter_map(|line| line.strip_prefix("[ann, turn ")?.split_once(": "));
    moves.map(|(_, made)| made.trim_end_matches(']').into()).collect()
}

#[tokio::test]
async fn keys_make_these_moves_at_any_pace() {
    for case in serde_json::from_str::<Vec<Case>>(include_str!("../../tests/keys.json")).unwrap() {
        for gap in GAPS_MS {
            let expected = case.slow_moves.as_ref().filter(|_| gap > 400).unwrap_or(&case.moves);
            assert_eq!(
                play(&case, Duration::from_millis(gap)).await,
                *expected,
                "{} at {gap} ms",
                case.name
            );
        }
    }
}
