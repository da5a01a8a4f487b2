//! Classes made from lists, their contests and sheets, and renaming.

use std::collections::BTreeMap;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::{Bot, Client, Yore, assert_has};

/// Adds a list, and returns each temporary password by its name.
fn add(yore: &Yore, group: &str, list: impl AsRef<[u8]>) -> BTreeMap<String, String> {
    std::fs::write(yore.path("list.txt"), list).unwrap();
    slips_in(&yore.run_ok(&format!("admin group add {group} list.txt")))
}

fn slips_in(printed: &str) -> BTreeMap<String, String> {
    let slips = printed.lines().map(|line| line.split_once('\t').unwrap());
    slips.map(|(name, password)| (name.to_owned(), password.to_owned())).collect()
}

/// Logs in with a temporary password, and replaces it.
fn member(yore: &Yore, name: &str, slips: &BTreeMap<String, String>) -> Bot {
    let mut bot = yore.bot(name);
    bot.ask(&slips[name]);
    assert_eq!(bot.refused(&slips[name]), "password_needed", "it cannot replace itself");
    bot.ask("hunter2");
    assert_eq!(bot.ask("hunter2")["screen"], "lobby");
    bot
}

#[test]
fn a_list_gives_the_same_players_however_it_was_saved() {
    let yore = Yore::start();
    let utf16 = "\u{feff}Liam\tO'Brien\r\nZoë\tNg\r\n".encode_utf16();
    let lists: [Vec<u8>; 6] = [
        "Liam O'Brien\nZoë Ng".into(),
        "\u{feff}Liam O'Brien\r\n\r\nZoë Ng\r\n".into(),
        "Liam,O'Brien\n,\n\"Zoë\",\"Ng\"\n".into(),
        "Liam; O\u{2019}Brien\rZoe\u{308};Ng\r".into(),
        utf16.clone().flat_map(u16::to_le_bytes).collect(),
        utf16.flat_map(u16::to_be_bytes).collect(),
    ];
    for list in lists {
        std::fs::write(yore.path("list.txt"), list).unwrap();
        assert_eq!(yore.run_ok("admin group add 7B list.txt --dry-run"), "Liam-OBrien\nZoë-Ng\n");
        yore.run_ok("admin group add 7B list.txt");
    }
    assert_eq!(yore.run_ok("admin group list"), "7B: 2 players\n");
    std::fs::write(yore.path("latin.txt"), b"Zo\xeb\n").unwrap();
    assert_has(&yore.run("admin group add 7B latin.txt").err, "not Unicode");
}

#[test]
fn a_list_with_a_bad_line_changes_nothing_and_each_such_line_is_named() {
    let yore = Yore::start();
    yore.bot("Cy").lose("lair");
    std::fs::write(yore.path("list.txt"), "Ann\n7up\n\nann\nCy\nYou\n").unwrap();
    let ran = yore.run("admin group add 7B list.txt");
    assert_eq!((ran.code, ran.out.as_str()), (1, ""));
    for part in [
        "Line 2, 7up",
        "Line 4, ann: It is in the list twice",
        "Line 5, Cy",
        "group move",
        "Line 6, You",
    ] {
        assert_has(&ran.err, part);
    }
    assert!(!yore.run_ok("admin players").contains("Ann"));
    yore.run_ok("admin group move 7B cy");
    let mut in_her_first_game = yore.bot("ann");
    in_her_first_game.ask("lair");
    assert_eq!(add(&yore, "7b", "Ann\nCy").into_keys().collect::<Vec<_>>(), ["Ann"]);
}

#[test]
fn a_term_runs_from_lists_to_sheets_and_is_cleared_up() {
    let yore = Yore::start();
    let (first, second) = (add(&yore, "7B", "Ann\nBob"), add(&yore, "7C", "Cy"));
    let (mut ann, mut cy) = (member(&yore, "Ann", &first), member(&yore, "Cy", &second));
    assert!(add(&yore, "7B", "Ann\nBob").is_empty());
    assert_eq!(yore.run_ok("admin group slips 7B"), format!("Bob\t{}\n", first["Bob"]));

    yore.run_ok("admin contest open Heat --for 7b --lairs 1 --quests 0");
    assert_eq!(cy.refused("contest"), "not_invited");
    ann.ask("contest");
    assert_has(&yore.run_ok("admin contest show"), "Yet to enter: Bob");
    assert!(!yore.get("/board.json").contains("Bob"));
    assert_eq!(yore.run("admin contest stop Other").code, 1);
    yore.run_ok("admin contest start --countdown 0");
    ann.lose("contest");

    yore.run_ok("admin contest open Own --same-as Heat --for 7B");
    assert_has(&yore.run_ok("admin contest show"), "Yet to enter: Bob\n");
    yore.run_ok("admin contest cancel");
    yore.run_ok("admin contest open Again --same-as Heat");
    assert_eq!(ann.refused("contest"), "not_invited");
    cy.ask("contest");
    yore.run_ok("admin contest admit ann");
    yore.run_ok("admin contest cancel Again");
    ann.lose("lair");
    let mut yore = yore.restart();
    let sheet = "\u{feff}name,games,wins,bot_games,bot_wins,daily_days,Heat wins,Heat place\n\
                 Ann,0,0,1,0,0,0,\nBob,0,0,0,0,0,,\n";
    assert_eq!(yore.run_ok("export --group 7b").replace('\r', ""), sheet);

    assert_eq!(yore.run("admin contest cancel Heat").code, 1, "a finished one needs a yes");
    yore.run_ok("admin contest cancel Heat --yes");
    yore.run_ok("admin forget --group 7B --yes");
    yore.run_ok("admin group remove 7C");
    assert_has(&yore.run_ok("admin group list"), "There is no group");
    assert_eq!(yore.run_ok("admin players").lines().count(), 2);
    let log = yore.stop();
    assert!(first.values().all(|password| !log.contains(password)));
}

#[test]
fn a_renamed_player_keeps_all_that_is_theirs() {
    let yore = Yore::start();
    let mut typo = yore.bot("Emam");
    typo.register("hunter2");
    typo.win_lair();
    typo.lose("daily");
    yore.run_ok("admin contest open 7B --lairs 2 --quests 0 --drop-in");
    typo.ask("contest");
    typo.lose("contest");
    typo.ask("quest");
    yore.bot("Bob").lose("lair");
    yore.run_ok("admin mute emam");
    yore.run_ok("admin group move 7B emam");
    let exports = |yore: &Yore| {
        ["", "--games", "--contest 7B", "--group 7B"].map(|it| yore.run_ok(&format!("export {it}")))
    };
    let expected = exports(&yore).map(|sheet| sheet.replace("Emam", "Emma"));

    yore.run_ok("admin ban evil");
    assert_eq!(
        ["bob", "evil"].map(|new| yore.run(&format!("admin rename emam {new}")).code),
        [1, 1]
    );
    yore.run_ok("admin rename emam EMMA");
    yore.run_ok("admin rename emma Emma");
    typo.closing();
    let check = |yore: &Yore| {
        assert_eq!(exports(yore), expected);
        let mut emma = yore.bot("emma");
        assert_eq!(emma.ask("hunter2")["paused"][0]["game"], "quest");
        assert_eq!(emma.ask("top bots")["board"][0]["name"], "Emma");
        assert_has(&emma.ask("top contest bots").to_string(), "Emma");
        assert_eq!(emma.refused("say hello"), "muted");
        assert_eq!(emma.refused("stats emam"), "unknown_player");
    };
    check(&yore);
    check(&yore.restart());
}

#[test]
fn the_host_can_choose_a_temporary_password_and_send_everybody_home() {
    let mut yore = Yore::start();
    yore.bot("Ann").register("hunter2");
    assert_has(&yore.run_ok("admin reset-password ann --temporary=tulip"), "\ntulip\n");
    let mut ann = yore.bot("ann");
    assert_eq!(ann.refused("hunter2"), "wrong_password");
    ann.ask("tulip");
    let mut bob = yore.bot("bob");
    assert_has(&yore.run_ok("admin kick --all"), "2");
    assert_eq!([ann.closing(), bob.closing()], ["kicked", "kicked"]);
    for name in ["You", "The_host"] {
        assert_eq!(Bot::over(Client::new(yore.address)).refused(name), "bad_name");
    }
    assert!(!yore.stop().contains("tulip"));
}

#[test]
fn the_report_shows_each_line_and_the_log_none() {
    let mut yore = Yore::start();
    add(&yore, "7B", "Gone");
    let list = "Class 7B\nFirst name,Last name,Password\nChristopher,Richardson,tulip\n";
    std::fs::write(yore.path("list.txt"), list).unwrap();
    let report = yore.run("admin group add 7B list.txt").err;
    for part in [
        "Line 1, Class 7B: Skipped",
        "Line 2, First name,Last name,Password: Skipped",
        "-> Christophe-Richardso: New. It is shortened",
        "not in the list: Gone",
    ] {
        assert_has(&report, part);
    }
    std::fs::write(yore.path("list.txt"), "tulip,Holt,Mira\nrose,Ng,Zoë\n").unwrap();
    let refusal = yore.run("admin group add 7B list.txt").err;
    assert_has(&refusal, "Column 2: Holt, Ng");
    assert_has(&refusal, "--columns");
    let chosen = yore.run_ok("admin group add 7B list.txt --columns 3,2 --dry-run");
    assert_eq!(chosen, "Mira-Holt\nZoë-Ng\n");
    assert!(!yore.stop().contains("tulip"));
}

#[test]
fn adding_any_list_again_changes_nothing() {
    let yore = Yore::start();
    let mut dice = ChaCha8Rng::seed_from_u64(2);
    let parts =
        ["Ann", "Zoë", "王", "O'Neil", "Richardson", "Name", "7B", " ", ",", ";", "\n", "\n"];
    let state = || ["admin players", "admin group slips 7B"].map(|command| yore.run(command).out);
    let mut added = 0;
    for _ in 0..25 {
        let list: String = (0..7).map(|_| parts[dice.random_range(0..parts.len())]).collect();
        std::fs::write(yore.path("list.txt"), &list).unwrap();
        let first = yore.run("admin group add 7B list.txt");
        let before = state();
        let second = yore.run("admin group add 7B list.txt");
        assert_eq!((second.code, second.out.as_str()), (first.code, ""), "{list:?}");
        assert_eq!(state(), before, "{list:?}");
        added += first.out.lines().count();
    }
    assert!(added > 10);
}

#[test]
fn slips_from_before_a_restart_still_work_and_are_replaced_only_after_a_yes() {
    let yore = Yore::start();
    let old = add(&yore, "7B", "Ann\nBob");
    let yore = yore.restart();
    let ran = yore.run("admin group slips 7B");
    assert_eq!((ran.code, ran.out.as_str()), (0, ""));
    assert_has(&ran.err, "Ann, Bob");
    assert_eq!(yore.run("admin group slips 7B --new").code, 1);
    member(&yore, "Ann", &old);
    let new = slips_in(&yore.run_ok("admin group slips 7B --new --yes"));
    assert_eq!(new.keys().collect::<Vec<_>>(), ["Bob"]);
    yore.run_ok("admin ban bob");
    assert_eq!(yore.run_ok("admin group slips 7B"), "");
    yore.run_ok("admin unban bob");
    assert_eq!(yore.bot("Bob").refused(&old["Bob"]), "wrong_password");
    member(&yore, "Bob", &new);
}

#[test]
#[cfg(target_os = "linux")]
fn nobody_is_disconnected_for_a_password_that_the_disk_cannot_take() {
    let yore = Yore::start();
    let slips = add(&yore, "7B", "Ann");
    let mut ann = yore.bot("Ann");
    ann.ask(&slips["Ann"]);
    yore.limit_files_to(Some(1));
    for command in ["admin group slips 7B --new --yes", "admin reset-password Ann"] {
        assert_eq!(yore.run(command).code, 1);
        assert_eq!(ann.refused(""), "password_needed", "{command}");
    }
}

#[test]
fn through_a_term_every_printed_slip_logs_in_and_none_is_written_down() {
    let mut yore = Yore::start();
    let mut dice = ChaCha8Rng::seed_from_u64(3);
    // This has the slips that the server should have, and `seen` all that it ever printed.
    let mut expected = BTreeMap::<String, String>::new();
    let mut seen = Vec::new();
    let mut log = String::new();
    for _ in 0..60 {
        let [name, other] = [(); 2].map(|()| format!("Pupil{}", dice.random_range(0..5)));
        let group = ["7A", "7B"][dice.random_range(0..2)];
        match dice.random_range(0..12) {
            0..=2 => {
                std::fs::write(yore.path("list.txt"), format!("{name}\n{other}")).unwrap();
                expected
                    .extend(slips_in(&yore.run(&format!("admin group add {group} list.txt")).out));
            }
            3 | 4 => {
                let answer = yore.run(&format!("admin reset-password {name}")).out;
                expected.extend(answer.lines().last().map(|password| (name, password.into())));
            }
            5 | 6 if yore.run(&format!("admin rename {name} {other}")).code == 0 => {
                let slip = expected.remove(&name);
                expected.extend(slip.map(|password| (other, password)));
            }
            7 => drop(yore.run(&format!("admin group move {group} {name}"))),
            8 if expected.contains_key(&name) => {
                member(&yore, &name, &expected);
                expected.remove(&name);
            }
            9 => {
                yore.run(&format!("admin forget {name} --yes"));
                expected.remove(&name);
            }
            10 => {
                log += &yore.stop();
                yore = yore.restart();
                expected.clear();
            }
            11 => expected
                .extend(slips_in(&yore.run(&format!("admin group slips {group} --new -y")).out)),
            _ => {}
        }
        let printed = ["7A", "7B"].map(|group| yore.run(&format!("admin group slips {group}")).out);
        assert_eq!(slips_in(&printed.concat()), expected);
        for (name, password) in &expected {
            let reply = yore.bot(name).ask(password);
            assert!(reply["error"].is_null() && reply["screen"] == "password", "{reply}");
            seen.push(password.clone());
        }
    }
    assert!(seen.len() > 40);
    let mut written = log + &yore.stop();
    let mut folders = vec![yore.path("")];
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.is_file() {
                written += &String::from_utf8_lossy(&std::fs::read(path).unwrap());
            }
        }
    }
    assert!(seen.iter().all(|password| !written.contains(password)));
}
