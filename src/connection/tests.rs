use std::net::Ipv4Addr;
use std::time::Duration;

use proptest::prelude::*;
use tokio::sync::{mpsc, oneshot};

use super::fuzzing::{ChannelLink, POISON, TestClient, check_session, services};
use crate::display::{Display, Input};
use crate::game::tests::seeded;
use crate::messages::CloseReason;
use crate::model::accounts::StoredSave;
use crate::session::Session;
use crate::tools::Line;

#[tokio::test]
async fn a_panic_ends_only_its_own_connection_and_keeps_its_game() {
    let (services, _folder) = services();
    let (mut ann, mut bob) = (TestClient::connect(&services), TestClient::connect(&services));
    for line in ["ann", "quest", "w"] {
        ann.ask(line.as_bytes()).await;
    }
    // The logger is global, because tracing disables a log statement for all threads if a thread
    // with no logger reaches it first.
    let log = tempfile::NamedTempFile::new().unwrap();
    tracing_subscriber::fmt().with_ansi(false).with_writer(log.reopen().unwrap()).init();
    ann.send(vec![Input::Line(Line::clean(POISON.as_bytes()))]).await;
    let last_words = ann.outputs.recv().await.unwrap().text;
    assert!(last_words.contains("fault") && last_words.contains("saved"), "{last_words}");
    assert!(ann.outputs.recv().await.is_none());
    assert!(bob.ask(b"ann").await.contains("quest game is paused after 1 turn;"));
    let log = std::fs::read_to_string(log).unwrap();
    for words in ["no other is affected cause=\"assertion failed", "reason=\"fault\""] {
        let line = log.lines().find(|line| line.contains(words)).expect(&log);
        assert_eq!(line.matches("connection{id=1 from=127.0.0.1}").count(), 1, "{line}");
    }
}

#[tokio::test]
async fn a_move_is_saved_within_thirty_seconds_and_not_at_once() {
    let (services, _folder) = services();
    let mut ann = TestClient::connect(&services);
    for line in ["ann", "quest", "w"] {
        ann.ask(line.as_bytes()).await;
    }
    let saves = async || {
        services.store.progress("ann".parse().unwrap(), services.clock.today()).await.unwrap().saves
    };
    assert_eq!(saves().await, []);
    // Playing on must not put the save off.
    for _ in 0..5 {
        tokio::time::pause();
        tokio::time::advance(Duration::from_secs(5)).await;
        tokio::time::resume();
        ann.ask(b"look").await;
    }
    assert!(
        matches!(&saves().await[..], [(_, StoredSave::Readable(it))] if it.record.turns() == 1)
    );
}

#[tokio::test]
async fn endless_notices_do_not_shut_out_the_players_own_lines() {
    let ((services, _folder), mut rounds) = (services(), 0..200);
    let mut ann = TestClient::connect_with(
        &services,
        |_| Display::lines(),
        move |handle| match rounds.next() {
            Some(_) => handle.notify(),
            None => handle.close(CloseReason::Kicked),
        },
    );
    // Queue the line before the task first runs, since the task may never yield.
    ann.arrivals.try_send((vec![Input::Line(Line::clean(b"ann"))], oneshot::channel().0)).unwrap();
    ann.outputs.recv().await;
    let output = ann.outputs.recv().await.unwrap();
    assert!(output.is_reply && output.text.ends_with("lobby> "));
}

#[tokio::test]
async fn endless_bytes_with_no_line_in_them_do_not_shut_out_a_kick() {
    let ((services, _folder), mut rounds) = (services(), 0..100);
    let (give, given) = std::sync::mpsc::channel::<mpsc::Sender<_>>();
    let mut bytes = None;
    let mut ann = TestClient::connect_with(
        &services,
        |_| Display::lines(),
        move |handle| {
            bytes = bytes.take().or(given.try_recv().ok());
            bytes.as_ref().inspect(|it| it.try_send((Vec::new(), oneshot::channel().0)).unwrap());
            if rounds.next().expect("the kick was not noticed") == 10 {
                handle.close(CloseReason::Kicked);
            }
        },
    );
    give.send(ann.arrivals.clone()).unwrap();
    ann.send(Vec::new()).await;
    ann.outputs.recv().await;
    assert!(ann.outputs.recv().await.unwrap().text.contains("The host has disconnected you."));
}

#[tokio::test]
async fn a_waiting_connection_is_small() {
    let (services, _folder) = services();
    let permit = services.admit(Ipv4Addr::LOCALHOST.into()).unwrap();
    let (link, _client) = ChannelLink::pair(|| {});
    let bytes = size_of_val(&super::run(link, Display::lines(), None, services, permit));
    assert!(bytes <= 1024, "{bytes}");
    // With a larger session, a telnet connection's task no longer fits in one KiB.
    assert!(size_of::<Session>() <= 336, "{}", size_of::<Session>());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 50, ..seeded() })]

    #[test]
    fn every_input_gets_a_well_formed_answer_in_every_display(
        lines in prop::collection::vec(
            prop_oneof![
                30 => (128..=255_u8).prop_map(|code| vec![code]),
                1 => "(say |stats |lair )?[ -~]{0,200}".prop_map(String::into_bytes),
            ],
            0..200,
        ),
    ) {
        check_session(&lines.join(&b'\n'));
    }
}
