//! The SSH port.

use std::io::Read;
use std::net::TcpStream;

use russh::ChannelMsg;
use tokio::io::AsyncWriteExt;

use crate::support::{Client, Ssh, Yore, assert_has, eventually, is_given_back};

const XTERM: Option<(&str, u32)> = Some(("xterm", 80));

fn connect(yore: &Yore) -> Ssh {
    Ssh::connect(yore.ssh, &yore.ssh_fingerprint).unwrap()
}

/// All that comes to a client that says nothing.
fn heard_in_silence(yore: &Yore) -> String {
    let mut bytes = Vec::new();
    TcpStream::connect(yore.ssh).unwrap().read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn a_pipe_gets_the_same_lines_and_json_as_on_the_telnet_port() {
    let yore = Yore::start();
    let script =
        format!("ann\nlair 210\n7\nscreen on\njson\n{}screen on\n18", "look\n".repeat(5000));
    let mut ssh = Ssh::shell(&yore, None);
    let (mut input, bytes) = (Box::pin(ssh.channel.make_writer()), script.clone());
    ssh.runtime.spawn(async move {
        input.write_all(bytes.as_bytes()).await.unwrap();
        input.shutdown().await.unwrap();
    });
    let by_ssh = ssh.rest();
    let mut tcp = Client::new(yore.address);
    tcp.flood(format!("{script}\nquit\n"));
    assert!(tcp.rest().starts_with(&by_ssh));
    assert_has(&by_ssh, "The full screen needs telnet, or ssh with a terminal.");
    assert_has(&by_ssh, r#""code":"no_terminal""#);
    assert_has(by_ssh.lines().last().unwrap(), r#""dragon_here":true"#);
    assert_eq!(ssh.exit_status, Some(0));
}

#[test]
fn only_a_real_terminal_of_full_size_starts_in_full_screen() {
    let yore = Yore::start();
    for (terminal, is_full, is_offered) in [
        (XTERM, true, false),
        (Some(("vt100", 79)), false, true),
        (Some(("xterm", 0)), false, true),
        (Some(("dumb", 80)), false, false),
        (None, false, false),
    ] {
        let mut ssh = Ssh::shell(&yore, terminal);
        ssh.wait_for("Name:");
        let lobby = ssh.send("ann\r").wait_for("lobby>");
        assert_eq!(ssh.screen.screen().alternate_screen(), is_full, "{terminal:?}");
        assert_eq!(lobby.contains("'screen on'"), is_offered, "{terminal:?}");
    }
}

#[test]
fn in_lines_yore_echoes_and_edits_and_hides_a_password() {
    let yore = Yore::start();
    let mut ssh = Ssh::shell(&yore, XTERM);
    ssh.send("screen off\ra").until("\x1b[?25hWhat is your name?");
    ssh.send("nx\x7fn\r").wait_for("Name: ann\n");
    ssh.send("say one two\x17thr").wait_for("say one thr");
    yore.person("bob").ask("say hi");
    ssh.wait_for("bob says: hi\nlobby> say one thr");
    ssh.send("ee\r").wait_for("You say: one three");
    let asked = ssh.send("register\rhunter2\rhunter2\r").until("Your password is set");
    assert!(
        !["hunter", "not encrypted", "typing shows"].iter().any(|it| asked.contains(it)),
        "{asked}"
    );
    ssh.send("\x03").wait_for("To leave, type");
    assert_has(&ssh.send("\x03").rest(), "Farewell");
}

#[test]
fn the_terminal_is_given_back_however_the_session_ends() {
    type Ending = fn(&mut Yore, &mut Ssh);
    let endings: [(Ending, &str); 7] = [
        (|_, ssh| _ = ssh.send("\rquit\r"), "Your game is saved."),
        (|_, ssh| _ = ssh.send("\x03\x03"), "Farewell"),
        (|_, ssh| _ = ssh.send("\rjson\r"), r#""protocol""#),
        (|_, ssh| _ = ssh.send("\rscreen off\r"), "Enter direction (wasd)"),
        (|yore, _| _ = yore.run_ok("admin kick ann"), "The host has disconnected you."),
        (|yore, _| _ = yore.person("ann"), "A newer connection"),
        (|yore, _| _ = yore.stop(), "The server is shutting down."),
    ];
    let mut yore = Yore::start();
    // The last needs a signal.
    for (end, last_words) in endings.into_iter().take(if cfg!(unix) { 7 } else { 6 }) {
        let mut ssh = Ssh::shell(&yore, XTERM);
        ssh.send("ann\rquest\r").wait_for("Ranked quest");
        assert!(!is_given_back(ssh.screen.screen()));
        end(&mut yore, &mut ssh);
        ssh.until("\x1b[?1049l");
        ssh.wait_for(last_words);
        assert!(is_given_back(ssh.screen.screen()), "{last_words}");
    }
}

#[test]
fn a_contest_starts_and_its_clock_runs_without_a_key() {
    let yore = Yore::start();
    yore.run_ok("admin contest open 7B --time 20m");
    let mut ssh = Ssh::shell(&yore, XTERM);
    ssh.send("ann\rcontest\rsay half").wait_for("lobby> say half");
    yore.run_ok("admin contest start --countdown 1");
    ssh.wait_for("Contest lair, 1 of");
    ssh.wait_for(" 19:5");
    ssh.wait_for("lair> say half");
}

#[test]
fn commands_subsystems_forwarding_and_a_second_session_are_refused() {
    let yore = Yore::start();
    let mut ssh = connect(&yore);
    assert!(ssh.run(ssh.handle.channel_open_session()).is_err());
    let own_port = yore.address.port().into();
    assert!(
        ssh.run(ssh.handle.channel_open_direct_tcpip("127.0.0.1", own_port, "127.0.0.1", 1))
            .is_err()
    );
    assert!(ssh.run(ssh.handle.tcpip_forward("127.0.0.1", 0)).is_err());
    ssh.run(ssh.channel.request_subsystem(true, "sftp")).unwrap();
    assert!(matches!(ssh.receive(), Some(ChannelMsg::Failure)));
    ssh.run(ssh.channel.exec(true, "ls")).unwrap();
    assert_eq!(ssh.rest(), "Yore runs no commands. Connect without one to play.\r\n");
    assert_eq!(ssh.exit_status, Some(1));
}

#[test]
fn the_host_key_is_the_servers_own_and_survives_a_restart_and_a_backup() {
    let yore = Yore::start();
    let key = yore.ssh_fingerprint.clone();
    yore.run_ok("backup copy.db");
    let restored = Yore::with_database(&yore.path("copy.db"));
    assert!(Ssh::connect(restored.ssh, &key).is_ok());
    assert!(Ssh::connect(Yore::start().ssh, &key).is_err());
    assert_eq!(yore.restart().ssh_fingerprint, key);
}

#[test]
fn the_join_code_bans_and_the_limit_on_connections_apply() {
    let yore = Yore::with("[limits]\nmax_connections = 1");
    yore.run_ok("admin join-code tulip");
    let mut ssh = Ssh::shell(&yore, None);
    ssh.until("Code: ");
    assert_has(&heard_in_silence(&yore), "the server is full");
    yore.run_ok("admin ban 127.0.0.1");
    assert_has(&ssh.rest(), "banned");
    eventually(|| !heard_in_silence(&yore).contains("full"));
    assert_has(&heard_in_silence(&yore), "banned");
}

#[test]
fn the_time_to_log_in_covers_the_handshake() {
    let yore = Yore::with("[limits]\nlogin_timeout_secs = 1");
    assert_eq!(heard_in_silence(&yore), "SSH-2.0-Yore\r\n");
    // The socket closes a moment before that is counted.
    eventually(|| yore.metric(r#"yore_hangups_total{reason="login_timeout"}"#) == 1);
}

#[test]
fn a_dropped_link_costs_no_move() {
    let yore = Yore::start();
    Ssh::shell(&yore, None).send("ann\nquest\nw\nwho\n").until("1 player online");
    eventually(|| yore.metric("yore_connections") == 0);
    assert_has(&yore.connect().ask("ann"), "quest game is paused after 1 turn");
}

#[test]
fn the_wall_and_the_status_name_the_port() {
    let yore = Yore::start();
    assert_has(&yore.get("/board.json"), &format!("ssh -p {} 127.0.0.1", yore.ssh.port()));
    assert_has(&yore.run_ok("admin status"), &yore.ssh.to_string());
}

#[test]
fn the_clients_variables_turn_colour_off_and_line_drawing_on() {
    let yore = Yore::start();
    let first_frame = |name, value| {
        let mut ssh = connect(&yore);
        ssh.run(ssh.channel.request_pty(false, "xterm", 80, 24, 0, 0, &[])).unwrap();
        ssh.run(ssh.channel.set_env(false, name, value)).unwrap();
        ssh.run(ssh.channel.request_shell(false)).unwrap();
        ssh.until("Name:")
    };
    let (no_color, utf8) = (first_frame("NO_COLOR", "1"), first_frame("LANG", "en_GB.UTF-8"));
    assert!(no_color.is_ascii() && !no_color.contains("\x1b[1m"), "{no_color:?}");
    assert!(utf8.contains('\u{2500}') && utf8.contains("\x1b[1m"), "{utf8:?}");
}

#[test]
fn the_footer_tells_of_a_key_that_did_nothing_and_a_tell_rings_the_bell() {
    let yore = Yore::start();
    let mut ssh = Ssh::shell(&yore, XTERM);
    ssh.send("ann\rquest 4\r").until("\x1b[?1000h");
    let footer = |screen: String| screen.lines().nth(22).unwrap().to_owned();
    assert_eq!(footer(ssh.send("s").wait_for("edge")), "That way is the edge of Yore.");
    assert_has(&footer(ssh.send("ddaaaa").wait_for("did nothing")), "Let go of it");
    assert!(!ssh.send("w").wait_for("[s] south").contains("edge"));
    ssh.send("\rfine thanks\r").wait_for("To chat, start with 'say'");
    yore.person("bob").ask("tell ann psst");
    ssh.until("\x07");
}

#[test]
fn a_packet_over_35000_bytes_ends_the_connection_before_the_handshake_or_after() {
    let yore = Yore::with("limits.login_timeout_secs = 3600");
    let mut early = Client::new(yore.ssh);
    early.send(b"SSH-2.0-x\r\n\0\x04\0\0");
    early.stream.read_to_end(&mut Vec::new()).unwrap();
    let mut late = Ssh::shell(&yore, None);
    late.run(late.channel.set_env(false, "X", "x".repeat(30_000))).unwrap();
    late.send("ann\n").until("lobby> ");
    late.run(late.channel.set_env(false, "X", "x".repeat(40_000))).unwrap();
    assert_eq!(late.rest(), "");
}
