//! Draws the consequences of the puzzle's rules and of the learnt clauses, and explains them.

use super::clauses::Clauses;
use super::options::{Group, Members, OptionId, Options};
use super::trail::{Literal, Reason, Trail};
use crate::base::{Grow, Meter, Result, has_several_ones};

/// A rule that the trail breaks: the reason demands a literal that fails, or has none to demand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub failed: Option<Literal>,
    pub reason: Reason,
}

type Verdict = std::result::Result<(), Conflict>;

#[derive(Debug, Default)]
pub(super) struct Rules {
    /// The literals before this one have had their consequences drawn.
    drawn: usize,
    /// The numbers that have lost an option since those beside them were looked at.
    narrowed: Vec<u32>,
    is_narrowed: Vec<bool>,
    /// In thirds of a unit, and not yet charged.
    work: u64,
}

/// What the rules work on.
pub(super) struct State<'a> {
    pub options: &'a Options,
    pub trail: &'a mut Trail,
    pub clauses: &'a mut Clauses,
}

impl Rules {
    /// Returns the conflict, if a group has no option.
    pub fn reset(
        &mut self,
        State { options, trail, .. }: &mut State,
        meter: &mut Meter,
    ) -> Result<Option<Conflict>> {
        (self.drawn, self.work) = (0, 0);
        self.narrowed.clear_for(options.numbers())?;
        self.narrowed.try_extend(0..options.numbers() as u32)?;
        meter.refill(&mut self.is_narrowed, options.numbers(), true)?;
        Ok((0..trail.left.len()).try_for_each(|group| take_if_last(group, options, trail)).err())
    }

    /// Follows a rewound trail.
    pub fn rewind(&mut self, trail: &Trail) {
        self.drawn = self.drawn.min(trail.literals.len());
        for number in self.narrowed.drain(..) {
            self.is_narrowed[number as usize] = false;
        }
    }

    pub fn propagate(&mut self, state: &mut State, meter: &mut Meter) -> Result<Option<Conflict>> {
        loop {
            let outcome = if self.drawn < state.trail.literals.len() {
                self.draw_literals(state)
            } else if let Some(number) = self.narrowed.pop() {
                self.is_narrowed[number as usize] = false;
                self.drop_stranded(number as Group, state)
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

    fn draw_literals(&mut self, State { options, trail, clauses }: &mut State) -> Verdict {
        let end = self.drawn + 256;
        while let Some(&literal) = trail.literals.get(self.drawn).filter(|_| self.drawn < end) {
            self.drawn += 1;
            self.work += 5;
            if let Some(clause) =
                clauses.propagate(literal.opposite(), trail, options, &mut self.work)
            {
                return Err(Conflict { failed: None, reason: Reason::Clause(clause) });
            }
            let [number, square] = options.seats[literal.option()].map(|seat| seat.group as Group);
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
    fn drop_stranded(
        &mut self,
        number: Group,
        State { options, trail, .. }: &mut State,
    ) -> Verdict {
        let mut reached = [0; 2];
        for option in options.each(number, trail.left[number]) {
            self.work += 1;
            let [before, after] = options.beside[option];
            reached = [reached[0] | before, reached[1] | after];
        }
        self.work += 3;
        keep_beside(number, reached, [1, 0].map(Reason::NoneBeside), options, trail)
    }
}

#[inline(always)]
fn take_if_last(group: Group, options: &Options, trail: &mut Trail) -> Verdict {
    let (left, reason) = (trail.left[group], Reason::LastOf(group as u32));
    if !has_several_ones(left) {
        let last = options.each(group, left).next().ok_or(Conflict { failed: None, reason })?;
        if !trail.holds(Literal::taken(last)) {
            trail.assign(Literal::taken(last), reason, options);
        }
    }
    Ok(())
}

fn exclude_rivals(option: OptionId, options: &Options, trail: &mut Trail) -> Verdict {
    let (seats, reason) = (options.seats[option], Reason::ExcludedBy(option as u32));
    for seat in seats {
        keep_only(seat.group as Group, 1 << seat.bit, reason, options, trail)?;
    }
    keep_beside(seats[0].group as Group, options.beside[option], [reason; 2], options, trail)
}

/// [`keep_only`] for the number before and the number after.
#[inline(always)]
fn keep_beside(
    number: Group,
    kept: [Members; 2],
    reasons: [Reason; 2],
    options: &Options,
    trail: &mut Trail,
) -> Verdict {
    for (side, other) in [number.wrapping_sub(1), number + 1].into_iter().enumerate() {
        if other < options.numbers() && trail.left[other] & !kept[side] != 0 {
            keep_only(other, kept[side], reasons[side], options, trail)?;
        }
    }
    Ok(())
}

fn keep_only(
    group: Group,
    kept: Members,
    reason: Reason,
    options: &Options,
    trail: &mut Trail,
) -> Verdict {
    for literal in options.each(group, trail.left[group] & !kept).map(Literal::dropped) {
        if trail.fails(literal) {
            return Err(Conflict { failed: Some(literal), reason });
        }
        trail.assign(literal, reason, options);
    }
    Ok(())
}

/// Whether `test` passes each option that the reason rests on, and perhaps the literal's own.
#[inline(always)]
pub(super) fn all_causes(
    option: OptionId,
    reason: Reason,
    options: &Options,
    clauses: &Clauses,
    mut test: impl FnMut(OptionId) -> bool,
) -> bool {
    let (group, members) = match reason {
        Reason::Guess => return false,
        Reason::ExcludedBy(rival) => return test(rival as OptionId),
        Reason::Clause(clause) => {
            return clauses.literals(clause).iter().all(|literal| test(literal.option()));
        }
        Reason::LastOf(group) => (group as Group, options.all(group as Group)),
        Reason::NoneBeside(side) => {
            let number = options.seats[option][0].group + 2 * side - 1;
            (number as Group, options.beside[option][side as usize])
        }
    };
    options.each(group, members).all(test)
}
