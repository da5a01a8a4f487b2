//! The requests that deal, play and save an entrant's games.

use super::State;
use super::entrants::Member;
use super::state::Roster;
use crate::game::Cause;
use crate::model::contests::{Contest, EntryId, Phase};
use crate::model::names::Name;
use crate::model::play::{Mode, Save, Slot};
use crate::model::scores::League;
use crate::model::series::DealtGame;
use crate::store::Write;

impl State {
    /// Returns the game that an entrant has begun, or else deals their next. Returns `None` if they
    /// have none to play.
    pub fn deal(&mut self, entry: EntryId, name: &Name, league: League) -> Option<Save> {
        let (contest, member) = self.playing(entry, name)?;
        if member.game.is_none() {
            let finished = member.entry.tally.games as u16;
            let DealtGame { place, game } = contest.series.game_after(finished)?;
            let save = Save { record: game.record().clone(), mode: Mode::Series(place), league };
            member.game = Some(Box::new(save));
        }
        member.game.as_deref().cloned()
    }

    /// Records a game's moves, and its ending if it has one. Returns false, and records nothing, if
    /// the contest is over, the entry is gone or this is not the entrant's current game.
    pub fn play(&mut self, entry: EntryId, name: &Name, game: Save, end: Option<Cause>) -> bool {
        let Some((_, member)) = self.playing(entry, name) else { return false };
        let is_current = member.game.as_ref().is_some_and(|dealt| dealt.mode == game.mode);
        if !is_current {
            return false;
        }
        match end {
            None => member.game = Some(Box::new(game)),
            Some(cause) => {
                member.game = None;
                self.count(entry.contest, name, game, cause);
                self.end_if_due(entry.contest);
            }
        }
        true
    }

    pub fn can_play(&mut self, entry: EntryId, name: &Name) -> bool {
        self.playing(entry, name).is_some()
    }

    /// Writes an entrant's unfinished game, if it still counts.
    pub fn save(&mut self, entry: EntryId, name: &Name) {
        let Some((_, member)) = self.playing(entry, name) else { return };
        if let Some(game) = member.game.as_deref().cloned() {
            self.effects.writes.push(Write::Save(name.clone(), Slot::Contest, Some(game)));
        }
    }

    /// Returns the contest and the entrant if the entry still exists and the contest is running.
    /// Dealing, playing and saving a game all depend on this one check.
    fn playing(&mut self, entry: EntryId, name: &Name) -> Option<(&Contest, &mut Member)> {
        let Roster { contest, entrants } = self.contests.get_mut(&entry.contest)?;
        let member = entrants.get_mut(name).filter(|member| member.id == entry)?;
        (contest.phase(self.now.steady) == Phase::Running).then_some((&*contest, member))
    }
}
