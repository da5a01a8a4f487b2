//! Names, and one connection to a name.

use crate::support::{Bot, Client, Yore, assert_has, eventually};

#[test]
fn a_name_and_one_choice_start_a_game_in_plain_ascii() {
    let yore = Yore::start();
    let text = Client::new(yore.address).pipe("ann\n2\nquit\n");
    assert_has(&text, &format!("{}H---------\r\nHero begins", "----------\r\n".repeat(9)));
    assert!(text.replace("\r\n", "").bytes().all(|byte| (b' '..=b'~').contains(&byte)));
}

#[test]
fn a_bad_name_is_told_why_and_asked_again() {
    let yore = Yore::start();
    let mut client = yore.connect();
    for (name, why) in
        [("9lives", "starts with a letter"), ("a b", "one word"), ("Admin", "reserved")]
    {
        let reply = client.ask(name);
        assert!(reply.contains(why) && reply.ends_with("Name: "), "{reply}");
    }
    assert_eq!(client.ask(""), "Name: ");
    assert_has(&client.ask("top"), "The quest board");
    assert_has(&client.ask("help"), "json");
    assert_has(&client.ask("Zoë"), "once more");
    assert_has(&client.ask("Zoë"), "Well met, Zoë.");
}

#[test]
fn every_spelling_of_a_name_is_one_player() {
    let yore = Yore::start();
    yore.bot("José").lose("lair");
    let stats = yore.bot(" JOSE\u{301} ").ask("stats");
    assert_eq!(stats["name"], "José");
    assert_eq!(stats["stats"]["bots"]["lair"]["games"], 1);
}

#[test]
fn a_takeover_tells_the_older_connection_and_hands_over_every_move() {
    let yore = Yore::start();
    let mut older = yore.bot("ann");
    older.ask("quest");
    let state = older.ask("w")["state"].take();
    let mut newer = Bot::over(yore.connect());
    let welcome = newer.ask("ANN");
    assert_eq!(
        (&welcome["screen"], &welcome["paused"][0]["game"]),
        (&"lobby".into(), &"quest".into())
    );
    assert_eq!(older.closing(), "replaced");
    assert_eq!(newer.ask("quest")["state"], state);
}

#[test]
fn a_takeover_ends_a_practice_game_and_interrupts_a_blocked_write() {
    let yore = Yore::with("limits.write_timeout_secs = 3600");
    let mut older = Client::cramped(yore.address);
    older.flood(format!("ann\nlair 1\n{}", "help\n".repeat(10_000)));
    older.until("Here:");
    assert_eq!(Bot::over(yore.connect()).ask("ann")["paused"], serde_json::json!([]));
}

#[test]
fn a_race_for_one_name_leaves_one_winner_with_the_game() {
    let yore = Yore::start();
    let state = yore.bot("ann").ask("lair")["state"].take();
    let mut racers: Vec<_> = (0..20).map(|_| Bot::over(yore.connect())).collect();
    racers.iter_mut().for_each(|racer| racer.client.send("ann\n"));
    racers.iter_mut().for_each(|racer| drop(racer.read()));
    let survivors: Vec<_> = racers.iter_mut().filter_map(|racer| racer.try_ask("lair")).collect();
    assert_eq!(survivors.len(), 1);
    assert_eq!(survivors[0]["state"], state);
}

#[test]
#[cfg(target_os = "linux")]
fn from_another_address_only_the_password_takes_a_name_over() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    let mut other = Bot::over(Client::from_elsewhere(yore.address));
    assert_eq!(other.refused("ann"), "name_in_use");
    ann.register("secret");
    assert_eq!(other.ask("ann")["screen"], "password");
    assert_eq!(other.ask("secret")["screen"], "lobby");
    assert_eq!(ann.closing(), "replaced");
}

#[test]
fn the_message_of_the_day_is_shown_without_its_control_characters() {
    let yore = Yore::with(r#"server.motd = "Pizza \u001b[2Jat six.\nRoom 4""#);
    assert_has(&Client::new(yore.address).prompt(), "\r\nPizza at six.\r\nRoom 4\r\n");
}

#[test]
fn a_new_name_may_not_look_like_a_guarded_online_or_official_one() {
    let yore = Yore::start();
    yore.bot("anna").register("secret");
    let yore = yore.restart();
    let bob = yore.bot("bob");
    let mut eve = yore.connect();
    for name in ["ann\u{430}", "b\u{43e}b", "\u{430}dmin", "host", "h0st"] {
        assert_has(&eve.ask(name), "too like");
    }
    for name in ["who", "Look", "lair", "quest"] {
        assert_has(&eve.ask(name), "your name comes first");
    }
    drop(bob);
    yore.run_ok("admin forget anna --yes");
    assert_has(&yore.connect().ask("ann\u{430}"), "Well met");
    eventually(|| yore.connect().ask("b\u{43e}b").contains("Well met"));
}

#[test]
fn a_line_that_would_lose_letters_is_refused() {
    let yore = Yore::start();
    let text = yore.connect().pipe(b"Jos\x82\n\x8aimon\nann\nann\nregister\nJos\x82\n");
    assert_eq!(text.matches("it is not UTF-8").count(), 3, "{text}");
    assert_has(&text, "Well met, ann.");
}
