//! Whatever a release stored opens whole. Each fixture was written by that release, and never changes.

use std::path::Path;

use serde_json::json;

use crate::support::{Bot, Client, Yore, assert_has};

fn open(fixture: &str) -> Yore {
    Yore::with_database(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(fixture))
}

#[test]
fn format_1_keeps_every_player_password_result_save_replay_and_ban() {
    let yore = open("format-1.db").restart();
    let mut zoe = Bot::over(yore.connect());
    assert_eq!(zoe.ask("ZOË")["screen"], "password");
    assert_eq!(zoe.refused("open"), "wrong_password");
    let paused = json!([{"game": "quest", "turns": 2}, {"game": "daily", "turns": 0}]);
    assert_eq!(zoe.ask("open sesame")["paused"], paused);
    assert_eq!(zoe.lose("quest")["turns"], 2);
    assert_eq!(zoe.lose("daily")["daily"], json!({"day": "2026-12-25", "number": 2, "of": 4}));
    assert_eq!(zoe.ask("stats robo")["stats"]["bots"]["lair"]["wins"], 3);

    let results = [
        ("Zoë", "gold", 12),
        ("Zoë", "abandoned", 0),
        ("Robo", "gold", 7),
        ("Robo", "gold", 19),
        ("Robo", "pit", 20),
        ("Robo", "gold", 7),
    ];
    for (id, (name, cause, turns)) in (1..).zip(results) {
        assert_eq!(zoe.ask(&format!("replay {id}"))["replay"]["name"], name);
        let result = zoe.ask("all")["result"].take();
        assert_eq!((&result["cause"], &result["turns"]), (&json!(cause), &json!(turns)));
    }

    assert_eq!(zoe.refused("say hi"), "muted");
    assert_eq!(Bot::over(yore.connect()).refused("rude"), "banned");
    if cfg!(target_os = "linux") {
        assert_has(&Client::from_host(9, yore.address).rest(), "banned");
    }
}

#[test]
fn format_2_keeps_its_contests_controls_and_host_key() {
    let yore = open("format-2.db").restart();
    assert_eq!(yore.ssh_fingerprint, "SHA256:YU5KnSJk8BbGmgWAVu+8aqRMKS0Nj5S/9FCNsioiBYM");
    assert_has(&yore.run_ok("export --contest 7B"), "people,1,Zoë,0,1,lost,");
    let robo = Client::new(yore.address).pipe("tulip\nRobo\nb4jm8px27k\n");
    assert_has(&robo, "temporary password is used up");
    yore.run_ok("admin join-code off");
    let mut zoe = Bot::over(yore.connect());
    zoe.ask("Zoë");
    assert_eq!(zoe.ask("open sesame")["paused"], json!([{"game": "quest", "turns": 1}]));
    assert_eq!(zoe.refused("say hi"), "chat_off");
    for (id, mode) in (1..).zip(["ranked", "daily", "contest"]) {
        assert_eq!(zoe.ask("history")["history"][3 - id]["mode"], mode);
    }
    assert_eq!(zoe.ask("replay 3")["replay"]["cause"], "abandoned");
}

#[test]
fn names_and_passwords_that_newer_rules_would_refuse_still_log_in() {
    let yore = open("format-1-names.db");
    let _anna = yore.connect().ask("anna");
    for name in ["who", "host", "ann\u{430}", "\u{430}dmin"] {
        assert_eq!(yore.bot(name).ask("stats")["stats"]["bots"]["lair"]["games"], 1);
    }
    let passwords: [(&str, &[u8]); 5] = [
        ("nino", "nin\u{303}o".as_bytes()),
        ("nino", "ni\u{f1}o".as_bytes()),
        ("nina", "ni\u{f1}a".as_bytes()),
        ("nina", "nin\u{303}a".as_bytes()),
        ("jose", b"Jos\x82"),
    ];
    for (name, password) in passwords {
        assert_has(&yore.connect().pipe([name.as_bytes(), b"\n", password].concat()), "Well met");
    }
}
