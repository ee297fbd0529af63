//! Numbers the squares by conflict-driven clause learning (Marques-Silva and Sakallah, *GRASP*, 1999).
//!
//! It guesses among the [`options`], and the [`rules`] put what follows on the [`trail`]. The
//! [`analysis`] of each conflict adds to the [`clauses`], so that no dead end is entered twice. The
//! rules are never written out as clauses: they work on sets of bits, and explain only when asked.

mod analysis;
mod clauses;
mod options;
mod rules;
mod trail;

use crate::base::{Grow, Meter, Result, has_several_ones};
use analysis::Analysis;
use clauses::{Clauses, LASTING};
use options::OptionId;
pub(in crate::tour) use options::Options;
use rules::{Rules, State};
use trail::{Literal, Reason, Trail};

/// The search starts again after so many conflicts, and a tenth of those so far.
const RESTART_AFTER: u64 = 100;
/// The clauses that may be learnt before some are forgotten. This grows with the conflicts too.
const MORE_CLAUSES: usize = 300;

/// How a turn of the learner ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// With a numbering that it has not given before.
    Solved,
    /// There are no more.
    Exhausted,
    Paused,
}

#[derive(Debug, Default)]
pub(super) struct Learner {
    pub options: Options,
    trail: Trail,
    clauses: Clauses,
    rules: Rules,
    analysis: Analysis,
    is_exhausted: bool,
    conflicts: u64,
    next_restart: u64,
    most_clauses: usize,
}

impl Learner {
    /// Takes on the options, which must have been filled in.
    pub fn begin(&mut self, meter: &mut Meter) -> Result<()> {
        let Self { options, trail, clauses, rules, analysis, .. } = self;
        options.finish(meter)?;
        trail.reset(options, meter)?;
        clauses.reset(options, meter)?;
        analysis.reset(options, meter)?;
        self.is_exhausted = rules.reset(&mut State { options, trail, clauses }, meter)?.is_some();
        (self.conflicts, self.next_restart, self.most_clauses) = (0, RESTART_AFTER, MORE_CLAUSES);
        Ok(())
    }

    /// Searches until the meter has passed the deadline.
    pub fn search(&mut self, deadline: u64, meter: &mut Meter) -> Result<Outcome> {
        while !self.is_exhausted {
            let Self { options, trail, clauses, rules, analysis, .. } = self;
            let state = &mut State { options, trail, clauses };
            if let Some(conflict) = rules.propagate(state, meter)? {
                self.is_exhausted = state.trail.guesses.is_empty();
                if !self.is_exhausted {
                    let glue = analysis.learn(conflict, state, meter)?;
                    self.conflicts += 1;
                    self.add_clause(glue, meter)?;
                }
            } else if meter.spent() >= deadline {
                return Ok(Outcome::Paused);
            } else if self.conflicts >= self.next_restart {
                self.restart(meter)?;
            } else if let Some(option) = self.pick(meter)? {
                self.trail.guess(option, &self.options);
            } else {
                return Ok(Outcome::Solved);
            }
        }
        Ok(Outcome::Exhausted)
    }

    /// The square of each number, while it is solved.
    pub fn squares(&self) -> impl Iterator<Item = usize> {
        let numbers = self.trail.left.iter().take(self.options.numbers()).enumerate();
        let taken = numbers.flat_map(|(number, &left)| self.options.each(number, left));
        taken.map(|option| self.options.square(option))
    }

    /// Rules out the solution: any other differs in one of the guesses that led to it.
    pub fn exclude_solution(&mut self, meter: &mut Meter) -> Result<()> {
        let Trail { guesses, literals, .. } = &self.trail;
        self.is_exhausted = guesses.is_empty();
        self.analysis.clause.clear();
        let differences = guesses.iter().rev().map(|&place| literals[place as usize].opposite());
        self.analysis.clause.try_extend(differences)?;
        if self.is_exhausted { Ok(()) } else { self.add_clause(LASTING, meter) }
    }

    /// Jumps back to where the new clause demands its first literal.
    fn add_clause(&mut self, glue: u32, meter: &mut Meter) -> Result<()> {
        let (clause, mut reason) = (&mut self.analysis.clause, Reason::Guess);
        let mut level = 0;
        if let Some(latest) = (1..clause.len()).max_by_key(|&place| self.trail.level(clause[place]))
        {
            clause.swap(1, latest);
            level = self.trail.level(clause[1]);
            reason = Reason::Clause(self.clauses.add(clause, glue, meter)?);
        }
        let demanded = clause[0];
        self.rewind(level as usize);
        self.trail.assign(demanded, reason, &self.options);
        Ok(())
    }

    fn rewind(&mut self, level: usize) {
        self.trail.rewind(level, &self.options);
        self.rules.rewind(&self.trail);
    }

    fn restart(&mut self, meter: &mut Meter) -> Result<()> {
        self.rewind(0);
        self.next_restart = self.conflicts + RESTART_AFTER + self.conflicts / 10;
        if self.clauses.len() > self.most_clauses {
            self.clauses.forget(meter)?;
            self.most_clauses =
                self.clauses.len() + MORE_CLAUSES + 4 * self.conflicts.isqrt() as usize;
        }
        Ok(())
    }

    /// Takes the number of the undecided option that has had most to do with conflicts. If it can
    /// have the square that it had last, the parts of the board that were solved stay solved.
    fn pick(&self, meter: &mut Meter) -> Result<Option<OptionId>> {
        let mut best = None;
        for (number, &left) in self.trail.left[..self.options.numbers()].iter().enumerate() {
            if has_several_ones(left) {
                meter.spend(1 + u64::from(left.count_ones()) / 4)?;
                let rank = |option| (self.analysis.activity[option], option, number);
                best = best.max(self.options.each(number, left).map(rank).max());
            }
        }
        meter.spend(self.options.numbers() as u64 / 8)?;
        Ok(best.map(|(_, option, number)| {
            let last = self.trail.last_taken[number].map(|last| last as OptionId);
            last.filter(|&last| !self.trail.fails(Literal::taken(last))).unwrap_or(option)
        }))
    }
}
