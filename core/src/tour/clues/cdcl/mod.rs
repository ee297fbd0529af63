//! Numbers the squares by conflict-driven clause learning (Marques-Silva and Sakallah, *GRASP*,
//! 1999).
//!
//! It decides on one of the [`options`], and the [`propagator`] puts what follows on the [`trail`].
//! The [`analysis`] of each conflict adds to the [`clauses`], so that no dead end is entered twice.
//! The puzzle's rules are never written out as clauses: they work on sets of bits, and explain only
//! when asked.

mod analysis;
mod clauses;
mod options;
mod propagator;
mod trail;

use crate::base::{Grow, Meter, Result, has_several_ones};
use analysis::ConflictAnalysis;
use clauses::{Clauses, PERMANENT};
use options::OptionId;
pub(in crate::tour) use options::Options;
use propagator::{Propagator, SolverState};
use trail::{Literal, Reason, Trail};

/// The search starts again after so many conflicts, and a tenth of those so far.
const RESTART_AFTER: u64 = 100;
/// The clauses that may be learnt before some are forgotten. This grows with the conflicts too.
const CLAUSES_BETWEEN_REDUCTIONS: usize = 300;

/// How a turn of the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CdclOutcome {
    /// With a numbering that it has not given before.
    Solved,
    /// There are no more.
    Exhausted,
    Paused,
}

#[derive(Debug, Default)]
pub(super) struct Cdcl {
    pub options: Options,
    trail: Trail,
    clauses: Clauses,
    propagator: Propagator,
    analysis: ConflictAnalysis,
    is_exhausted: bool,
    conflicts: u64,
    next_restart: u64,
    reduce_at: usize,
}

impl Cdcl {
    /// Takes on the options, which must have been filled in.
    pub fn begin(&mut self, meter: &mut Meter) -> Result<()> {
        let Self { options, trail, clauses, propagator, analysis, .. } = self;
        options.finish(meter)?;
        trail.reset(options, meter)?;
        clauses.reset(options, meter)?;
        analysis.reset(options, meter)?;
        self.is_exhausted =
            propagator.reset(&mut SolverState { options, trail, clauses }, meter)?.is_some();
        self.conflicts = 0;
        self.next_restart = RESTART_AFTER;
        self.reduce_at = CLAUSES_BETWEEN_REDUCTIONS;
        Ok(())
    }

    /// Searches until the meter has passed the deadline.
    pub fn search(&mut self, deadline: u64, meter: &mut Meter) -> Result<CdclOutcome> {
        while !self.is_exhausted {
            let Self { options, trail, clauses, propagator, analysis, .. } = self;
            let state = &mut SolverState { options, trail, clauses };
            if let Some(conflict) = propagator.propagate(state, meter)? {
                self.is_exhausted = state.trail.decisions.is_empty();
                if !self.is_exhausted {
                    let glue = analysis.learn(conflict, state, meter)?;
                    self.conflicts += 1;
                    self.add_clause(glue, meter)?;
                }
            } else if meter.spent() >= deadline {
                return Ok(CdclOutcome::Paused);
            } else if self.conflicts >= self.next_restart {
                self.restart(meter)?;
            } else if let Some(option) = self.pick_branch_option(meter)? {
                self.trail.decide(option, &self.options);
            } else {
                return Ok(CdclOutcome::Solved);
            }
        }
        Ok(CdclOutcome::Exhausted)
    }

    /// The square of each number, while it is solved.
    pub fn squares(&self) -> impl Iterator<Item = usize> {
        let numbers = self.trail.domains.iter().take(self.options.numbers()).enumerate();
        let taken = numbers.flat_map(|(number, &domain)| self.options.each(number, domain));
        taken.map(|option| self.options.square(option))
    }

    /// Rules out the solution: any other differs in one of the decisions that led to it.
    pub fn exclude_solution(&mut self, meter: &mut Meter) -> Result<()> {
        let Trail { decisions, literals, .. } = &self.trail;
        self.is_exhausted = decisions.is_empty();
        self.analysis.clause.clear();
        let differences = decisions.iter().rev().map(|&place| literals[place as usize].negated());
        self.analysis.clause.try_extend(differences)?;
        if self.is_exhausted { Ok(()) } else { self.add_clause(PERMANENT, meter) }
    }

    /// Backjumps to the level at which the new clause asserts its first literal.
    fn add_clause(&mut self, glue: u32, meter: &mut Meter) -> Result<()> {
        let (clause, mut reason) = (&mut self.analysis.clause, Reason::Decision);
        let mut level = 0;
        if let Some(latest) = (1..clause.len()).max_by_key(|&place| self.trail.level(clause[place]))
        {
            clause.swap(1, latest);
            level = self.trail.level(clause[1]);
            reason = Reason::Clause(self.clauses.add(clause, glue, meter)?);
        }
        let asserting = clause[0];
        self.backtrack(level as usize);
        self.trail.assign(asserting, reason, &self.options);
        Ok(())
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, &self.options);
        self.propagator.backtrack(&self.trail);
    }

    fn restart(&mut self, meter: &mut Meter) -> Result<()> {
        self.backtrack(0);
        self.next_restart = self.conflicts + RESTART_AFTER + self.conflicts / 10;
        if self.clauses.len() > self.reduce_at {
            self.clauses.reduce(meter)?;
            self.reduce_at = self.clauses.len()
                + CLAUSES_BETWEEN_REDUCTIONS
                + 4 * self.conflicts.isqrt() as usize;
        }
        Ok(())
    }

    /// Takes the number of the undecided option that has had most to do with conflicts (VSIDS).
    /// If it can have the square that it had last (phase saving), the parts of the board that were
    /// solved stay solved.
    fn pick_branch_option(&self, meter: &mut Meter) -> Result<Option<OptionId>> {
        let mut best = None;
        for (number, &domain) in self.trail.domains[..self.options.numbers()].iter().enumerate() {
            if has_several_ones(domain) {
                meter.spend(1 + u64::from(domain.count_ones()) / 4)?;
                let rank = |option| (self.analysis.activity[option], option, number);
                best = best.max(self.options.each(number, domain).map(rank).max());
            }
        }
        meter.spend(self.options.numbers() as u64 / 8)?;
        Ok(best.map(|(_, option, number)| {
            let last = self.trail.saved_phase[number].map(|last| last as OptionId);
            last.filter(|&last| !self.trail.is_false(Literal::taken(last))).unwrap_or(option)
        }))
    }
}
