//! Real SSH programs and libraries, each with a script piped through it.

use std::process::Command;

use crate::support::{Ran, Yore, assert_has, eventually};

const OPENSSH: &str = "ssh -T -F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
                       -o IdentityAgent=none -o BatchMode=yes -p $PORT";

fn shell(yore: &Yore, script: &str) -> Ran {
    let mut command = Command::new("sh");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients")).args(["-c", script]);
    command.env("PORT", yore.ssh.port().to_string()).env("KEY", &yore.ssh_fingerprint);
    Ran::of(command.env("HOME", yore.folder.path()))
}

fn play(client: &str) {
    let ran =
        shell(&Yore::start(), &format!(r"printf 'ann\nlair 210\n7\n18\ncast\nquit\n' | {client}"));
    assert!(
        ran.out.contains("You lost the lair in 3 turns.") && ran.out.contains("Farewell"),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
#[ignore = "needs openssh-client"]
fn openssh_plays_with_each_kind_of_cipher_and_is_asked_for_nothing() {
    for cipher in ["chacha20-poly1305@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr"] {
        play(&format!("{OPENSSH} -c {cipher} 127.0.0.1"));
    }
}

#[test]
#[ignore = "needs openssh-client"]
fn openssh_gets_every_reply_to_lines_that_come_in_bursts() {
    let lines =
        r"(printf 'json\nann\nquest 1\n'; for i in $(seq 200); do yes look | head -100; done)";
    let ran = shell(&Yore::start(), &format!("{lines} | {OPENSSH} 127.0.0.1"));
    assert_eq!(ran.out.matches(r#""screen":"quest""#).count(), 20_001);
}

#[test]
#[ignore = "needs openssh-client"]
fn a_failed_negotiation_is_logged_at_a_bounded_rate() {
    let mut yore = Yore::start();
    shell(&yore, &format!("for i in $(seq 10); do {OPENSSH} -c 3des-cbc 127.0.0.1; done"));
    eventually(|| yore.metric(r#"yore_refusals_total{reason="ssh_algorithms"}"#) == 10);
    let log = yore.stop();
    assert_has(&log, "aes128-ctr");
    assert!(log.matches("refused an SSH client").count() < 10, "{log}");
}

#[test]
#[ignore = "needs putty-tools"]
fn plink() {
    play("plink -ssh -T -batch -noagent -hostkey $KEY -P $PORT me@127.0.0.1");
}

#[test]
#[ignore = "needs dropbear-bin"]
fn dbclient() {
    play("dbclient -T -y -y -p $PORT me@127.0.0.1");
}

#[test]
#[ignore = "needs python3-paramiko"]
fn paramiko_with_a_password_or_any_key() {
    for method in ["password", "rsa", "ecdsa"] {
        play(&format!("/usr/bin/python3 paramiko_client.py $PORT {method}"));
    }
}

#[test]
#[ignore = "needs libnet-ssh2-perl"]
fn libssh2() {
    play("perl libssh2_client.pl $PORT");
}
