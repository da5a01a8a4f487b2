//! A request destroys exactly what its question showed, or nothing.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::{Value, json};

#[cfg(unix)]
use crate::support::Bot;
use crate::support::{HostPage, Yore, assert_has, yore_in};

/// A request in both its forms, with a server on which it would destroy something.
struct Case {
    yore: Yore,
    words: &'static str,
    request: Value,
}

/// Everything that a request could destroy.
fn contents(yore: &Yore) -> [String; 4] {
    ["admin players", "export --games", "admin group list", "admin contest show"].map(|command| {
        let lines = yore.run(command).out;
        lines.lines().filter(|line| !line.contains(" left ")).collect()
    })
}

impl Case {
    /// Agrees by the page after `change`, and returns whether the request was carried out.
    fn by_page(&self, change: impl FnOnce()) -> bool {
        let page = HostPage::of(&self.yore);
        let asked = page.ask(&self.request);
        assert!(asked["question"].is_object(), "{asked}");
        change();
        let answer = page.agree(&self.request, &asked);
        answer["question"].is_null() && answer["refused"].is_null()
    }

    /// Types one yes after `change`, and returns whether the request was carried out.
    fn by_terminal(&self, change: impl FnOnce()) -> bool {
        let mut command = yore_in(self.yore.folder.path());
        command.arg("admin").args(self.words.split(' '));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut question = Vec::new();
        while !question.ends_with(b"[yes/no] ") {
            let mut byte = [0];
            child.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
            question.extend(byte);
        }
        change();
        child.stdin.take().unwrap().write_all(b"yes\n").unwrap();
        let code = child.wait_with_output().unwrap().status.code();
        assert!(matches!(code, Some(0 | 1)));
        code == Some(0)
    }
}

/// Checks by the page and by the command line that nothing goes once `change` has been made.
fn assert_spared(case: fn() -> Case, change: fn(&Yore)) {
    for is_by_page in [true, false] {
        let case = case();
        if !is_by_page && case.words.is_empty() {
            continue;
        }
        let mut before = Default::default();
        let change = || {
            change(&case.yore);
            before = contents(&case.yore);
        };
        let is_done = if is_by_page { case.by_page(change) } else { case.by_terminal(change) };
        assert!(!is_done, "{}", case.request);
        assert_eq!(contents(&case.yore), before, "{}", case.request);
    }
}

/// Checks both ways that `change` does not stand in the way.
fn assert_done(case: fn() -> Case, change: fn(&Yore)) {
    let by_page = case();
    assert!(by_page.by_page(|| change(&by_page.yore)));
    let by_terminal = case();
    assert!(by_terminal.by_terminal(|| change(&by_terminal.yore)));
}

fn play(yore: &Yore, name: &str, game: &str) {
    let mut bot = yore.bot(name);
    if game == "contest" && bot.ask("look")["contest"]["entered"] == false {
        bot.ask("contest");
    }
    bot.lose(game);
    bot.ask("quit");
}

fn run_all(yore: &Yore, commands: &[&str]) {
    for command in commands {
        yore.run_ok(&format!("admin {command}"));
    }
}

fn two_bots() -> Yore {
    let yore = Yore::start();
    for name in ["bot1", "bot2", "Emma"] {
        play(&yore, name, "lair");
    }
    run_all(&yore, &["group move 7B bot1 bot2"]);
    yore
}

fn forget_bots() -> Case {
    Case { yore: two_bots(), words: "forget bot*", request: json!({"forget": {"pattern": "bot*"}}) }
}

fn forget_group() -> Case {
    let request = json!({"forget": {"group": "7B"}});
    Case { yore: two_bots(), words: "forget --group 7B", request }
}

/// Ann has a game in A, which is over, and one in B, which is running.
fn two_contests() -> Yore {
    let yore = Yore::start();
    run_all(&yore, &["contest open A --drop-in"]);
    play(&yore, "ann", "contest");
    run_all(&yore, &["contest stop", "contest open B --drop-in"]);
    play(&yore, "ann", "contest");
    yore
}

fn cancel_b() -> Case {
    let request = json!({"contest": {"cancel": {"contest": {"id": 2}}}});
    Case { yore: two_contests(), words: "contest cancel", request }
}

fn remove_from_b() -> Case {
    let yore = two_contests();
    run_all(&yore, &["contest stop"]);
    let request = json!({"contest": {"remove": {"contest": {"id": 2}, "name": "ann"}}});
    Case { yore, words: "contest remove ann", request }
}

#[test]
fn forget_spares_an_account_that_was_not_shown() {
    assert_spared(forget_bots, |yore| {
        run_all(yore, &["rename bot2 Kept"]);
        play(yore, "Botond", "lair");
    });
    assert_spared(forget_bots, |yore| run_all(yore, &["rename bot2 Kept", "rename Emma bot2"]));
    assert_spared(forget_group, |yore| {
        run_all(yore, &["group move 7C bot2", "group move 7B Emma"])
    });
    assert_done(forget_bots, |yore| play(yore, "bot1", "lair"));
}

#[test]
fn forget_spares_the_next_holder_of_a_name_that_had_stored_nothing() {
    let yore = Yore::start();
    let page = HostPage::of(&yore);
    let mut first = yore.bot("Emma");
    let request = json!({"forget": {"pattern": "Emma"}});
    let asked = page.ask(&request);
    first.ask("quit");
    yore.bot("Emma").register("hunter2");
    assert_has(&page.agree(&request, &asked).to_string(), "Things have changed");
    assert_has(&yore.run_ok("admin players"), "Emma");
}

#[test]
fn a_request_that_the_database_fails_gets_the_cause() {
    let yore = Yore::start();
    let other = rusqlite::Connection::open(yore.path("yore-data/yore.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_has(&yore.run("admin chat off").err, "Another program holds a lock");
}

#[test]
fn cancel_spares_another_contest_another_phase_and_a_new_entrant() {
    assert_spared(cancel_b, |yore| {
        run_all(yore, &["contest cancel --yes", "contest open B --drop-in"]);
        play(yore, "ann", "contest");
    });
    assert_spared(cancel_b, |yore| run_all(yore, &["contest stop"]));
    assert_spared(cancel_b, |yore| play(yore, "bob", "contest"));
    assert_done(cancel_b, |yore| play(yore, "ann", "contest"));
}

#[test]
fn remove_spares_the_contest_before() {
    assert_spared(remove_from_b, |yore| run_all(yore, &["contest cancel B --yes"]));
    assert_done(remove_from_b, |_| ());
    let yore = two_contests();
    assert_eq!(yore.run("admin contest remove ann --from A").code, 1);
    assert_eq!(yore.run("admin contest remove ann --from C --yes").code, 1);
    yore.run_ok("admin contest remove ann --from A --yes");
    assert!(!yore.run_ok("export --contest A").contains("ann"));
    assert_has(&yore.run_ok("export --contest B"), "ann");
}

#[test]
fn what_only_the_page_asks_about_is_spared_too() {
    let reset = || Case {
        yore: two_bots(),
        words: "",
        request: json!({"reset_password": {"name": "bot2"}}),
    };
    assert_spared(reset, |yore| run_all(yore, &["rename bot2 Kept", "rename Emma bot2"]));
    let dissolve = || Case {
        yore: two_bots(),
        words: "",
        request: json!({"group": {"dissolve": {"group": "7B"}}}),
    };
    assert_spared(dissolve, |yore| run_all(yore, &["group move 7B Emma"]));
    let stop = || {
        let request = json!({"contest": {"stop": {"contest": {"id": 2}}}});
        Case { yore: two_contests(), words: "", request }
    };
    assert_spared(stop, |yore| run_all(yore, &["contest stop", "contest open C --drop-in"]));
}

#[test]
fn without_a_yes_no_finished_game_goes() {
    let yore = two_contests();
    let before = contents(&yore);
    for command in ["contest cancel", "contest cancel A", "forget ann"] {
        assert_eq!(yore.run(&format!("admin {command}")).code, 1, "{command}");
    }
    assert_eq!(contents(&yore), before);
}

#[test]
fn the_question_of_forget_names_the_group_and_the_contests_that_change() {
    let yore = Yore::start();
    run_all(&yore, &["contest open Final --drop-in --lairs 60 --quests 0"]);
    for name in ["ann", "bob"] {
        let mut player = yore.person(name);
        player.ask("contest");
        player.win_lair_by("contest");
    }
    run_all(&yore, &["contest stop", "group move 7B ann"]);
    let question = yore.run("admin forget --group 7B").out;
    assert_has(&question, "These members of 7B go");
    assert_has(&question, "Others will move up in these finished contests: Final.");
    assert!(!yore.run("admin forget bob").out.contains("Final"));
}

#[test]
fn a_forget_that_fails_takes_nothing_then_or_later() {
    let yore = two_contests();
    let before = contents(&yore);
    let fail = "CREATE TRIGGER fail BEFORE DELETE ON players BEGIN SELECT raise(ABORT, 'no'); END";
    yore.database().execute_batch(fail).unwrap();
    assert_has(&yore.run("admin forget ann --yes").err, "Nobody was forgotten");
    yore.database().execute_batch("DROP TRIGGER fail").unwrap();
    assert_eq!(contents(&yore), before);
    assert_eq!(contents(&yore.restart()), before);
}

#[cfg(unix)]
#[test]
fn a_stop_undoes_a_forget_that_would_take_for_ever_and_saves_everybody_else() {
    let mut yore = two_contests();
    let endless = "CREATE TRIGGER slow BEFORE DELETE ON players BEGIN
        SELECT count(*) FROM (WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n FROM up)
                              SELECT n FROM up); END";
    yore.database().execute_batch(endless).unwrap();
    let before = contents(&yore);
    let mut ann = yore.bot("ann");
    let mut bystander = yore.bot("bystander");
    bystander.ask("quest");
    let folder = yore.path("");
    let forget = std::thread::spawn(move || crate::support::run(&folder, "admin forget ann --yes"));
    ann.closing();
    let database = yore.database();
    database.busy_timeout(std::time::Duration::ZERO).unwrap();
    crate::support::eventually(|| database.execute_batch("BEGIN IMMEDIATE; ROLLBACK").is_err());
    yore.stop();
    assert_has(&forget.join().unwrap().err, "Yore is stopping, so nobody was forgotten");
    let yore = yore.restart();
    assert_eq!(contents(&yore)[1..], before[1..]);
    assert_eq!(Bot::over(yore.connect()).ask("bystander")["paused"][0]["game"], "quest");
}
