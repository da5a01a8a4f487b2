//! Players in order of merit, where a rank costs a tree lookup instead of a table scan.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexset::BTreeSet;

use super::{Board, BoardId, Row, Tally};
use crate::model::names::Name;

/// Nodes are kept small, so that moving a player shifts little memory. An empty ranking also takes
/// one whole node.
const NODE_SIZE: usize = 64;

/// The tallies of one board, or of one league of a contest, best first. The store's boards and a
/// contest's entrants use it to look up ranks.
pub struct Ranking {
    by: Order,
    /// A hash map would keep its room when players leave, and every past contest has two of these.
    tallies: BTreeMap<Name, Tally>,
    order: BTreeSet<Placing>,
}

/// What a new tally has done to a player's rank.
pub struct RankChange {
    /// This is `None` if they were not ranked before.
    pub old_rank: Option<usize>,
    pub rank: usize,
}

/// A player's sort key. A better placing compares as less.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Placing {
    score: Reverse<u64>,
    effort: u32,
    latest: i64,
    name: Name,
}

/// How a board is sorted. Any tie that remains goes to whoever got there first.
#[derive(Clone, Copy)]
pub enum Order {
    Wins,
    WinsThenTurns,
    WinsThenGames,
    Score,
}

impl Order {
    pub fn of(id: BoardId) -> Self {
        if id.is_by_score() {
            return Self::Score;
        }
        match id {
            BoardId::Daily(..) => Self::WinsThenTurns,
            BoardId::Game(..) | BoardId::Week(..) => Self::WinsThenGames,
        }
    }
}

impl Placing {
    fn new(by: Order, name: &Name, tally: &Tally) -> Self {
        let (score, effort) = match by {
            Order::Wins => (tally.wins.into(), 0),
            Order::WinsThenTurns => (tally.wins.into(), tally.win_turns),
            Order::WinsThenGames => (tally.wins.into(), tally.games),
            // The bits of a float that is not negative are ordered as the float is.
            Order::Score => (tally.score().to_bits(), tally.games),
        };
        Self { score: Reverse(score), effort, latest: tally.latest, name: name.clone() }
    }
}

impl Ranking {
    pub fn new(by: Order, tallies: Vec<(Name, Tally)>) -> Self {
        let mut placings: Vec<_> =
            tallies.iter().map(|(name, tally)| Placing::new(by, name, tally)).collect();
        placings.sort_unstable();
        let mut order = BTreeSet::with_maximum_node_size(NODE_SIZE);
        for placing in placings {
            order.insert(placing);
        }
        Self { by, tallies: tallies.into_iter().collect(), order }
    }

    pub fn len(&self) -> usize {
        self.tallies.len()
    }

    pub fn tally(&self, name: &Name) -> Option<Tally> {
        self.tallies.get(name).copied()
    }

    pub fn row(&self, name: &Name) -> Option<Row> {
        let (name, &tally) = self.tallies.get_key_value(name)?;
        let rank = self.order.rank(&Placing::new(self.by, name, &tally)) + 1;
        Some(Row { rank, name: name.clone(), tally })
    }

    /// Returns the rank that this row shares with its equals, ignoring who got there first.
    pub fn shared_rank(&self, Row { name, tally, .. }: &Row) -> usize {
        let first_of_equals = Placing { latest: i64::MIN, ..Placing::new(self.by, name, tally) };
        self.order.rank(&first_of_equals) + 1
    }

    pub fn name_above(&self, row: &Row) -> Option<&Name> {
        self.order.get_index(row.rank.checked_sub(2)?).map(|above| &above.name)
    }

    /// Returns the top player, if they have at least one win.
    pub fn leader(&self) -> Option<&Name> {
        let Placing { score: Reverse(score), name, .. } = self.order.first()?;
        (*score > 0).then_some(name)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (1..).zip(&self.order).filter_map(|(rank, Placing { name, .. })| {
            Some(Row { rank, name: name.clone(), tally: self.tally(name)? })
        })
    }

    pub fn board(&self, id: BoardId, rows: usize, asker: Option<&Name>) -> Board {
        let own = asker.and_then(|name| self.row(name)).filter(|row| row.rank > rows);
        Board { id, rows: self.rows().take(rows).chain(own).collect() }
    }

    pub fn set(&mut self, name: &Name, tally: Tally) -> RankChange {
        let mut old_rank = None;
        if let Some(old) = self.tallies.insert(name.clone(), tally) {
            let placing = Placing::new(self.by, name, &old);
            old_rank = Some(self.order.rank(&placing) + 1);
            self.order.remove(&placing);
        }
        let placing = Placing::new(self.by, name, &tally);
        let rank = self.order.rank(&placing) + 1;
        self.order.insert(placing);
        RankChange { old_rank, rank }
    }

    pub fn rename(&mut self, old: &Name, new: &Name) {
        if let Some(tally) = self.tally(old) {
            self.remove(old);
            self.set(new, tally);
        }
    }

    pub fn remove(&mut self, name: &Name) {
        if let Some(tally) = self.tallies.remove(name) {
            self.order.remove(&Placing::new(self.by, name, &tally));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Kind;
    use crate::game::tests::seeded;
    use crate::model::scores::League;

    const PEOPLE: BoardId = BoardId::Game(Kind::Lair, League::People);

    /// Each player is a name, wins, games and the turns of those wins, in order of arrival.
    fn order(id: BoardId, players: &[(&str, u32, u32, u32)]) -> Vec<String> {
        let tallies = (1..).zip(players).map(|(latest, &(name, wins, games, win_turns))| {
            (name.parse().unwrap(), Tally { wins, games, win_turns, latest, ..Tally::default() })
        });
        Ranking::new(Order::of(id), tallies.collect())
            .rows()
            .map(|row| row.name.to_string())
            .collect()
    }

    #[test]
    fn people_rank_by_wins_then_fewer_games_then_who_was_first() {
        let players = [("d", 1, 1, 0), ("c", 2, 9, 0), ("b", 2, 3, 0), ("a", 2, 3, 0)];
        assert_eq!(order(PEOPLE, &players), ["b", "a", "c", "d"]);
    }

    #[test]
    fn bots_rank_by_the_lower_bound_of_their_win_rate() {
        let players = [("lucky", 1, 1, 0), ("tireless", 3000, 10_000, 0), ("clever", 70, 100, 0)];
        let id = BoardId::Game(Kind::Lair, League::Bots);
        assert_eq!(order(id, &players), ["clever", "tireless", "lucky"]);
        let bound = Tally { wins: 70, games: 100, ..Tally::default() }.score();
        assert!((bound - 0.6041).abs() < 0.0001, "{bound}");
    }

    #[test]
    fn the_daily_board_ranks_by_wins_then_fewer_turns_in_them() {
        let id = BoardId::Daily(jiff::civil::date(2026, 1, 1), League::People);
        assert_eq!(order(id, &[("a", 2, 2, 30), ("b", 2, 4, 9), ("c", 1, 1, 1)]), ["b", "a", "c"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 8, ..seeded() })]

        #[test]
        fn ranks_are_those_of_a_plain_sort(
            results in prop::collection::vec((0..900_u32, any::<bool>()), 3000),
            keep_one_in in 1..500_usize,
        ) {
            let mut ranking = Ranking::new(Order::of(PEOPLE), Vec::new());
            for (id, (player, won)) in (1..).zip(results) {
                let name = format!("p{player}").parse().unwrap();
                let before = ranking.row(&name);
                let tally = ranking.tally(&name).unwrap_or_default().after(PEOPLE, id, won, 5);
                let RankChange { old_rank, rank } = ranking.set(&name, tally);
                prop_assert_eq!(old_rank, before.map(|row| row.rank));
                prop_assert_eq!(rank, ranking.row(&name).unwrap().rank);
                if id == 2500 {
                    let gone = ranking.rows().filter(|row| row.rank % keep_one_in > 0);
                    gone.collect::<Vec<_>>().iter().for_each(|row| ranking.remove(&row.name));
                }
            }
            let mut sorted: Vec<_> = ranking.tallies.clone().into_iter().collect();
            sorted.sort_by_key(|(_, tally)| (Reverse(tally.wins), tally.games, tally.latest));
            let rows = (1..).zip(sorted).map(|(rank, (name, tally))| Row { rank, name, tally });
            let rows: Vec<_> = rows.collect();
            prop_assert_eq!(&ranking.rows().collect::<Vec<_>>(), &rows);
            for row in rows {
                prop_assert_eq!(ranking.row(&row.name), Some(row));
            }
        }
    }
}
