//! Turns a conflict into a clause, by resolving up to the first unique implication point and then
//! leaving out the literals whose antecedents are all in it.

use super::options::{OptionId, Options};
use super::propagator::{Conflict, SolverState, all_antecedents};
use super::trail::{Literal, Reason, Trail};
use crate::base::{Grow, Meter, Result};

/// The activity that a conflict gives at first. It grows, and past the ceiling all are scaled down.
const FIRST_BUMP: u64 = 1 << 10;
const BUMP_CEILING: u64 = 1 << 50;

#[derive(Debug, Default)]
pub(super) struct ConflictAnalysis {
    /// The clause. Its first literal is the only one of the latest level.
    pub clause: Vec<Literal>,
    /// How much each option has had to do with recent conflicts.
    pub activity: Vec<u64>,
    bump: u64,
    /// Whether each option is in the clause, or was resolved away.
    is_seen: Vec<bool>,
    touched: Vec<u32>,
    work: u64,
}

impl ConflictAnalysis {
    pub fn reset(&mut self, options: &Options, meter: &mut Meter) -> Result<()> {
        self.bump = FIRST_BUMP;
        self.clause.clear_for(options.len() + 1)?;
        self.touched.clear_for(options.len())?;
        meter.refill(&mut self.is_seen, options.len(), false)?;
        meter.refill(&mut self.activity, options.len(), 0)
    }

    /// A decision must be open. Returns the clause's glue.
    pub fn learn(
        &mut self,
        conflict: Conflict,
        state: &SolverState,
        meter: &mut Meter,
    ) -> Result<u32> {
        self.work = 0;
        self.resolve(conflict, state);
        let levels = self
            .clause
            .iter()
            .fold(0u64, |levels, &literal| levels | 1 << (state.trail.level(literal) % 64));
        let mut kept = 1;
        for place in 1..self.clause.len() {
            let literal = self.clause[place];
            self.clause[kept] = literal;
            kept += usize::from(!self.is_implied(literal.option(), state));
        }
        self.clause.truncate(kept);
        for option in self.touched.drain(..) {
            self.is_seen[option as OptionId] = false;
        }
        self.bump += self.bump / 16;
        if self.bump > BUMP_CEILING {
            self.bump >>= 32;
            self.activity.iter_mut().for_each(|activity| *activity >>= 32);
        }
        meter.spend(self.work / 2).map(|()| levels.count_ones())
    }

    fn resolve(&mut self, Conflict { failed, mut reason }: Conflict, state: &SolverState) {
        let SolverState { options, trail, clauses } = state;
        self.clause.clear();
        self.clause.push_reserved(Literal::default());
        let mut option = failed.map_or(0, Literal::option);
        let mut unresolved = failed.map_or(0, |_| self.visit_antecedent(option, trail));
        for &literal in trail.literals.iter().rev() {
            if reason != Reason::Decision {
                all_antecedents(option, reason, options, clauses, |antecedent| {
                    unresolved += self.visit_antecedent(antecedent, trail);
                    true
                });
            }
            (option, reason) = (literal.option(), Reason::Decision);
            if self.is_seen[option] {
                unresolved -= 1;
                reason = trail.assignments[option].reason;
                if unresolved == 0 {
                    self.clause[0] = literal.negated();
                    break;
                }
            }
        }
    }

    /// Notes an antecedent of the conflict. Returns 1 if it is new and of the latest level.
    #[inline(always)]
    fn visit_antecedent(&mut self, option: OptionId, trail: &Trail) -> usize {
        self.work += 1;
        let level = trail.assignments[option].level as usize;
        if level == 0 || self.is_seen[option] {
            return 0;
        }
        self.is_seen[option] = true;
        self.touched.push_reserved(option as u32);
        self.activity[option] += self.bump;
        if level < trail.decisions.len() {
            let taken = Literal::taken(option);
            self.clause.push_reserved(if trail.is_true(taken) { taken.negated() } else { taken });
        }
        usize::from(level == trail.decisions.len())
    }

    fn is_implied(
        &mut self,
        option: OptionId,
        SolverState { options, trail, clauses }: &SolverState,
    ) -> bool {
        all_antecedents(option, trail.assignments[option].reason, options, clauses, |antecedent| {
            self.work += 1;
            self.is_seen[antecedent] || trail.assignments[antecedent].level == 0
        })
    }
}
