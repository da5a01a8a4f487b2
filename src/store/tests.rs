//! Tests the writer on a real database.

use std::sync::Arc;
use std::time::Instant;

use rusqlite::Connection;
use tempfile::TempDir;

use super::{Store, database_in};
use crate::game::{Cause, Game, Kind, Seed};
use crate::metrics::Metrics;
use crate::model::names::Name;
use crate::model::play::{Finished, Mode, RecordStatus, Save, Slot};
use crate::model::scores::{BoardId, League};

pub fn name(text: &str) -> Name {
    text.parse().unwrap()
}

pub fn save(seed: u64) -> Save {
    let record = Game::new(Kind::Lair, Seed::practice(seed)).record().clone();
    Save { record, mode: Mode::Ranked, league: League::People }
}

pub fn loss(player: &str) -> Finished {
    let (cause, at) = (Cause::Abandoned, jiff::Timestamp::UNIX_EPOCH);
    Finished {
        player: name(player),
        game: save(1),
        cause,
        at,
        day: jiff::civil::date(1970, 1, 1),
        was_saved: false,
    }
}

fn open(keep_replays: u32) -> (Store, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Store::open(folder.path(), keep_replays, Arc::new(Metrics::new())).unwrap().store, folder)
}

async fn ids(store: &Store, player: &str) -> Vec<i64> {
    store.history(name(player)).await.unwrap().iter().map(|result| result.id).collect()
}

#[tokio::test]
async fn results_that_failed_are_written_later_in_order_and_counted_once() {
    let (store, folder) = open(100);
    let other = Connection::open(database_in(folder.path())).unwrap();
    other.execute_batch("ALTER TABLE totals RENAME TO hidden").unwrap();
    for _ in 0..3 {
        assert!(matches!(store.record(loss("ann")).await, RecordStatus::Pending));
    }
    assert_eq!((store.unwritten(), store.can_write()), (3, false));
    other.execute_batch("ALTER TABLE hidden RENAME TO totals").unwrap();
    let fourth = store.record(loss("ann")).await;
    assert_eq!((fourth.id(), fourth.rank()), (Some(4), Some(1)));
    let board = store.board(BoardId::Game(Kind::Lair, League::People), 10, None).await.unwrap();
    assert_eq!((board.rows[0].tally.games, ids(&store, "ann").await), (4, vec![4, 3, 2, 1]));
    assert_eq!((store.unwritten(), store.can_write()), (0, true));
}

#[tokio::test]
async fn a_record_that_the_database_refuses_is_set_aside_and_stops_no_other() {
    let (store, folder) = open(100);
    let other = Connection::open(database_in(folder.path())).unwrap();
    let refuse = "CREATE TRIGGER refuse BEFORE INSERT ON totals WHEN new.player = 'bob'
                  BEGIN SELECT raise(ABORT, 'not bob'); END";
    other.execute_batch(refuse).unwrap();
    let record = |player| store.record(loss(player));
    let (ann, bob, cy) = tokio::join!(record("ann"), record("bob"), record("cy"));
    assert!(matches!(bob, RecordStatus::Dropped));
    assert_eq!([ann.id(), cy.id()], [Some(1), Some(2)]);
    assert_eq!([ann.rank(), cy.rank()], [Some(1), Some(2)]);
    assert_eq!((store.unwritten(), store.can_write(), ids(&store, "bob").await), (0, true, vec![]));
    let kept = other.query_row("SELECT player, reason FROM set_aside", [], |row| row.try_into());
    assert_eq!(kept, Ok(("bob".to_owned(), "not bob".to_owned())));
}

#[tokio::test]
async fn a_row_that_cannot_be_read_costs_only_the_results_that_need_it() {
    let (store, folder) = open(100);
    let damage = "INSERT INTO players (key, name) VALUES ('old', 'old');
                  INSERT INTO weekly_totals VALUES ('lair 1969-12-29', 'people', 'old', -1, 0, 0, 0, 0, 0, 0)";
    Connection::open(database_in(folder.path())).unwrap().execute_batch(damage).unwrap();
    let a_week_later = Finished { day: jiff::civil::date(1970, 1, 8), ..loss("bob") };
    let (ann, bob) = tokio::join!(store.record(loss("ann")), store.record(a_week_later));
    assert!(matches!(ann, RecordStatus::Dropped) && bob.id().is_some() && store.can_write());
}

#[tokio::test]
async fn a_small_write_that_succeeds_does_not_hide_results_that_wait() {
    let (store, folder) = open(100);
    let other = Connection::open(database_in(folder.path())).unwrap();
    other.execute_batch("ALTER TABLE totals RENAME TO hidden").unwrap();
    store.record(loss("ann")).await;
    store.set_controls(store.controls()).await.unwrap();
    assert!(!store.can_write());
}

#[tokio::test]
async fn reads_go_on_while_the_writer_is_stuck() {
    let (store, _folder) = open(100);
    let (release, released) = std::sync::mpsc::channel();
    let stuck = store.task(move |_| released.recv());
    let read = async {
        store.set_save(name("ann"), Slot::Lair, Some(save(1)));
        assert_eq!(store.progress(name("ann"), loss("ann").day).await.unwrap().saves.len(), 1);
        assert!(store.account(name("bob")).await.unwrap().is_none());
        assert_eq!(store.account(name("ANN")).await.unwrap().unwrap().name.as_str(), "ann");
        release.send(()).unwrap();
    };
    assert_eq!(tokio::join!(stuck, read).0.unwrap(), Ok(()));
}

#[tokio::test]
async fn a_flood_prunes_the_oldest_results_but_nobodys_newest_ten() {
    let (store, _folder) = open(30);
    for player in [["ann"; 12].as_slice(), &["bob"], &["flood"; 100]].concat() {
        store.record(loss(player)).await.id().unwrap();
    }
    assert_eq!(ids(&store, "ann").await, (3..=12).rev().collect::<Vec<_>>());
    assert_eq!(ids(&store, "bob").await, [13]);
    let counts = store.matching("*".into(), Vec::new()).await.unwrap();
    assert_eq!(counts.into_values().collect::<Vec<_>>(), [10, 1, 30]);
    for player in [["ann"; 10].as_slice(), &["flood"; 30]].concat() {
        store.record(loss(player)).await.id().unwrap();
    }
    let counts = store.matching("ann".into(), Vec::new()).await.unwrap();
    assert_eq!(counts[&name("ann")], 10, "those that were spared go when she has newer ones");
}

#[tokio::test]
async fn a_panic_of_the_writer_is_noticed() {
    let (store, _folder) = open(100);
    assert!(store.task(|_| panic!("a bug")).await.is_err());
    store.stopped().await;
    assert!(!store.can_write());
}

#[tokio::test]
async fn commits_reach_the_drive_and_deletions_overwrite() {
    let (store, _folder) = open(100);
    let pragmas = |db: &Connection| {
        let value = |name| db.pragma_query_value(None, name, |row| row.get::<_, u8>(0)).unwrap();
        Ok(["synchronous", "fullfsync", "secure_delete"].map(value))
    };
    let found = store.task(move |writer| writer.write(Instant::now(), pragmas)).await;
    assert_eq!(found.unwrap().unwrap(), [2, 1, 1]);
}
