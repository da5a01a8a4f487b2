//! Chooses the steps of `explore` and `travel`, from the player's view alone.

use super::land::Squares;
use super::{Direction, Mark, Square, View};

impl View {
    /// Returns the next step towards a farmer whose gift is due. Without one, it is the step
    /// towards the nearest unsearched square, or else towards a living monster.
    pub fn step_to_explore(&self) -> Option<Direction> {
        let unsearched_around =
            |square: Square| square.touched().filter(|&near| !self.searched.contains(near)).count();
        let beside = |places: Squares| move |square| usize::from(places.contains(square));
        self.step_to_best(beside(self.gifts_due))
            .or_else(|| self.step_to_best(unsearched_around))
            .or_else(|| self.step_to_best(beside(self.beside_monsters())))
    }

    /// Returns the next step towards a square, or `None` once the hero stands on it.
    pub fn step_towards(&self, goal: Square) -> Option<Direction> {
        if self.hero.square == goal {
            return None;
        }
        self.step_to_best(|square| usize::from(square == goal))
    }

    fn beside_monsters(&self) -> Squares {
        let mut squares = Squares::default();
        for (square, mark) in self.marks() {
            if mark == Mark::Monster {
                squares.add_touched(square);
            }
        }
        squares
    }

    /// Heads for the nearest square that has any worth, or for the best of several equally near.
    /// The way goes round the monsters that the hero has run from, if it can.
    fn step_to_best(&self, worth: impl Fn(Square) -> usize) -> Option<Direction> {
        let search = |avoided| first_step(self.hero.square, avoided, &worth);
        search(self.beside_monsters()).or_else(|| search(Squares::default()))
    }
}

/// A square that a search has come to.
struct Reached {
    square: Square,
    /// The way there starts with this step. It is `None` where the search begins.
    first_step: Option<Direction>,
}

/// Searches outwards, one step at a time. `from` itself can be the goal, reached by stepping off it
/// and back, since the hero meets things only when he moves.
fn first_step(
    from: Square,
    avoided: Squares,
    worth: impl Fn(Square) -> usize,
) -> Option<Direction> {
    let mut closed = avoided;
    let mut reached = vec![Reached { square: from, first_step: None }];
    while !reached.is_empty() {
        let mut further = Vec::new();
        for Reached { square, first_step } in reached {
            for way in Direction::ALL {
                if let Some(next) = square.step(way)
                    && !closed.contains(next)
                {
                    closed.add(next);
                    further.push(Reached { square: next, first_step: first_step.or(Some(way)) });
                }
            }
        }
        // The order is reversed so that, of equally good squares, the first one found is chosen.
        let best = further.iter().rev().max_by_key(|place| worth(place.square));
        if let Some(best) = best
            && worth(best.square) > 0
        {
            return best.first_step;
        }
        reached = further;
    }
    None
}
