//! Classes made from lists, their contests and sheets, and renaming.

use std::collections::BTreeMap;

use crate::support::{Bot, Client, Yore, assert_has};

/// Adds a list, and returns each temporary password by its name.
fn add(yore: &Yore, group: &str, list: impl AsRef<[u8]>) -> BTreeMap<String, String> {
    std::fs::write(yore.path("list.txt"), list).unwrap();
    let slips = yore.run_ok(&format!("admin group add {group} list.txt"));
    let slips = slips.lines().map(|line| line.split_once('\t').unwrap());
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
        assert_eq!(
            add(&yore, "7B", list).into_keys().collect::<Vec<_>>(),
            ["Liam-OBrien", "Zoë-Ng"]
        );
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
    assert_eq!(add(&yore, "7B", "Ann\nBob").into_keys().collect::<Vec<_>>(), ["Bob"]);

    yore.run_ok("admin contest open Heat --for 7b --lairs 1 --quests 0");
    assert_eq!(cy.refused("contest"), "not_invited");
    ann.ask("contest");
    assert_has(&yore.run_ok("admin contest show"), "Yet to enter: Bob");
    assert!(!yore.get("/board.json").contains("Bob"));
    assert_eq!(yore.run("admin contest stop Other").code, 1);
    yore.run_ok("admin contest start --countdown 0");
    ann.lose("contest");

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
