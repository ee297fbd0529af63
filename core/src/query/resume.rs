//! Which query a search has paused, so that only the same one carries on.

use crate::base::{ErrorKind, Grow, Point, Result};
use crate::search::{FieldOptions, Goal, PathOptions, Sources};

/// All that a query asks, but for its list of goals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Path { start: Point, end: Point, options: PathOptions },
    PathToAny { start: Point, max_cost: u64, options: PathOptions },
    Field(FieldOptions),
    Flow { options: FieldOptions, has_costs: bool, has_next: bool },
}

#[derive(Default)]
pub(super) struct Bookmark {
    /// The revision of the grid, and the question.
    paused: Option<(u64, Question)>,
    goals: Vec<Goal>,
}

impl Bookmark {
    #[inline]
    pub fn forget(&mut self) {
        self.paused = None;
    }

    /// Forgets the paused query, and says whether it asked the same.
    #[inline]
    pub fn take_if_same(&mut self, revision: u64, question: Question, goals: Sources) -> bool {
        self.paused.take() == Some((revision, question))
            && match goals {
                Sources::Goals(goals) => same_goals(goals, &self.goals),
                Sources::Squares(squares) => {
                    squares.iter().copied().eq(self.goals.iter().map(|goal| goal.at))
                }
            }
    }

    /// Keeps the place of a query that can be carried on. `is_known` spares copying its goals again.
    #[inline]
    pub fn keep<T>(
        &mut self,
        result: Result<T>,
        asked: (u64, Question),
        goals: Sources,
        is_known: bool,
    ) -> Result<T> {
        let kind = result.as_ref().err().map(|error| error.kind());
        if matches!(kind, Some(ErrorKind::GaveUp | ErrorKind::BufferTooSmall)) {
            if !is_known {
                self.goals.clear();
                self.goals.try_extend((0..goals.len()).map(|nth| goals.get(nth)))?;
            }
            self.paused = Some(asked);
        }
        result
    }
}

/// Without a branch for each, since a flee map has a goal on every square.
fn same_goals(one: &[Goal], other: &[Goal]) -> bool {
    let difference = |all, (a, b): (&Goal, &Goal)| {
        all | (a.at.x ^ b.at.x) | (a.at.y ^ b.at.y) | (a.cost ^ b.cost) as i32
    };
    one.len() == other.len() && one.iter().zip(other).fold(0, difference) == 0
}
