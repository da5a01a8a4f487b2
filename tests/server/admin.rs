//! `yore admin`.

use std::io::Write;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use serde_json::json;

#[cfg(target_os = "linux")]
use crate::support::Client;
use crate::support::{Bot, Ran, Yore, assert_has, run, yore_in};

#[track_caller]
fn assert_fails(yore: &Yore, arguments: &str, complaint: &str) {
    let ran = yore.run(arguments);
    assert_eq!(ran.code, 1, "{}", ran.out);
    assert_has(&ran.err, complaint);
}

#[test]
fn who_announce_and_kick_work_and_are_logged() {
    let mut yore = Yore::start();
    let mut ann = yore.bot("Ann").listening();
    let state = ann.ask("lair")["state"].take();
    let who = yore.run_ok("admin who");
    assert_eq!(
        who.split_whitespace().take(5).collect::<Vec<_>>(),
        ["Ann", "127.0.0.1", "in", "a", "ranked"]
    );
    yore.run_ok("admin announce Pizza\x1b[2J is here");
    assert_eq!(
        ann.notice(),
        json!({"type": "notice", "kind": "announcement", "text": "Pizza is here"})
    );
    yore.run_ok("admin kick ann");
    assert_eq!(ann.closing(), "kicked");
    assert_fails(&yore, "admin kick bob", "bob is not online");
    assert_eq!(yore.bot("ann").ask("lair")["state"], state);
    drop(ann);
    let log = yore.stop();
    assert!(log.matches("yore admin ").count() == 4 && !log.contains('\x1b'), "{log}");
}

#[test]
fn a_mute_survives_a_restart_until_it_is_lifted() {
    let yore = Yore::start();
    yore.run_ok("admin mute ANN");
    let yore = yore.restart();
    let (mut ann, _bob) = (yore.bot("ann"), yore.bot("bob").listening());
    assert_eq!([ann.refused("say hi"), ann.refused("tell bob hi")], ["muted", "muted"]);
    yore.run_ok("admin unmute ann");
    ann.ask("say hi");
    assert_fails(&yore.restart(), "admin unmute ann", "no such ban or mute");
}

#[test]
fn a_banned_name_is_sent_away_and_kept_out() {
    let yore = Yore::start();
    let mut rude = yore.bot("Rude");
    yore.run_ok("admin ban rude");
    assert_eq!(rude.closing(), "banned");
    let yore = yore.restart();
    assert_eq!(yore.run_ok("admin bans"), "rude is banned\n");
    let mut again = Bot::over(yore.connect());
    assert_eq!(again.refused("RUDE"), "banned");
    assert_eq!(again.closing(), "banned");
    yore.run_ok("admin unban rude");
    assert_has(&yore.connect().ask("rude"), "Well met");
    assert_fails(&yore, "admin ban 1.2.3", "neither a name nor an IP address");
}

#[test]
#[cfg(target_os = "linux")]
fn a_banned_address_is_sent_away_and_kept_out() {
    let yore = Yore::start();
    let (mut there, mut here) = (Bot::over(Client::from_elsewhere(yore.address)), yore.bot("ann"));
    yore.run_ok("admin ban ::ffff:127.0.0.2");
    assert_eq!(there.closing(), "banned");
    here.ask("who");
    let yore = yore.restart();
    assert_has(&Client::from_elsewhere(yore.address).rest(), "banned");
    yore.run_ok("admin unban 127.0.0.2");
    assert_has(&Client::from_elsewhere(yore.address).prompt(), "Welcome");
}

#[test]
fn a_reset_password_gives_the_name_back_with_its_results() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.lose("lair");
    ann.register("forgotten");
    let printed = yore.run_ok("admin reset-password ann");
    let mut ann = yore.bot("ann");
    for line in [printed.lines().last().unwrap(), "hunter2", "hunter2"] {
        ann.ask(line);
    }
    assert_eq!(ann.ask("stats")["stats"]["bots"]["lair"]["games"], 1);
    assert_fails(&yore, "admin reset-password bob", "Nobody has the name");
}

#[test]
fn forget_shows_what_would_go_and_removes_it_only_after_a_yes() {
    let yore = Yore::start();
    let [mut online, ..] = ["Bot1", "bot2", "robot"].map(|name| yore.bot(name)).map(|mut bot| {
        bot.lose("lair");
        bot.lose("daily");
        bot.ask("quest");
        bot
    });
    let answer = |answer: &str| {
        let mut forget = yore_in(yore.folder.path());
        forget.args(["admin", "forget", "BOT*"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = forget.stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(answer.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let shown = String::from_utf8(output.stdout).unwrap();
        assert!(shown.contains("players: 2, results: 4") && shown.contains("Bot1"), "{shown}");
        output.status.success()
    };
    let rows = |yore: &Yore, board| yore.bot("asker").ask(board)["board"].as_array().unwrap().len();
    assert!(!answer("") && !answer("no\n"));
    assert_eq!(rows(&yore, "top bots"), 3);
    assert!(answer("yes\n"));
    assert_eq!(online.closing(), "kicked");
    assert_eq!([rows(&yore, "top bots"), rows(&yore, "top daily bots")], [1, 1]);

    let yore = yore.restart();
    assert_eq!(Bot::over(yore.connect()).ask("bot1")["paused"], json!([]));
    let mut newcomer = yore.bot("robot2");
    newcomer.ask("lair");
    assert_has(&yore.run_ok("admin forget robot* --yes"), "Players forgotten: 2.");
    assert_eq!(newcomer.closing(), "kicked");
    assert_eq!(yore.bot("ann").lose("lair")["id"], 7, "an id is never used twice");
    assert_fails(&yore, "admin forget robot* --yes", "No player matches");
}

#[test]
fn with_no_server_running_it_says_so() {
    let mut yore = Yore::start();
    yore.kill();
    assert_fails(&yore, "admin who", "No server is running");
    assert_has(&run(yore.folder.path(), "admin --data nowhere bans").err, "No server is running");
}

#[test]
#[cfg(unix)]
fn only_the_owner_and_only_the_socket_have_admin_power() {
    let yore = Yore::start();
    let mode = |name| yore.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("yore-data"), mode("yore-data/admin.sock")], [0o700, 0o600]);
    assert_eq!([mode("yore-data/yore.db"), mode("yore-data/yore.db-wal")], [0o600; 2]);
    for line in ["admin who", "kick ann", "announce hi", r#"{"Kick":{"name":"ann"}}"#] {
        assert_eq!(yore.bot("ann").refused(line), "unknown_command");
    }
    assert_has(&yore.get("/admin"), "404");
}

#[test]
#[cfg(target_os = "linux")]
fn a_data_folder_too_deep_for_a_socket_path_still_works() {
    let yore = Yore::with(&format!("server.data = '{}'", "deep/".repeat(40)));
    assert_has(&yore.run_ok("admin who"), "Nobody is logged in");
}

#[test]
fn a_sanction_says_when_nobody_has_the_name_and_a_ban_how_to_clear_the_boards() {
    let yore = Yore::start();
    yore.bot("rude").lose("lair");
    let _online = yore.bot("loud");
    assert_has(&yore.run_ok("admin mute all"), "nobody has that name yet");
    assert_has(&yore.run_ok("admin ban typo"), "nobody has that name yet");
    assert_has(&yore.run_ok("admin ban rude"), "yore admin forget rude");
    assert_eq!(yore.run_ok("admin mute loud"), "loud is muted.\n");
}

#[test]
fn announce_says_how_many_heard_and_names_its_limit() {
    let yore = Yore::start();
    let _players = (yore.bot("deaf"), yore.person("ann"));
    assert_has(&yore.run_ok("admin announce hi"), "1 of 2 players");
    assert_fails(&yore, &format!("admin announce {}", "x".repeat(20_000)), "16 KiB");
}

#[test]
fn a_space_may_stand_for_a_hyphen_in_the_name_of_an_existing_player() {
    let yore = Yore::start();
    yore.bot("Max-Thomas").lose("lair");
    yore.run_ok("admin contest open 7B");
    let run = |words: &str, name: &str| {
        Ran::of(yore_in(yore.folder.path()).arg("admin").args(words.split(' ')).arg(name))
    };
    for words in [
        "mute",
        "unmute",
        "ban",
        "unban",
        "players",
        "group move 7B",
        "contest admit",
        "contest remove",
        "reset-password",
        "forget --yes",
    ] {
        assert_eq!(run(words, "Max Thomas").code, 0, "{words}");
        if words == "mute" {
            assert_has(&run("forget --yes", "Max T*").err, "No player matches");
        }
    }
    for words in ["mute", "ban", "contest admit"] {
        assert_has(&run(words, "Max Thomas").err, "Nobody has the name Max-Thomas");
    }
}

#[test]
fn a_player_who_has_only_just_arrived_can_be_renamed_or_moved() {
    let yore = Yore::start();
    let (mut rude, _ann) = (yore.bot("Rude"), yore.bot("ann"));
    assert_has(&yore.run_ok("admin rename rude Polite"), "Rude is now Polite");
    assert_eq!(rude.closing(), "kicked");
    yore.run_ok("admin group move 7B ann polite");
    assert_eq!(yore.run_ok("admin group list"), "7B: 2 players\n");
    assert_has(&yore.run_ok("admin ban 127.0.0.1"), "127.0.0.1 is banned. Disconnected: ann.");
}

#[test]
fn a_rename_inherits_no_mute_and_ends_no_ignoring() {
    let yore = Yore::start();
    yore.bot("Emma").lose("lair");
    yore.run_ok("admin mute Emma");
    yore.run_ok("admin forget Emma --yes");
    yore.bot("Emam").lose("lair");
    let mut bob = yore.bot("bob");
    bob.ask("ignore Emam");
    yore.run_ok("admin rename Emam Emma");
    let mut emma = yore.bot("Emma");
    emma.ask("say hello");
    assert_eq!(emma.refused("watch bob"), "ignored");
    assert_has(&yore.restart().run_ok("admin bans"), "Nobody is banned or muted");
}

#[test]
fn a_refused_leave_writes_nothing() {
    let yore = Yore::start();
    yore.run_ok("admin contest open 7B");
    let mut ann = yore.bot("ann");
    let commits = yore.metric("yore_store_commit_seconds_count");
    assert_eq!(ann.refused("contest leave"), "not_entered");
    assert_eq!(yore.metric("yore_store_commit_seconds_count"), commits);
}
