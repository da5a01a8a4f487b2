//! What a person reads. After a change of wording, review the snapshots with `cargo insta review`.

use crate::support::{Client, Yore, assert_has};

/// As a terminal would show it, with each typed line after its prompt.
fn transcript(lines: &str) -> String {
    let yore = Yore::start();
    let mut client = Client::new(yore.address);
    let mut text = client.prompt();
    for line in lines.split(',') {
        text += &format!("{line}\r\n{}", client.ask(line));
    }
    assert!(text.is_ascii() && text.lines().all(|line| line.len() <= 80), "{text}");
    text.replace("\r\n", "\n")
}

#[test]
fn a_lair_from_the_greeting_to_the_gold() {
    insta::assert_snapshot!(transcript(
        "ann,hlep,lair 210,move 7,move 18,run,cast,move 2,map,move 8"
    ));
}

#[test]
fn hints_a_needless_fall_and_its_review() {
    insta::assert_snapshot!(transcript("ann,lair 210,hint,7,hint,back,10,review"));
}

#[test]
fn a_lair_that_ends_in_fire() {
    insta::assert_snapshot!(transcript("ann,lair 695,move 4,hide,move 7,cast 8,move 8,cast"));
}

#[test]
fn a_quest_to_its_magical_ending() {
    insta::assert_snapshot!(transcript(
        "ann,quest 609,wdddddddddwwwaaaaaaa,a,a,ddwwwaaaaaaaaawwwddd,a,a,dwwwaaaaaaaaawwwdddd,a,a,aaaaaaaawwwddddddddd,a,a,aaaaaaawwwddddddddd,awwwddddddddd,a,p,a,a,a,ddd"
    ));
}

#[test]
fn a_quest_that_ends_as_the_sample_does() {
    insta::assert_snapshot!(transcript(
        "ann,quest 640,wdddddddddwwwaaaaaaa,ddddwwwaaaaaaaaawwwd,r,a,r,describe,r"
    ));
}

#[test]
fn help_and_rules_fit_where_the_player_is() {
    let lines = "help,ann,help,rules lair,rules quest,lair 1,?,lobby,quest 1,help,w,help";
    insta::assert_snapshot!(transcript(lines));
}

#[test]
fn a_win_tells_the_rank_and_suggests_a_password_once() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    let first = ann.win_lair().replace("\r\n", " ");
    for part in
        ["townspeople", "The gold was in room", "rank 1 of 1", "'register'", "'lair' to play again"]
    {
        assert_has(&first, part);
    }
    assert_has(&ann.ask("register"), "The connection is not");
    ann.ask("");
    assert!(!ann.win_lair().contains("register"));
    let yore = yore.restart();
    assert_has(&yore.connect().ask("top"), "1     ann      2");
    assert!(!yore.person("ann").win_lair().contains("register"));
}

#[test]
fn colour_comes_only_when_asked_for_and_never_says_anything_alone() {
    let yore = Yore::start();
    let play = |switch| {
        let text = yore
            .connect()
            .pipe(format!("ann\ncolor {switch}\nquest 1\nw\na\nhelp\nabandon\ntop\n"));
        text.split_once("This is practice").unwrap().1.to_owned()
    };
    let (plain, coloured) = (play("off"), play("on"));
    assert!(!plain.contains('\x1b') && coloured.contains("\x1b[31mM\x1b[0m"));
    let mut parts = coloured.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    assert_eq!(parts.fold(first, |text, part| text + part.split_once('m').unwrap().1), plain);
}
