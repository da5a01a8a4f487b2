//! Flags, settings, the ready lines and the exit codes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;

use crate::support::{Yore, assert_has, run, yore_in};

/// Starts a server, and returns what it printed by the time it was ready.
fn ready_lines(folder: &Path, arguments: &str) -> String {
    let mut command = yore_in(folder);
    command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let lines =
        String::from_utf8(BufReader::new(child.stdout.take().unwrap()).fill_buf().unwrap().into());
    child.kill().unwrap();
    child.wait().unwrap();
    lines.unwrap()
}

#[test]
fn the_ready_lines_say_where_the_data_is_and_what_a_friend_types() {
    let folder = tempfile::tempdir().unwrap();
    let text = ready_lines(folder.path(), "serve --listen localhost:0 --web off");
    let [listening, ssh, key, data, friend, nc, encrypted, database] =
        text.lines().collect::<Vec<_>>()[..]
    else {
        panic!("{text}")
    };
    assert!(database.ends_with("yore.db, which is new."), "{database}");
    let port = listening.strip_prefix("Listening on 127.0.0.1:").unwrap();
    assert!(
        data.strip_prefix("Data in ")
            .map(Path::new)
            .is_some_and(|it| it.is_absolute() && it.ends_with("yore-data"))
    );
    assert_eq!(friend, format!("To play: telnet 127.0.0.1 {port}"));
    assert!(nc.ends_with(&format!(": nc 127.0.0.1 {port}")));
    let ssh_port = ssh.strip_prefix("SSH on 127.0.0.1:").unwrap();
    assert!(
        encrypted.ends_with(&format!(": ssh -p {ssh_port} 127.0.0.1")) && key.contains("SHA256:")
    );
    assert!(!ready_lines(folder.path(), "--listen localhost:0 --ssh off").contains("SSH"));
}

#[test]
fn flags_win_over_the_file_and_the_file_over_the_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let settings =
        "\u{feff}[server]\r\nlisten = '127.0.0.1:0'\r\nweb = 'off'\r\ndata = 'from-file'\r\n";
    fs::write(folder.path().join("my.toml"), settings).unwrap();
    let text = ready_lines(folder.path(), "--config my.toml");
    assert!(text.contains("from-file") && !text.contains("Web on"), "{text}");
    let text = ready_lines(folder.path(), "--config my.toml --data from-flag --web 0");
    assert!(text.contains("from-flag") && text.contains("Web on http://127.0.0.1:"), "{text}");
}

#[test]
fn each_failure_is_one_sentence_with_the_way_out_and_its_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap();
    fs::write(folder.path().join("bad.toml"), "[limits]\nmax_players = 5\n").unwrap();
    for (arguments, code, parts) in [
        (format!("--listen {taken}"), 1, ["already in use", "--listen"]),
        (format!("--listen 127.0.0.1:0 --web {taken}"), 1, ["already in use", "--web"]),
        ("--listen 127.0.0.1:0 --data bad.toml/data".into(), 1, ["bad.toml/data", "--data"]),
        ("--config bad.toml".into(), 2, ["bad.toml, line 2", "max_players"]),
        ("--listen 127.0.0.1:0 --data ~/scores".into(), 2, ["~/scores", "only a shell"]),
        ("export --data bad.toml".into(), 1, ["bad.toml is a file", "--data"]),
        ("--config absent.toml".into(), 2, ["absent.toml", "--config"]),
    ] {
        let ran = run(folder.path(), &arguments);
        assert_eq!((ran.code, ran.err.lines().count(), &*ran.out), (code, 1, ""), "{}", ran.err);
        parts.iter().for_each(|part| assert_has(&ran.err, part));
    }
    for arguments in ["--listen 99999", "--port 1", "bench --clients 0", "--web off export"] {
        assert_eq!(run(folder.path(), arguments).code, 2, "{arguments}");
    }
    assert!(!folder.path().join("yore-data").exists());
}

#[test]
fn a_taken_default_web_port_is_only_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let neighbours = || {
        let taken = TcpListener::bind("127.0.0.1:0").unwrap();
        let free = TcpListener::bind(("127.0.0.1", taken.local_addr().unwrap().port() - 1)).ok()?;
        Some((free.local_addr().unwrap(), taken))
    };
    // Another test may take the free port first. The server then prints nothing, and this tries again.
    let start = |(free, _taken)| {
        Some(ready_lines(folder.path(), &format!("--listen {free}"))).filter(|it| !it.is_empty())
    };
    let text = std::iter::repeat_with(neighbours).flatten().take(20).find_map(start).unwrap();
    assert!(text.starts_with("Listening on") && !text.contains("Web on"), "{text}");
}

#[test]
fn logs_can_be_json_and_carry_each_connections_span() {
    let mut yore = Yore::with("server.log_format = 'json'");
    yore.connect().pipe("ann\n");
    let lines: Vec<serde_json::Value> =
        yore.stop().lines().map(|line| line.parse().unwrap()).collect();
    let login = lines.iter().find(|line| line["fields"]["message"] == "logged in").unwrap();
    assert_eq!([&login["span"]["name"], &login["span"]["from"]], ["connection", "127.0.0.1"]);
}

#[test]
#[cfg(unix)]
fn an_unknown_time_zone_is_warned_of() {
    assert_has(&Yore::after_shell("export TZ=Europe/Berln").stop(), "Days follow UTC");
    assert!(!Yore::after_shell("export TZ=CET-1").stop().contains("Days follow UTC"));
}
