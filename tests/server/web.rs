//! The web port, without a browser.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::{Client, Yore, assert_has, eventually};

/// The game page's side of the WebSocket.
pub struct Page {
    socket: WebSocket<TcpStream>,
    pub greeting: Value,
}

impl Page {
    pub fn open(yore: &Yore) -> Self {
        Self::over(Client::new(yore.web), "", &format!("http://{}", yore.web)).unwrap()
    }

    pub fn forwarded(yore: &Yore, addresses: &str) -> Self {
        Self::with_header(Client::new(yore.web), "", ("X-Forwarded-For", addresses)).unwrap()
    }

    fn over(client: Client, query: &str, origin: &str) -> Result<Self, String> {
        Self::with_header(client, query, ("Origin", origin))
    }

    fn with_header(
        Client { stream, .. }: Client,
        query: &str,
        (name, value): (&'static str, &str),
    ) -> Result<Self, String> {
        let url = format!("ws://{}/ws{query}", stream.peer_addr().unwrap());
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert(name, value.parse().unwrap());
        let (socket, _) = tungstenite::client(request, stream).map_err(|why| why.to_string())?;
        let mut page = Self { socket, greeting: Value::Null };
        page.greeting = page.frame();
        Ok(page)
    }

    fn frame(&mut self) -> Value {
        self.socket.read().unwrap().to_text().unwrap().parse().unwrap()
    }

    pub fn ask(&mut self, line: &str) -> Value {
        self.socket.send(Message::text(line)).unwrap();
        self.frame()
    }
}

#[test]
fn the_pages_come_with_a_strict_policy_and_no_outside_address() {
    let yore = Yore::start();
    for path in ["/", "/board"] {
        let page = yore.get(path);
        assert_has(&page, "content-security-policy: default-src 'none'; script-src 'self';");
        for link in page.split("=\"/assets/").skip(1) {
            let asset = yore.get(&format!("/assets/{}", link.split('"').next().unwrap()));
            assert!(asset.starts_with("HTTP/1.1 200") && asset.contains("nosniff"));
        }
        assert!(!page.contains("://") && !page.contains("unsafe-"));
    }
}

#[test]
fn a_websocket_from_another_site_is_refused() {
    let yore = Yore::start();
    let lookalike = format!("http://{}.example.com", yore.web);
    for origin in ["http://example.com", "null", "http://127.0.0.1:1", &lookalike] {
        assert_has(&Page::over(Client::new(yore.web), "", origin).err().unwrap(), "403");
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
    yore.stop();
    assert_eq!(stopped.frame()["closing"], json!({"reason": "shutdown", "reconnect": true}));
    let yore = Yore::with("limits.idle_timeout_secs = 1");
    assert_eq!(
        logged_in(&yore, "f").frame()["closing"],
        json!({"reason": "idle", "reconnect": false})
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_resuming_page_takes_over_only_from_itself_and_from_any_address() {
    let yore = Yore::start();
    let page = |client, query| Page::over(client, query, &format!("http://{}", yore.web)).unwrap();
    let mut stale = page(Client::new(yore.web), "?page=a1");
    stale.ask("ann");
    assert_eq!(page(Client::from_elsewhere(yore.web), "?page=b2").ask("ann")["ok"], false);
    assert_eq!(page(Client::from_elsewhere(yore.web), "?resume=a1").ask("ann")["screen"], "lobby");
    eventually(|| yore.metric("yore_players") == 0);

    let mut telnet = yore.bot("ann");
    let mut woken = page(Client::new(yore.web), "?resume=a1");
    assert_eq!(woken.ask("ann")["ok"], false);
    assert_eq!(woken.frame()["closing"], json!({"reason": "replaced", "reconnect": false}));
    telnet.ask("who");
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
