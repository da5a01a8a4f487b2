//! Chooses the steps of `explore` and `travel`, from the player's view alone.

use super::land::Squares;
use super::{Direction, Mark, Square, View};

impl View {
    /// Returns the next step towards a farmer whose gift is due. Without one, it is the step towards
    /// the nearest unsearched square, or else towards a living monster.
    pub fn step_to_explore(&self) -> Option<Direction> {
        let unsearched_around =
            |square: Square| square.touched().filter(|&it| !self.searched.contains(it)).count();
        let beside = |places: Squares| move |square| usize::from(places.contains(square));
        self.step_to_best(beside(self.gifts_due))
            .or_else(|| self.step_to_best(unsearched_around))
            .or_else(|| self.step_to_best(beside(self.beside_monsters())))
    }

    /// Returns the next step towards a square, or `None` once the hero stands on it.
    pub fn step_towards(&self, goal: Square) -> Option<Direction> {
        (self.hero.square != goal).then(|| self.step_to_best(|it| usize::from(it == goal)))?
    }

    fn beside_monsters(&self) -> Squares {
        let mut squares = Squares::default();
        let monsters = self.marks().filter(|(_, mark)| *mark == Mark::Monster);
        monsters.for_each(|(square, _)| squares.add_touched(square));
        squares
    }

    /// Heads for the nearest square that has any worth, or for the best of several equally near. The
    /// way goes round the monsters that the hero has run from, if it can.
    fn step_to_best(&self, worth: impl Fn(Square) -> usize) -> Option<Direction> {
        let search = |avoided| first_step(self.hero.square, avoided, &worth);
        search(self.beside_monsters()).or_else(|| search(Squares::default()))
    }
}

/// Searches outwards, one step at a time. `from` itself can be the goal, reached by stepping off it
/// and back, since the hero meets things only when he moves.
fn first_step(
    from: Square,
    avoided: Squares,
    worth: impl Fn(Square) -> usize,
) -> Option<Direction> {
    let (mut closed, mut reached) = (avoided, vec![(from, None)]);
    while !reached.is_empty() {
        let mut further = Vec::new();
        for (square, first_step) in reached {
            for way in Direction::ALL {
                if let Some(next) = square.step(way).filter(|&it| !closed.contains(it)) {
                    closed.add(next);
                    further.push((next, first_step.or(Some(way))));
                }
            }
        }
        let best = further.iter().rev().max_by_key(|(square, _)| worth(*square));
        if let Some(&(_, first_step)) = best.filter(|(square, _)| worth(*square) > 0) {
            return first_step;
        }
        reached = further;
    }
    None
}
