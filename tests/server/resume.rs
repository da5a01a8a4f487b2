//! What a page finds when it comes back, and for how long it can.

use std::net::SocketAddr;

use serde_json::{Value, json};
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use crate::support::{Bot, Calendar, Client, Page, Stopwatch, Yore, assert_has, eventually};

fn log_in(web: SocketAddr, name: &str) -> (Page, Value) {
    let mut page = Page::resuming(Client::new(web), None);
    let token = page.ask(name)["token"].take();
    (page, token)
}

fn come_back(web: SocketAddr, token: &Value) -> Value {
    Page::resuming(Client::new(web), Some(token)).greeting
}

/// Its first tell may go out before the server knows.
fn wait_until_link_is_down(teller: &mut Client, name: &str) {
    while !teller.ask(&format!("tell {name} there?")).contains("link is down") {}
}

#[test]
fn a_session_waits_20_seconds_for_a_closed_page_and_two_minutes_for_a_dropped_one() {
    for (is_closed, seconds) in [(true, 20), (false, 120)] {
        let server = Stopwatch::with("");
        let mut bob = Client::greeted(server.telnet);
        bob.ask("bob");
        let (mut page, token) = log_in(server.web, "ann");
        if is_closed {
            page.socket
                .close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() }))
                .unwrap();
        }
        drop(page);
        wait_until_link_is_down(&mut bob, "ann");
        server.pass(seconds - 5);
        assert_has(&bob.ask("who"), "2 players online");
        server.pass(5);
        bob.until("ann has left, and never got what you told them.");
        let back = come_back(server.web, &token);
        assert!(back["name"] == "ann" && back["past"].is_null(), "{back}");
    }
}

#[test]
fn only_4000_sessions_wait_for_their_pages_and_another_logs_in_again() {
    let yore = Yore::start();
    let mut bob = yore.person("bob");
    bob.ask("notices off");
    for number in 0..4000 {
        drop(log_in(yore.web, &format!("p{number}")));
    }
    wait_until_link_is_down(&mut bob, "p3999");
    let (page, token) = log_in(yore.web, "ann");
    drop(page);
    eventually(|| yore.metric("yore_players") == 4001);
    let back = come_back(yore.web, &token);
    assert!(back["name"] == "ann" && back["past"].is_null(), "{back}");
}

#[test]
fn a_page_that_comes_back_gets_its_story_the_chat_and_every_tell() {
    let yore = Yore::start();
    let (mut bob, mut cy) = (yore.person("bob"), yore.person("cy"));
    cy.ask("say before ann came");
    bob.prompt();
    let (mut page, token) = log_in(yore.web, "ann");
    bob.ask("tell ann first");
    page.frame();
    for line in [
        &["say mine", "tell cy sent", "quest 2"][..],
        &["w", "s"].repeat(40),
        &["lobby", "watch bob"],
    ]
    .concat()
    {
        page.ask(line);
    }
    drop(page);
    let mut dee = yore.person("dee");
    wait_until_link_is_down(&mut dee, "ann");
    bob.send(format!("quest 2\n{}say missed\n", "w\ns\n".repeat(100)));
    bob.until("You say: missed");

    let mut page = Page::resuming(Client::new(yore.web), Some(&token));
    let past = page.greeting["past"].take();
    let words = past["chat"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["blocks"][0]["words"].as_str().unwrap());
    assert_eq!(words.filter(|&it| it != "there?").collect::<Vec<_>>(), ["first", "mine", "sent"]);
    assert!(past["forgotten"].as_u64() > Some(0) && past["story"] != json!([]));
    let missed = page.frame()["blocks"].to_string();
    assert!(missed.contains("missed") && missed.contains("there?"), "{missed}");
}

#[test]
fn a_tell_that_would_push_another_out_is_refused() {
    let yore = Yore::start();
    drop(log_in(yore.web, "ann"));
    wait_until_link_is_down(&mut yore.person("bob"), "ann");
    let tell = |number| {
        Bot::named(yore.address, &format!("p{number}"))
            .try_ask(&format!("tell ann {}", "x".repeat(1000)))
    };
    let refused = (0..20).filter_map(tell).find(|reply| reply["ok"] == false).unwrap();
    assert_has(&refused.to_string(), "too many tells waiting");
}

#[test]
fn a_token_that_has_ended_stays_so_though_the_database_never_heard() {
    type End = fn(&Yore, &mut Page);
    let ends: [End; 3] = [
        |_, page| drop(page.ask("quit")),
        |yore, _| drop(yore.run_ok("admin kick ann")),
        |yore, _| drop(yore.bot("ann")),
    ];
    for end in ends {
        let mut yore = Yore::start();
        let (mut page, token) = log_in(yore.web, "ann");
        let database = yore.database();
        database.execute_batch("BEGIN IMMEDIATE").unwrap();
        end(&yore, &mut page);
        yore.kill();
        drop(database);
        assert_eq!(come_back(yore.restart().web, &token)["screen"], "name");
    }
}

#[test]
fn a_ban_ends_the_token_of_a_player_who_is_offline() {
    let mut yore = Yore::start();
    let (_page, token) = log_in(yore.web, "ann");
    yore.stop();
    let yore = yore.restart();
    yore.run_ok("admin ban ann");
    yore.run_ok("admin unban ann");
    assert_eq!(come_back(yore.web, &token)["screen"], "name");
}

#[test]
fn a_token_outlives_a_stop_of_minutes_and_not_of_hours() {
    for (seconds, screen) in [(29 * 60, json!("lobby")), (23 * 3600, json!("name"))] {
        let calendar = Calendar::new();
        let (_page, token) = log_in(calendar.server.web_address().unwrap(), "ann");
        let calendar = calendar.restart_after(seconds);
        assert_eq!(come_back(calendar.server.web_address().unwrap(), &token)["screen"], screen);
    }
}

#[test]
fn a_token_does_not_open_the_account_that_is_renamed_to_its_name() {
    let calendar = Calendar::new();
    calendar.bot("Emam").register("secret");
    let (_page, token) = log_in(calendar.server.web_address().unwrap(), "Emma");
    let calendar = calendar.restart_after(0);
    calendar.run_ok("admin rename Emam Emma");
    assert_eq!(come_back(calendar.server.web_address().unwrap(), &token)["screen"], "name");
}

#[test]
fn a_stop_tells_the_sender_of_a_tell_that_never_arrived() {
    let mut yore = Yore::start();
    let mut bob = yore.person("bob");
    // A page that reads nothing gives no receipt, just as if its link had died.
    let _unread = log_in(yore.web, "ann");
    bob.ask("tell ann hello");
    yore.stop();
    assert_has(&bob.rest(), "ann has left, and never got what you told them.");
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_is_in_use_while_its_session_waits_for_its_page() {
    let yore = Yore::start();
    drop(log_in(yore.web, "ann"));
    wait_until_link_is_down(&mut yore.person("bob"), "ann");
    assert_eq!(Bot::over(Client::from_elsewhere(yore.address)).refused("ann"), "name_in_use");
}

#[test]
fn no_token_outlives_a_restore_or_opens_an_account_that_was_copied_in_by_hand() {
    let put_back: [fn(&Yore); 2] = [
        |yore| drop(yore.run_ok("restore friday.db")),
        |yore| _ = std::fs::copy(yore.path("friday.db"), yore.path("yore-data/yore.db")).unwrap(),
    ];
    for (put_back, bobs_screen) in put_back.into_iter().zip(["name", "lobby"]) {
        let mut yore = Yore::start();
        yore.bot("Ann").register("secret");
        yore.run_ok("backup friday.db");
        yore.run_ok("admin forget Ann --yes");
        let (_page, stranger) = log_in(yore.web, "Ann");
        let (_page, bob) = log_in(yore.web, "bob");
        yore.stop();
        put_back(&yore);
        let yore = yore.restart();
        assert_eq!(come_back(yore.web, &stranger)["screen"], "name");
        assert_eq!(come_back(yore.web, &bob)["screen"], bobs_screen);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_page_that_comes_back_from_a_new_address_is_listed_and_banned_by_that() {
    let yore = Yore::start();
    let (_page, token) = log_in(yore.web, "ann");
    let mut page = Page::resuming(Client::from_elsewhere(yore.web), Some(&token));
    assert_has(&yore.run_ok("admin who"), "127.0.0.2");
    yore.run_ok("admin ban 127.0.0.2");
    assert_eq!(page.frame()["closing"]["reason"], "banned");
}

#[test]
fn an_answer_names_its_line_and_a_page_that_comes_back_is_told_the_last() {
    let yore = Yore::start();
    let (mut page, token) = log_in(yore.web, "ann");
    assert_eq!(
        page.send(&json!({"line": "say hi", "form": "command", "number": 7}))["answered"],
        7
    );
    assert_eq!(come_back(yore.web, &token)["past"]["answered"], 7);
}

#[test]
fn a_password_that_a_restart_has_interrupted_is_said_to_be_unchanged() {
    let yore = Yore::start();
    let (mut page, token) = log_in(yore.web, "ann");
    page.ask("register");
    let yore = yore.restart();
    let mut page = Page::resuming(Client::new(yore.web), Some(&token));
    let reply = page.send(&json!({"line": "secret", "form": "password"}));
    assert_has(&reply.to_string(), "your password is unchanged");
}

#[cfg(target_os = "linux")]
#[test]
fn a_page_that_has_just_confirmed_its_name_resumes_after_a_kill() {
    let yore = Yore::start();
    let mut terminal = Bot::over(Client::from_elsewhere(yore.address));
    terminal.ask("cy");
    terminal.lose("lair");
    terminal.ask("quit");
    let (mut page, _) = log_in(yore.web, "cy");
    let token = page.ask("cy")["token"].take();
    assert_eq!(come_back(yore.restart().web, &token)["name"], "cy");
}
