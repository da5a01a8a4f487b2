//! The host's page, its guard, and the commands that came with it.

use serde_json::{Value, json};

use crate::support::{Client, HostPage, Yore, assert_has, eventually};

const GUARDED: [(&str, &str); 4] =
    [("GET", "/overview"), ("GET", "/backup"), ("GET", "/workbook"), ("POST", "/request")];

impl HostPage {
    fn statuses(&self, host: &str) -> [u16; 4] {
        GUARDED.map(|route| {
            let (status, body) = self.fetch(route, host, &json!({"request": "who"}));
            assert!(status == 200 || !String::from_utf8_lossy(&body).contains("zebedee"));
            status
        })
    }
}

#[test]
fn the_port_gives_nothing_without_this_starts_secret_or_under_another_name() {
    let yore = Yore::start();
    yore.bot("zebedee").lose("lair");
    let earlier = HostPage::of(&yore);
    let mut yore = yore.restart();
    let page = HostPage::of(&yore);
    assert_eq!(page.secret.len(), 32);
    for secret in ["", &page.secret[1..], &"0".repeat(32), &earlier.secret] {
        let stranger = HostPage { address: page.address, secret: secret.into() };
        assert_eq!(stranger.statuses("localhost"), [403; 4], "{secret}");
    }
    for host in ["localhost:4003", "LOCALHOST", "127.0.0.1:1", "[::1]:80"] {
        assert_eq!(page.statuses(host), [200; 4], "{host}");
    }
    for host in ["", "example.org", "localhost.example.org", "127.0.0.1.example.org", "192.0.2.1"] {
        assert_eq!(page.statuses(host), [421; 4], "{host}");
        assert_eq!(page.fetch(("GET", "/"), host, &Value::Null).0, 421, "{host}");
    }
    let from_players = HostPage { address: yore.web, secret: page.secret.clone() };
    assert_eq!(from_players.statuses("localhost"), [404; 4]);
    assert_has(&yore.get("/assets/host.js"), "404");
    assert!(!(yore.stop() + &yore.about_data).contains(&page.secret));
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_alone_and_can_be_switched_off() {
    use crate::support::run;

    let settings = |folder: &tempfile::TempDir| {
        format!("server = {{ listen = 0, data = '{}' }}", folder.path().display())
    };
    let (folder, runtime) = (tempfile::tempdir().unwrap(), tokio::runtime::Runtime::new().unwrap());
    let server =
        runtime.block_on(yore_mud::Server::start(&settings(&folder).parse().unwrap())).unwrap();
    assert!(server.address().ip().is_unspecified());
    let link = run(folder.path(), "--data . admin page").out;
    let port: u16 = link.split([':', '/']).nth(4).unwrap().parse().unwrap();
    let listening = |table| std::fs::read_to_string(table).unwrap_or_default();
    assert_has(&listening("/proc/net/tcp"), &format!("0100007F:{port:04X} 00000000:0000 0A"));
    assert!(std::net::TcpStream::connect(("127.0.0.2", port)).is_err());
    assert_has(&run(folder.path(), "--data . admin stop").err, "part of another program");

    assert_has(&Yore::with("server.host_page = 'off'").run("admin page").err, "is off");
}

#[test]
fn each_request_is_one_line_in_the_log_with_its_reason_and_without_secrets() {
    let mut yore = Yore::start();
    let (page, _ann) = (HostPage::of(&yore), yore.bot("ann"));
    assert!(page.ask(&json!({"join_code": {"code": "tulip"}}))["said"].is_object());
    page.ask(&json!({"contest": {"open": {"name": "--7 B", "lairs": 1}}}));
    yore.run_ok("admin mute ann");
    let overview = page.overview();
    assert_eq!(
        [&overview["join"]["code"], &overview["contest"]["name"], &overview["players"][0]["name"]],
        ["tulip", "--7 B", "ann"]
    );
    yore.run_ok("admin join-code rose");
    yore.run_ok("admin forget ann --yes");
    yore.run("admin kick ann");
    let log = yore.stop();
    for line in [
        "yore admin mute ann",
        "the host's page: JoinCode { code: (not logged) }",
        "yore admin join-code (not logged)",
        "yore admin forget ann --yes",
        "yore admin kick ann ok=false reason=\"ann is not online.\"",
    ] {
        assert_eq!(log.matches(line).count(), 1, "{line} in {log}");
    }
    assert!(!log.contains("tulip") && !log.contains("rose"));
}

#[test]
fn each_trouble_with_the_database_is_shown_with_its_own_remedy() {
    type Cause = fn(&Yore) -> Option<rusqlite::Connection>;
    fn run_sql(yore: &Yore, sql: &str) -> Option<rusqlite::Connection> {
        let database = yore.database();
        database.execute_batch(sql).unwrap();
        Some(database)
    }
    let mut causes: Vec<(Cause, &str)> = vec![
        (|yore| run_sql(yore, "BEGIN IMMEDIATE"), "Close that program"),
        (|yore| run_sql(yore, "DROP TABLE saves"), "is damaged"),
    ];
    if cfg!(unix) {
        let delete: Cause = |yore| {
            std::fs::remove_file(yore.path("yore-data/yore.db")).unwrap();
            None
        };
        causes.push((delete, "was deleted or replaced"));
    }
    for (cause, words) in causes {
        let yore = Yore::start();
        let page = HostPage::of(&yore);
        let mut ann = yore.bot("ann");
        ann.ask("lair");
        let _held = cause(&yore);
        drop(ann);
        eventually(|| page.overview()["trouble"].is_string());
        let trouble = page.overview()["trouble"].to_string();
        assert!(trouble.contains(words) && !trouble.contains("room"), "{trouble}");
        assert_has(&yore.run_ok("admin status"), words);
    }
}

#[test]
fn idle_connections_do_not_use_up_the_hosts_port() {
    let yore = Yore::start();
    let page = HostPage::of(&yore);
    let mut idle: Vec<Client> = (0..12).map(|_| Client::new(page.address)).collect();
    assert_eq!(page.overview()["online"], 0);
    // None of them had to be closed to make room.
    for client in &mut idle {
        client.send("GET / HTTP/1.0\r\nHost: localhost\r\n\r\n");
    }
    assert!(idle.iter_mut().all(|client| client.rest().contains("200 OK")));
}

#[test]
fn a_workbook_that_is_too_large_is_refused_by_its_count() {
    let yore = Yore::start();
    // None of these rows could be read, so only a count can have refused them.
    let fill = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 250001)
        INSERT INTO results (player, league, game, cause, turns, finished, record)
        SELECT 'ann', 'none', '', '', 0, 0, x'' FROM up;
        INSERT INTO players (key, name) VALUES ('ann', 'ann')";
    yore.database().execute_batch(fill).unwrap();
    let route = ("GET", "/workbook?games=true");
    let (_, why) = HostPage::of(&yore).fetch(route, "localhost", &Value::Null);
    let expected = "That is too large for a workbook: it has 250001 rows, and 250000 would fit.";
    assert_eq!(String::from_utf8(why).unwrap(), expected);
    assert_has(&yore.run("export --games -o all.xlsx").err, ".csv has no such limit");
}

#[test]
#[cfg(unix)]
fn a_backup_from_the_page_restores_once_the_host_has_stopped_the_server() {
    let mut yore = Yore::start();
    yore.bot("ann").lose("lair");
    std::fs::write(yore.path("page.db"), HostPage::of(&yore).get("/backup")).unwrap();
    yore.bot("bob").lose("lair");
    let mut cy = yore.bot("cy");
    cy.ask("quit");
    assert_eq!(yore.run_ok("admin stop"), "Yore has stopped.\n");
    assert_has(&yore.run_ok("restore page.db"), "with 1 player and 1 result");
    yore.exit();
}

#[test]
fn an_export_goes_to_a_file_whose_ending_chooses_the_format() {
    let yore = Yore::start();
    yore.bot("May-5").lose("lair");
    let written = |file: &str| {
        yore.run_ok(&format!("export --output {file}"));
        std::fs::read(yore.path(file)).unwrap()
    };
    assert_eq!(written("a.CSV"), yore.run_ok("export").as_bytes());
    assert_eq!(written("a.json"), yore.run_ok("export --format json").as_bytes());
    assert!(
        written("a.xlsx").starts_with(b"PK")
            && HostPage::of(&yore).get("/workbook").starts_with(b"PK")
    );
    for (flags, why) in [
        ("a.txt", "give --format"),
        ("a.csv --format xlsx", "differ"),
        ("yore-data/yore.db --format csv", "the database itself"),
    ] {
        assert_has(&yore.run(&format!("export --output {flags}")).err, why);
    }
}

#[test]
fn a_hosts_usual_slips_are_named() {
    let yore = Yore::start();
    assert_has(&yore.run("status").err, "yore admin status");
    std::fs::write(yore.path("tab.toml"), r#"server.data = "D:\temp\new""#).unwrap();
    assert_has(&yore.run("--config tab.toml").err, "backslash");
    if cfg!(unix) {
        std::fs::remove_file(yore.path("yore-data/admin.sock")).unwrap();
        assert_has(&yore.run("admin who").err, "cannot hold a socket");
    }
}

#[test]
fn a_public_url_gives_one_address_everywhere() {
    let yore = Yore::with("server.public_url = 'https://yore.example.org/class'");
    let port = yore.address.port();
    assert_has(&yore.about_data, &format!("telnet yore.example.org {port}"));
    assert_has(&yore.about_data, "https://yore.example.org/class/board");
    assert_has(&yore.get("/bots"), &format!("--host yore.example.org --port {port}"));
    assert!(!yore.get("/board.json").split_once("\r\n\r\n").unwrap().1.contains("127.0.0.1"));
    assert_has(&yore.get("/board/?code=tulip"), "location: ../board?code=tulip");
    assert_has(&yore.get("/bots/"), "location: ../bots\r");
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_a_workbook_says_that_it_lacks_places_and_a_reset_sends_nobody_away() {
    let yore = Yore::start();
    let page = HostPage::of(&yore);
    let lacks_places = || {
        let mut client = Client::new(page.address);
        client.send(format!(
            "GET /workbook?contest=7B HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n\r\n",
            page.secret
        ));
        client.until("\r\n\r\n").contains("yore-lacks-places: true")
    };
    yore.run_ok("admin contest open 7B --drop-in");
    let mut ann = yore.bot("ann");
    ann.ask("contest");
    assert!(!lacks_places());
    yore.limit_files_to(Some(1));
    ann.lose("contest");
    assert!(lacks_places());
    assert_has(&yore.run("admin reset-password ann").err, "The disk is full or failing");
    assert!(ann.try_ask("look").is_some_and(|reply| reply["ok"] == true));
}
