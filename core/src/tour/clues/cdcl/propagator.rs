//! Unit propagation of the puzzle's rules and of the learnt clauses, with reasons on demand.

use super::clauses::Clauses;
use super::options::{ItemId, OptionId, OptionSet, Options};
use super::trail::{Literal, Reason, Trail};
use crate::base::{Grow, Meter, Result, has_several_ones};

/// A rule that the trail breaks: the reason demands a literal that fails, or has none to demand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub failed: Option<Literal>,
    pub reason: Reason,
}

type Propagation = std::result::Result<(), Conflict>;

#[derive(Debug, Default)]
pub(super) struct Propagator {
    /// The literals before this one have been propagated.
    propagated: usize,
    /// The numbers that have lost an option since those beside them were looked at.
    narrowed: Vec<u32>,
    is_narrowed: Vec<bool>,
    /// In thirds of a unit, and not yet charged.
    work: u64,
}

/// What propagation and analysis work on.
pub(super) struct SolverState<'a> {
    pub options: &'a Options,
    pub trail: &'a mut Trail,
    pub clauses: &'a mut Clauses,
}

impl Propagator {
    /// Returns the conflict, if an item has no option.
    pub fn reset(
        &mut self,
        SolverState { options, trail, .. }: &mut SolverState,
        meter: &mut Meter,
    ) -> Result<Option<Conflict>> {
        (self.propagated, self.work) = (0, 0);
        self.narrowed.clear_for(options.numbers())?;
        self.narrowed.try_extend(0..options.numbers() as u32)?;
        meter.refill(&mut self.is_narrowed, options.numbers(), true)?;
        Ok((0..trail.domains.len()).try_for_each(|item| take_if_last(item, options, trail)).err())
    }

    /// Follows a backtracked trail.
    pub fn backtrack(&mut self, trail: &Trail) {
        self.propagated = self.propagated.min(trail.literals.len());
        for number in self.narrowed.drain(..) {
            self.is_narrowed[number as usize] = false;
        }
    }

    pub fn propagate(
        &mut self,
        state: &mut SolverState,
        meter: &mut Meter,
    ) -> Result<Option<Conflict>> {
        loop {
            let outcome = if self.propagated < state.trail.literals.len() {
                self.propagate_literals(state)
            } else if let Some(number) = self.narrowed.pop() {
                self.is_narrowed[number as usize] = false;
                self.drop_unsupported(number as ItemId, state)
            } else {
                return Ok(None);
            };
            meter.spend(self.work / 3)?;
            self.work %= 3;
            if outcome.is_err() {
                return Ok(outcome.err());
            }
        }
    }

    fn propagate_literals(
        &mut self,
        SolverState { options, trail, clauses }: &mut SolverState,
    ) -> Propagation {
        let end = self.propagated + 256;
        while let Some(&literal) =
            trail.literals.get(self.propagated).filter(|_| self.propagated < end)
        {
            self.propagated += 1;
            self.work += 5;
            if let Some(clause) =
                clauses.propagate(literal.negated(), trail, options, &mut self.work)
            {
                return Err(Conflict { failed: None, reason: Reason::Clause(clause) });
            }
            let [number, square] =
                options.memberships[literal.option()].map(|membership| membership.item as ItemId);
            if literal.is_taken() {
                exclude_rivals(literal.option(), options, trail)?;
                continue;
            }
            take_if_last(number, options, trail)?;
            take_if_last(square, options, trail)?;
            if !std::mem::replace(&mut self.is_narrowed[number], true) {
                self.narrowed.push_reserved(number as u32);
            }
        }
        Ok(())
    }

    /// Drops the options of the numbers on either side that have none of this one's beside them.
    fn drop_unsupported(
        &mut self,
        number: ItemId,
        SolverState { options, trail, .. }: &mut SolverState,
    ) -> Propagation {
        let mut reached = [0; 2];
        for option in options.each(number, trail.domains[number]) {
            self.work += 1;
            let [before, after] = options.beside[option];
            reached = [reached[0] | before, reached[1] | after];
        }
        self.work += 3;
        keep_beside(number, reached, [1, 0].map(Reason::NoneBeside), options, trail)
    }
}

#[inline(always)]
fn take_if_last(item: ItemId, options: &Options, trail: &mut Trail) -> Propagation {
    let (domain, reason) = (trail.domains[item], Reason::LastOf(item as u32));
    if !has_several_ones(domain) {
        let last = options.each(item, domain).next().ok_or(Conflict { failed: None, reason })?;
        if !trail.is_true(Literal::taken(last)) {
            trail.assign(Literal::taken(last), reason, options);
        }
    }
    Ok(())
}

fn exclude_rivals(option: OptionId, options: &Options, trail: &mut Trail) -> Propagation {
    let memberships = options.memberships[option];
    let reason = Reason::ExcludedBy(option as u32);
    for membership in memberships {
        keep_only(membership.item as ItemId, 1 << membership.bit, reason, options, trail)?;
    }
    keep_beside(memberships[0].item as ItemId, options.beside[option], [reason; 2], options, trail)
}

/// [`keep_only`] for the number before and the number after.
#[inline(always)]
fn keep_beside(
    number: ItemId,
    kept: [OptionSet; 2],
    reasons: [Reason; 2],
    options: &Options,
    trail: &mut Trail,
) -> Propagation {
    for (side, other) in [number.wrapping_sub(1), number + 1].into_iter().enumerate() {
        if other < options.numbers() && trail.domains[other] & !kept[side] != 0 {
            keep_only(other, kept[side], reasons[side], options, trail)?;
        }
    }
    Ok(())
}

fn keep_only(
    item: ItemId,
    kept: OptionSet,
    reason: Reason,
    options: &Options,
    trail: &mut Trail,
) -> Propagation {
    for literal in options.each(item, trail.domains[item] & !kept).map(Literal::dropped) {
        if trail.is_false(literal) {
            return Err(Conflict { failed: Some(literal), reason });
        }
        trail.assign(literal, reason, options);
    }
    Ok(())
}

/// Whether `test` passes each option that the reason rests on, and perhaps the literal's own.
#[inline(always)]
pub(super) fn all_antecedents(
    option: OptionId,
    reason: Reason,
    options: &Options,
    clauses: &Clauses,
    mut test: impl FnMut(OptionId) -> bool,
) -> bool {
    let (item, members) = match reason {
        Reason::Decision => return false,
        Reason::ExcludedBy(rival) => return test(rival as OptionId),
        Reason::Clause(clause) => {
            return clauses.literals(clause).iter().all(|literal| test(literal.option()));
        }
        Reason::LastOf(item) => (item as ItemId, options.all(item as ItemId)),
        Reason::NoneBeside(side) => {
            let number = options.memberships[option][0].item + 2 * side - 1;
            (number as ItemId, options.beside[option][side as usize])
        }
    };
    options.each(item, members).all(test)
}
