//! `history` and `replay`.

use serde_json::Value;

use crate::support::{Yore, assert_has};

#[test]
fn a_replay_shows_each_turn_as_it_was_played() {
    let mut yore = Yore::start();
    for game in ["lair", "quest"] {
        let played = yore.bot("ann").play(game).unwrap();
        yore = yore.restart();
        let mut bob = yore.bot("bob");
        let result = bob.ask("history ann")["history"][0].take();
        assert_eq!(result["id"], played.last().unwrap()["result"]["id"]);
        let start = format!("replay {}", result["id"]);
        for (turn, original) in played.iter().enumerate() {
            let shown = bob.ask(if turn == 0 { &start } else { "" });
            assert_eq!(
                (&shown["events"], &shown["state"]),
                (&original["events"], &original["state"])
            );
            assert_eq!(shown["result"]["cause"], original["result"]["cause"]);
            assert_eq!(shown["screen"], if turn + 1 < played.len() { "watch" } else { "lobby" });
        }

        bob.ask(&start);
        let all = bob.ask("all");
        let events =
            |replies: &[Value]| replies.iter().map(|it| it["events"].clone()).collect::<Vec<_>>();
        assert_eq!(events(all["turns"].as_array().unwrap()), events(&played[1..]));
        assert_eq!(all["result"]["id"], result["id"]);
    }
}

#[test]
fn an_abandoned_game_replays_to_where_it_was_given_up() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    ["quest", "w"].iter().for_each(|line| drop(ann.ask(line)));
    assert_has(&ann.ask("abandon"), "1'");
    assert_has(&ann.ask("history"), "1   quest  lost (abandoned)  just now      1");
    assert!(ann.ask("replay 1").ends_with("watch> "));
    assert!(ann.ask("lobby").ends_with("lobby> "));
    ann.ask("replay 1");
    let rest = ann.ask("all");
    assert!(rest.starts_with("[ann, turn 1: north]") && rest.ends_with("lobby> "), "{rest}");
    assert_has(&rest, "[ann gives up]");
    assert!(!rest.contains("That is result"), "{rest}");
}

#[test]
fn unknown_players_and_replays_are_refused() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.lose("lair");
    for line in ["replay 2", "replay x", "replay -1", "replay 99999999999999999999"] {
        assert_eq!(ann.refused(line), "unknown_replay");
    }
    assert_eq!([ann.refused("replay"), ann.refused("history bob")], ["usage", "unknown_player"]);
    yore.database().execute("UPDATE results SET cause = 'gold'", []).unwrap();
    assert_eq!(
        ann.refused("replay 1"),
        "unknown_replay",
        "the record does not bear the result out"
    );
}

#[test]
fn old_replays_are_pruned_league_by_league_and_totals_stay() {
    let yore = Yore::with("storage.keep_replays = 2");
    yore.connect().pipe("person\nlair\nabandon\n");
    (0..3).for_each(|_| drop(yore.bot("bot").lose("lair")));
    let yore = yore.restart();
    let mut bot = yore.bot("bot");
    assert_eq!(bot.lose("quest")["id"], 5);
    assert_eq!([bot.refused("replay 2"), bot.refused("replay 3")], ["unknown_replay"; 2]);
    assert_eq!(bot.ask("history")["history"].as_array().unwrap().len(), 2);
    assert_eq!(bot.ask("stats")["stats"]["bots"]["lair"]["games"], 3);
    assert_eq!(bot.ask("replay 1")["replay"]["name"], "person");
}

#[test]
fn a_game_of_ten_thousand_turns_is_lost_and_its_replay_stays_small() {
    let yore = Yore::start();
    let result = yore.bot("ann").play_longest_quest();
    assert_eq!((&result["cause"], &result["turns"]), (&"exhausted".into(), &10_000.into()));
    let mut bob = yore.person("bob");
    bob.ask(&format!("replay {}", result["id"]));
    let rest = bob.ask("all");
    assert!(rest.starts_with("(9499 turns left out.") && rest.len() < 64 * 1024, "{}", rest.len());
    assert_has(&rest, "ann lost the quest in 10000 turns.");
}

#[test]
fn a_flood_of_results_leaves_everybody_elses_history() {
    let yore = Yore::with("storage.keep_replays = 20");
    yore.connect().pipe("ann\nlair\nabandon\nquest\nabandon\n");
    yore.connect().pipe(format!("flood\n{}", "lair\nabandon\n".repeat(60)));
    let mut bob = yore.bot("bob");
    assert_eq!(bob.ask("history ann")["history"].as_array().unwrap().len(), 2);
    assert_eq!(bob.refused("replay 3"), "unknown_replay");
    assert_eq!(bob.ask("replay 1")["replay"]["name"], "ann");
}
