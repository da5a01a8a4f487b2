//! Everybody in one contest, with their totals and their games, ranked in two leagues.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;

use crate::model::contests::{Contest, Entrant, Entry, EntryId, Tiebreak};
use crate::model::names::Name;
use crate::model::play::Save;
use crate::model::scores::{League, Order, Ranking, Row, Tally};

/// The players in one contest, with a ranking for each league. `State` keeps one for each contest,
/// and standings are read from it. It stays in memory after the contest is over, so keep it small.
pub struct Entrants {
    contest: i64,
    tiebreak: Tiebreak,
    members: BTreeMap<Name, Member>,
    /// There is one for each league.
    rankings: [Ranking; 2],
    /// Each entry and each win takes the next number, which orders those who are level.
    last_serial: i64,
}

/// One entrant as the rules see them. Other modules are given an `Entrant`, which adds their place.
pub(super) struct Member {
    pub id: EntryId,
    pub entry: Entry,
    /// The entrant's current game, up to its latest move. Once the contest is over, this is the
    /// game that they lost when time ran out. It is boxed because most past entrants have none.
    pub game: Option<Box<Save>>,
}

impl Member {
    pub fn has_begun(&self) -> bool {
        self.game.is_some() || self.entry.tally.games > 0
    }
}

impl Entrants {
    /// Ranks the given entries, which must be in the order in which the players entered.
    pub fn new(contest: &Contest, entries: Vec<(Name, Entry)>) -> Self {
        let order = match contest.rules.tiebreak {
            Tiebreak::Time => Order::Wins,
            Tiebreak::Turns => Order::WinsThenTurns,
        };
        let mut entrants = Self {
            contest: contest.id,
            tiebreak: contest.rules.tiebreak,
            members: BTreeMap::new(),
            rankings: [(); 2].map(|()| Ranking::new(order, Vec::new())),
            last_serial: entries.iter().map(|(_, entry)| entry.tally.latest).max().unwrap_or(0),
        };
        for (name, entry) in entries {
            entrants.insert(name, entry);
        }
        entrants
    }

    pub(super) fn add(&mut self, name: Name, league: League) -> &Member {
        let entry = Entry {
            league,
            tally: Tally::default(),
            reached_secs: None,
            marks: 0,
            is_told: false,
            is_admitted: false,
        };
        self.insert(name, entry)
    }

    fn insert(&mut self, name: Name, mut entry: Entry) -> &Member {
        self.last_serial += 1;
        // Those without a win stand in order of entry.
        if entry.tally.wins == 0 {
            entry.tally.latest = self.last_serial;
        }
        self.rankings[entry.league as usize].set(&name, entry.tally);
        let id = EntryId { contest: self.contest, serial: self.last_serial };
        self.members.entry(name).or_insert(Member { id, entry, game: None })
    }

    /// Counts a game that ended `seconds` after the start, and returns the entry as it then is.
    pub(super) fn count(
        &mut self,
        name: &Name,
        game: &Save,
        won: bool,
        seconds: u32,
    ) -> Option<Entry> {
        let entry = &mut self.members.get_mut(name)?.entry;
        // A single game played as a bot moves the entrant, with all their games, to the bots.
        if game.league == League::Bots && entry.league == League::People {
            self.rankings[League::People as usize].remove(name);
            entry.league = League::Bots;
        }
        if won {
            self.last_serial += 1;
            entry.tally.latest = self.last_serial;
            entry.reached_secs = Some(seconds);
            if entry.tally.games < Entry::MARKED_GAMES.into() {
                entry.marks |= 1 << entry.tally.games;
            }
        }
        entry.tally = entry.tally.counting(won, game.record.turns());
        self.rankings[entry.league as usize].set(name, entry.tally);
        Some(*entry)
    }

    pub(super) fn remove(&mut self, name: &Name) -> Option<Member> {
        for ranking in &mut self.rankings {
            ranking.remove(name);
        }
        self.members.remove(name)
    }

    pub(super) fn rename(&mut self, old: &Name, new: &Name) {
        for ranking in &mut self.rankings {
            ranking.rename(old, new);
        }
        if let Some(member) = self.members.remove(old) {
            self.members.insert(new.clone(), member);
        }
    }

    pub(super) fn get(&self, name: &Name) -> Option<&Member> {
        self.members.get(name)
    }

    pub(super) fn get_mut(&mut self, name: &Name) -> Option<&mut Member> {
        self.members.get_mut(name)
    }

    pub(super) fn has_begun(&self, name: &Name) -> bool {
        self.get(name).is_some_and(Member::has_begun)
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn names(&self) -> Vec<Name> {
        self.members.keys().cloned().collect()
    }

    /// Returns those of these names that have entered.
    pub(super) fn among(&self, names: &BTreeSet<Name>) -> Vec<Name> {
        // Either side may have thousands, so go through the smaller.
        if names.len() < self.members.len() {
            names.iter().filter(|name| self.members.contains_key(name)).cloned().collect()
        } else {
            self.members.keys().filter(|name| names.contains(name)).cloned().collect()
        }
    }

    /// Returns whether anybody else has a place below one of these players.
    pub(super) fn would_move_up_without(&self, gone: &BTreeSet<Name>) -> bool {
        let has_one_below = |ranking: &Ranking| {
            let placed = ranking.rows().take_while(|row| row.tally.wins > 0);
            let mut from_first_gone = placed.skip_while(|row| !gone.contains(&row.name));
            from_first_gone.any(|row| !gone.contains(&row.name))
        };
        !self.among(gone).is_empty() && self.rankings.iter().any(has_one_below)
    }

    pub fn tallies(&self) -> impl Iterator<Item = Tally> {
        self.members.values().map(|member| member.entry.tally)
    }

    pub fn entrant(&self, name: &Name) -> Option<Entrant> {
        let league = self.get(name)?.entry.league;
        let row = self.rankings[league as usize].row(name)?;
        self.entrant_in(row)
    }

    /// Returns one league's rows, best first.
    pub fn league(&self, league: League) -> impl Iterator<Item = Entrant> {
        self.rankings[league as usize].rows().filter_map(|row| self.entrant_in(row))
    }

    /// Returns the best rows of the people, and then those of the bots.
    pub fn rows(&self, per_league: usize) -> impl Iterator<Item = Entrant> {
        League::VARIANTS.iter().flat_map(move |&league| self.league(league).take(per_league))
    }

    fn entrant_in(&self, row: Row) -> Option<Entrant> {
        let Member { id, entry, game } = self.get(&row.name)?;
        let Entry { league, reached_secs, marks, .. } = *entry;
        let ranking = &self.rankings[league as usize];
        let place = match self.tiebreak {
            _ if row.tally.wins == 0 => None,
            Tiebreak::Time => Some(row.rank),
            Tiebreak::Turns => Some(ranking.shared_rank(&row)),
        };
        let above = ranking.name_above(&row).and_then(|name| self.get(name));
        let is_level = |above: &Member| {
            above.entry.tally.wins == row.tally.wins && above.entry.reached_secs == reached_secs
        };
        let is_just_after = reached_secs.is_some() && above.is_some_and(is_level);
        let turns_in_game = game.as_ref().map(|game| game.record.turns());
        Some(Entrant {
            entry: *id,
            league,
            row,
            place,
            reached_secs,
            is_just_after,
            marks,
            turns_in_game,
        })
    }
}
