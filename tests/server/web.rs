//! The web port, without a browser.

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{Client, Page, Yore, assert_has};

#[test]
fn the_pages_come_with_a_strict_policy_and_no_outside_address() {
    let yore = Yore::start();
    for path in ["/", "/board"] {
        let page = yore.get(path);
        assert_has(&page, "content-security-policy: default-src 'none'; script-src 'self';");
        for link in page.split("=\"assets/").skip(1) {
            let asset = yore.get(&format!("/assets/{}", link.split('"').next().unwrap()));
            assert!(asset.starts_with("HTTP/1.1 200") && asset.contains("nosniff"));
        }
        // Safari 15 does not count a WebSocket as 'self'.
        let sockets = format!("connect-src 'self' ws://{0} wss://{0}\r\n", yore.web);
        assert_has(&page, &sockets);
        assert!(!page.replace(&sockets, "").contains("://") && !page.contains("unsafe-"));
    }
}

#[test]
fn a_websocket_from_another_site_is_refused() {
    let yore = Yore::start();
    let lookalike = format!("http://{}.example.com", yore.web);
    for origin in ["http://example.com", "null", "http://127.0.0.1:1", &lookalike] {
        assert_has(&Page::over(Client::new(yore.web), origin).err().unwrap(), "403");
    }
    assert_eq!(yore.metric(r#"yore_refusals_total{reason="origin"}"#), 4);
}

#[test]
fn the_browser_has_the_same_names_and_boards_and_counts_as_a_person() {
    let yore = Yore::start();
    let mut telnet = yore.person("ann");
    telnet.ask("quest");
    let mut page = Page::open(&yore);
    assert_eq!(page.ask("ann")["paused"], json!(["quest"]));
    assert_has(&telnet.rest(), "taken over");
    assert_eq!(
        [page.ask("json")["ok"].take(), page.ask(&"x".repeat(1025))["ok"].take()],
        [false, false]
    );
    assert_eq!(page.ask("lair")["playing"], "lair");
    page.ask("abandon");
    assert_eq!(yore.bot("bob").ask("top lair")["board"][0]["name"], "ann");
}

#[test]
fn only_a_passing_trouble_invites_the_page_to_reconnect() {
    let mut yore = Yore::start();
    let logged_in = |yore: &Yore, name| {
        let mut page = Page::open(yore);
        page.ask(name);
        page
    };
    let [mut replaced, mut kicked, mut banned, mut quitter, mut stopped] =
        ["a", "b", "c", "d", "e"].map(|name| logged_in(&yore, name));
    yore.bot("a");
    yore.run_ok("admin kick b");
    yore.run_ok("admin ban c");
    let ends = [replaced.frame(), kicked.frame(), banned.frame(), quitter.ask("quit")];
    for (end, reason) in ends.iter().zip(["replaced", "kicked", "banned", "quit"]) {
        assert_eq!(end["closing"], json!({"reason": reason, "reconnect": false}));
    }
    if cfg!(unix) {
        yore.stop();
        assert_eq!(stopped.frame()["closing"], json!({"reason": "shutdown", "reconnect": true}));
    }
    let yore = Yore::with("limits.idle_timeout_secs = 1");
    assert_eq!(
        logged_in(&yore, "f").frame()["closing"],
        json!({"reason": "idle", "reconnect": false})
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_token_gives_a_page_its_session_from_any_address_and_its_name_after_a_crash() {
    let yore = Yore::start();
    let mut first = Page::resuming(Client::new(yore.web), None);
    let older_token = first.ask("ann")["token"].take();
    let token = ["register", "secret", "secret"].map(|line| first.ask(line))[2]["token"].take();
    first.ask("quest 1");
    let mut second = Page::resuming(Client::from_elsewhere(yore.web), Some(&token));
    assert_eq!(second.greeting["past"]["name"], "ann");
    assert_eq!(second.ask("look")["screen"], "quest");
    assert_eq!(first.frame()["closing"], json!({"reason": "replaced", "reconnect": false}));
    assert_eq!(
        Page::resuming(Client::new(yore.web), Some(&older_token)).greeting["screen"],
        "name"
    );

    let yore = yore.restart();
    let third = Page::resuming(Client::new(yore.web), Some(&token));
    assert_eq!(third.greeting["name"], "ann");
    assert_eq!(Page::resuming(Client::new(yore.web), Some(&token)).greeting["screen"], "name");
}

#[test]
fn quit_a_kick_a_takeover_and_a_reset_password_each_end_a_token() {
    let yore = Yore::start();
    let ends = [
        ("a", &(|page: &mut Page| drop(page.ask("quit"))) as &dyn Fn(&mut Page)),
        ("b", &|_| drop(yore.run_ok("admin kick b"))),
        ("c", &|_| drop(yore.bot("c"))),
        ("d", &|_| drop(yore.run_ok("admin reset-password d"))),
    ];
    for (name, end) in ends {
        let mut page = Page::resuming(Client::new(yore.web), None);
        let token = page.ask(name)["token"].take();
        end(&mut page);
        let back = Page::resuming(Client::new(yore.web), Some(&token)).greeting;
        assert_eq!((&back["screen"], &back["ok"]), (&json!("name"), &json!(false)), "{name}");
    }
}

#[test]
fn a_press_from_an_earlier_scene_is_dropped() {
    let yore = Yore::start();
    let mut page = Page::open(&yore);
    page.ask("ann");
    let press = |line, scene: &Value| json!({"line": line, "scene": scene["id"]});
    let first = page.ask("lair 210")["scene"].take();
    let second = page.send(&press("move 7", &first))["scene"].take();
    let dropped = page.send(&press("move 15", &first));
    assert_eq!((&dropped["ok"], &dropped["scene"]), (&json!(false), &second));
}

#[test]
fn the_scene_keeps_a_daily_lairs_secrets() {
    let yore = Yore::start();
    let mut page = Page::open(&yore);
    page.ask("ann");
    for (start, rooms) in [("daily", 4), ("lair", 20)] {
        page.ask(start);
        for line in ["abandon", "review"] {
            let shown = page.ask(line)["scene"]["picture"]["rooms"].take();
            let numbered = shown.as_array().unwrap().iter().filter(|it| it["number"].is_number());
            assert_eq!(
                (numbered.count(), shown.to_string().contains("gold")),
                (rooms, rooms == 20)
            );
        }
    }
}

#[test]
fn the_browser_shares_the_limits_and_bans_of_telnet() {
    let yore = Yore::with("limits.max_connections = 2");
    let (_telnet, _page) = (yore.connect(), Page::open(&yore));
    assert_eq!(Page::open(&yore).greeting["closing"]["reason"], "full");
    assert_has(&Client::new(yore.address).rest(), "full");
    let yore = Yore::start();
    yore.run_ok("admin ban 127.0.0.1");
    assert_eq!(Page::open(&yore).greeting["closing"]["reason"], "banned");
}

#[test]
fn http_has_limits_of_size_and_time() {
    let yore = Yore::start();
    let mut stalled = Client::new(yore.web);
    stalled.send("GET / HTTP/1.1\r\nHost:");
    let huge = yore.http(&format!("GET / HTTP/1.1\r\nCookie: {}\r\n\r\n", "x".repeat(100_000)));
    assert!(huge.starts_with("HTTP/1.1 431"), "{huge}");
    let mut page = Page::open(&yore);
    let _ = page.socket.send(Message::text("x".repeat(100_000)));
    assert!(!page.socket.read().is_ok_and(|message| message.is_text()));
    let mut lasting = Page::open(&yore);
    assert_eq!(stalled.rest(), "");
    assert_eq!(lasting.ask("ann")["screen"], "lobby");
}

#[test]
fn health_and_metrics_tell_the_state_and_name_nobody() {
    let yore = Yore::start();
    assert!(yore.get("/healthz").starts_with("HTTP/1.1 200"));
    let mut bot = yore.bot("zebedee");
    bot.lose("lair");
    bot.lose("quest 1");
    for (series, value) in [
        ("yore_connections", 1),
        ("yore_players", 1),
        ("yore_commands_total", 6),
        (r#"yore_games_total{game="lair",mode="ranked",outcome="lost"}"#, 1),
        (r#"yore_games_total{game="quest",mode="practice",outcome="lost"}"#, 1),
        ("yore_store_commit_seconds_count", 1),
    ] {
        assert_eq!(yore.metric(series), value, "{series}");
    }
    let text = yore.get("/metrics");
    assert!(text.contains("yore_store_queue ") && !text.contains("zebedee"));
}

#[test]
fn the_wall_has_every_board_the_recent_wins_and_the_way_in() {
    let yore = Yore::start();
    let mut ann = yore.person("Zoë");
    ann.win_lair();
    let wall: Value = yore.get("/board.json").split_once("\r\n\r\n").unwrap().1.parse().unwrap();
    assert_eq!(wall["boards"].as_array().unwrap().len(), 5);
    assert_eq!([&wall["boards"][0]["rows"][0]["name"], &wall["wins"][0]["name"]], ["Zoë", "Zoë"]);
    assert_eq!(wall["online"], 1);
    assert_eq!(wall["telnet"], format!("telnet 127.0.0.1 {}", yore.address.port()));
    assert_eq!(wall["url"], format!("http://{}/", yore.web));
}

#[test]
fn the_wall_reads_nothing_from_the_database_and_forgets_with_it() {
    let yore = Yore::start();
    yore.person("ann").win_lair();
    let yore = yore.restart();
    yore.database().execute_batch("ALTER TABLE results RENAME TO hidden").unwrap();
    assert_has(&yore.get("/board.json"), "found the gold");
    yore.database().execute_batch("ALTER TABLE hidden RENAME TO results").unwrap();
    yore.run_ok("admin forget ann --yes");
    assert!(!yore.get("/board.json").contains("ann"));
}

#[test]
#[cfg(target_os = "linux")]
fn forty_browsers_at_one_address_all_get_the_page() {
    // A browser opens up to six connections at once.
    let yore = Yore::start();
    let browsers: Vec<_> = (0..40 * 6).map(|_| Client::from_elsewhere(yore.web)).collect();
    for browser in browsers.into_iter().rev() {
        assert_has(&browser.pipe("GET /assets/play.js HTTP/1.0\r\n\r\n"), " 200 OK");
    }
}
