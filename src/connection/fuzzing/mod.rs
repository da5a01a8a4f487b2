//! What must hold of a whole session for any input, in every display. The property tests and the
//! fuzzer both check it.

mod client;

#[cfg(test)]
pub use client::{ChannelLink, POISON, TestClient, services};

use serde_json::Value;

use crate::command::{self, Command};
use crate::display::{Display, Input, Typing};
use crate::messages::Prompt;
use crate::tools::{Line, MAX_LINE_BYTES};
use client::Output;

/// A line that is one byte over 127 stands for one of these commands, so that random input reaches
/// deep into the game.
const COMMANDS: &str = "\
    ann|bob|json|lair|quest|lair 7|quest 7|daily|lobby|abandon|look|map|describe|rules|help|top|\
    top daily|stats|history|who|say hi|tell bob hi|watch bob|replay 1|replay 2|all||register|\
    color on|notices off|w|a|s|d|wwwdddd|p|r|cast|hide|cast 1|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|\
    16|again|back|fight|3 11 17|5d|reply hi|help move|top 30|hint|review|review 1|contest|\
    top contest|top lair week|ignore bob|screen on|screen off";

/// In the full screen, one of these follows each line.
const KEYS: [&str; 9] =
    ["", "", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\t", "\x1b[5~", "\x1b[<65;1;1M"];

/// Plays the lines in each display, with another player in the middle of a game.
pub fn check_session(script: &[u8]) {
    let lines: Vec<_> = script
        .split(|&byte| byte == b'\n')
        .map(spelled_out)
        .take_while(|line| !ends_session(line))
        .collect();
    let is_plain = lines.iter().all(|line| line.is_ascii());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    runtime.block_on(async {
        let (services, _folder) = client::services();
        let mut bob = client::TestClient::connect(&services);
        bob.ask(b"bob").await;
        bob.ask(b"quest").await;
        check_lines(client::TestClient::connect(&services), &lines, is_plain).await;
        check_page(client::TestClient::with_display(&services, |_| Display::browser()), &lines)
            .await;
        check_full_screen(
            client::TestClient::with_display(&services, Display::full_screen),
            &lines,
        )
        .await;
        services.hub.connections.close_all().await;
        services.store.close().await;
        let faults = services.metrics.to_text();
        assert!(faults.contains(r#"{reason="fault"} 0"#), "a connection's task panicked");
    });
}

fn spelled_out(line: &[u8]) -> &[u8] {
    match line {
        &[code @ 128..=255] => COMMANDS.split('|').cycle().nth(code.into()).unwrap().as_bytes(),
        _ => &line[..line.len().min(MAX_LINE_BYTES)],
    }
}

fn ends_session(line: &[u8]) -> bool {
    let line = Line::clean(line);
    command::parse(line.as_str(), Prompt::Lobby) == Ok(Command::Quit)
        || line.as_str() == client::POISON
}

/// Each line gets exactly one well-formed reply, as text or as JSON.
async fn check_lines(mut client: client::TestClient, lines: &[&[u8]], is_plain: bool) {
    for line in lines {
        client.send(vec![Input::Line(Line::clean(line))]).await;
        let mut outputs = client.take_outputs();
        // The server sends a bare line ending to finish the last prompt before the first JSON.
        outputs.retain(|output| output.text != "\r\n");
        assert_eq!(outputs.iter().filter(|output| output.is_reply).count(), 1);
        for Output { text, typing, .. } in outputs {
            assert!(text.is_ascii() || !is_plain, "{text}");
            if text.contains("Wrong password") {
                // More guesses would be made to wait.
                return;
            } else if typing == Typing::Script {
                for line in text.strip_suffix('\n').unwrap().split('\n') {
                    assert!(serde_json::from_str::<Value>(line).unwrap()["type"].is_string());
                }
                continue;
            }
            assert!(text.ends_with(": ") || text.ends_with("> "), "{text}");
            for line in text.split("\r\n") {
                assert!(!line.contains(|c: char| c.is_control() && c != '\x1b'), "{line:?}");
                assert!(!line.is_ascii() || textwrap::core::display_width(line) <= 80, "{line}");
            }
        }
    }
}

/// Each line, and each press of a button between them, gets exactly one frame with a scene.
async fn check_page(mut client: client::TestClient, lines: &[&[u8]]) {
    let mut ask = async |input| {
        client.send(vec![input]).await;
        let mut replies = client.take_outputs().into_iter().filter(|output| output.is_reply);
        let frame: Value = serde_json::from_str(&replies.next().unwrap().text).unwrap();
        assert!(replies.next().is_none() && frame["ok"].is_boolean(), "{frame}");
        frame
    };
    for (index, line) in lines.iter().enumerate() {
        let frame = ask(Input::Line(Line::clean(line))).await;
        if frame["screen"] == "password" && frame["ok"] == false {
            return;
        }
        let scene = &frame["scene"];
        let controls = scene["controls"].as_array().unwrap();
        let pressed = controls.get(index % 20).and_then(|control| control["line"].as_str());
        if let Some(button) = pressed
            && !ends_session(button.as_bytes())
        {
            ask(Input::Tap(button.into(), scene["id"].as_u64().unwrap() as u32)).await;
        }
    }
}

/// Checks that no keys make the server send a stray control character in the full screen.
async fn check_full_screen(mut client: client::TestClient, lines: &[&[u8]]) {
    for (line, key) in lines.iter().zip(KEYS.iter().cycle()) {
        client.press(&[line, &b"\r"[..], key.as_bytes()].concat()).await;
        for Output { text, typing, .. } in client.take_outputs() {
            if text.contains("Wrong password") || text.contains("wrong_password") {
                return;
            }
            let is_stray = |c: char| c.is_control() && !matches!(c, '\x1b' | '\x07');
            assert!(typing != Typing::SingleKeys || !text.contains(is_stray), "{text:?}");
        }
    }
}
