//! A pupil's bot, made from the files that the server hands out.

use std::fs;
use std::process::Command;

use crate::formats::fixture;
use crate::support::{Client, Ran, Yore, assert_has, eventually};

fn lesson() -> Yore {
    let yore = Yore::start();
    yore.run_ok("admin join-code tulip");
    for file in ["bot.py", "compare.py", "mybot.py"] {
        let response = yore.get(&format!("/bots/{file}"));
        fs::write(yore.path(file), response.split_once("\r\n\r\n").unwrap().1).unwrap();
    }
    yore
}

fn python(yore: &Yore, arguments: &str) -> Ran {
    let arguments = format!("{arguments} --port {} --code tulip", yore.address.port());
    Ran::of(Command::new("python3").current_dir(yore.path("")).args(arguments.split(' ')))
}

#[test]
fn the_lessons_page_has_this_servers_port_and_not_its_join_code() {
    let yore = lesson();
    let page = yore.get("/bots");
    assert_has(&page, &format!("--port {} --code CODE --name NAME --contest", yore.address.port()));
    assert!(!page.contains("tulip"));
}

#[test]
fn the_load_test_takes_a_join_code() {
    let yore = lesson();
    for flag in ["", "--screens"] {
        let bench = format!("bench {} --clients 2 --duration 0.1 {flag}", yore.address);
        assert_has(&yore.run(&bench).err, "--code");
        assert_has(&yore.run_ok(&format!("{bench} --code tulip")), "2 of 2 connected");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_pupil_sees_how_their_bot_loses_and_where_their_mistake_is() {
    let yore = lesson();
    let [first, second] = [(); 2].map(|()| python(&yore, "bot.py mybot.py --games 50").out);
    assert_has(&first, "Lost to: ");
    assert_ne!(first.split(' ').next(), second.split(' ').next());
    assert_has(&python(&yore, "bot.py --seed 7 --verbose").out, "  -> move ");
    for (body, words) in [
        ("pass", "Your bot chose None."),
        ("return 'move 99'", "The state was: {"),
        ("return 'look'", "Your bot chose 'look'. That takes no turn."),
        ("open('nothing')", "wrong.py\", line 2"),
    ] {
        fs::write(yore.path("wrong.py"), format!("class Lair:\n def choose(self, state): {body}"))
            .unwrap();
        assert_has(&python(&yore, "bot.py wrong.py").err, words);
    }
}

#[test]
#[ignore = "needs python3"]
fn the_bot_that_was_released_with_0_3_0_still_plays() {
    let yore = lesson();
    fs::copy(fixture("bot-0.3.0.py"), yore.path("bot.py")).unwrap();
    for flags in ["--game lair", "--game quest", "mybot.py"] {
        let ran = python(&yore, &format!("bot.py {flags} --name old --games 5"));
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert_has(&ran.out, " of 5");
    }
    yore.run_ok("admin contest open Week --drop-in --lairs 3");
    let ran = python(&yore, "bot.py --name old --contest");
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_has(&yore.run_ok("export --contest Week"), "bots,1,old,");
}

#[test]
#[ignore = "needs python3"]
fn each_bot_imports_from_its_own_folder() {
    let yore = lesson();
    let coward = "class Lair:\n def choose(self, state): return 'abandon'";
    for (folder, helper) in [("a", "from bot import Lair"), ("b", coward)] {
        fs::create_dir(yore.path(folder)).unwrap();
        fs::write(yore.path(folder).join("mine.py"), "from helper import Lair").unwrap();
        fs::write(yore.path(folder).join("helper.py"), helper).unwrap();
    }
    let out = python(&yore, "compare.py a/mine.py b/mine.py --games 20").out;
    assert_has(&out, "b/mine.py won 0.0%");
    assert_has(&out, "Some seeds that only a/mine.py won: ");
}

#[test]
#[ignore = "needs python3"]
fn a_bot_enters_a_contest_plays_both_games_and_prints_its_place() {
    let yore = lesson();
    yore.run_ok("admin contest open Robots --lairs 30 --quests 1");
    let ran = std::thread::scope(|scope| {
        let bot = scope.spawn(|| python(&yore, "bot.py --name ada --contest"));
        eventually(|| yore.run_ok("admin contest show").contains("ada"));
        yore.run_ok("admin contest start --countdown 0");
        bot.join().unwrap()
    });
    assert_has(&ran.out, "Place 1 among the bots in Robots.");
    assert_has(&ran.out, "of 31 games");
    assert_has(&ran.out, "The example bot plays as ada.");
}

#[test]
#[ignore = "needs python3"]
fn a_bot_plays_a_game_that_was_only_dealt_and_reports_the_servers_figures() {
    let yore = lesson();
    yore.run_ok("admin contest open Robots --lairs 5 --quests 0 --drop-in");
    let mut ada = Client::new(yore.address);
    ada.until("Code: ");
    for line in ["tulip", "ada", "contest", "contest", "abandon", "contest"] {
        ada.ask(line);
    }
    assert_has(&python(&yore, "bot.py --name ada --contest").out, "of 5 games");
}

#[test]
#[ignore = "needs python3"]
fn a_bot_reports_on_its_own_contest_and_does_not_enter_the_next() {
    let yore = lesson();
    yore.run_ok("admin contest open Week 1 --lairs 2 --quests 0");
    yore.run_ok("admin contest admit idle");
    let ran = std::thread::scope(|scope| {
        let bot = scope.spawn(|| python(&yore, "bot.py --name ada --contest"));
        eventually(|| yore.run_ok("admin contest show").contains("ada"));
        yore.run_ok("admin contest start --countdown 3600");
        yore.run_ok("admin contest stop");
        yore.run_ok("admin contest open Week 2 --drop-in");
        bot.join().unwrap()
    });
    assert_has(&ran.out, "among the bots in Week 1.");
    assert_has(&yore.run_ok("admin contest show"), "entrants: 0");
}

#[test]
#[ignore = "needs python3"]
fn a_bot_leaves_a_persons_paused_game_alone() {
    let yore = lesson();
    let mut ada = Client::new(yore.address);
    ada.until("Code: ");
    ["tulip", "ada", "lair", "lobby"].iter().for_each(|line| drop(ada.ask(line)));
    assert_has(&python(&yore, "bot.py --name ada").err, "ada has a paused lair game");
    assert_eq!(yore.run_ok("export --format json"), "[]\n");
}

#[test]
#[ignore = "needs python3"]
fn a_bot_that_the_host_takes_out_of_a_contest_stops() {
    let yore = lesson();
    yore.run_ok("admin contest open Robots --quests 0");
    let ran = std::thread::scope(|scope| {
        let bot = scope.spawn(|| python(&yore, "bot.py mybot.py --name ada --contest"));
        eventually(|| yore.run_ok("admin contest show").contains("ada"));
        yore.run_ok("admin contest remove ada");
        bot.join().unwrap()
    });
    assert_has(&ran.err, "The host has taken ada out of Robots.");
    assert!(!ran.out.contains("Quest"), "{}", ran.out);
    assert_has(&yore.run_ok("admin contest show"), "entrants: 0");
}

#[test]
#[ignore = "needs python3"]
fn a_pupils_file_with_the_name_of_a_standard_module_does_no_harm() {
    let yore = lesson();
    for file in ["random.py", "select.py", "json.py", "statistics.py"] {
        fs::write(yore.path(file), "raise SystemExit('the wrong file')").unwrap();
    }
    assert_has(&python(&yore, "bot.py mybot.py --games 3").out, "of 3 lairs");
    assert_has(&python(&yore, "compare.py mybot.py bot.py --games 3").out, "Difference");
}
