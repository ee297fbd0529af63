//! The dual simplex method, with steepest edges and bound flipping.

use super::basis::{Basis, COST_TOLERANCE, LEAST_PIVOT, NONBASIC};
use super::fixed::Fixed;
use super::program::Program;
use crate::base::{Grow, Meter, Result};

/// A value may pass its bound by this much.
const VALUE_TOLERANCE: Fixed = Fixed::tiny(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Optimal,
    /// The objective has passed the cutoff.
    CutOff,
    /// The basis's `across` cells, with this sign, are a ray along which the duals gain for ever.
    Infeasible(i64),
    OutOfPivots,
}

/// A variable that could enter the basis.
#[derive(Clone, Copy, Debug)]
struct Contender {
    variable: usize,
    /// How far its reduced cost is from changing sign, and how fast it gets there.
    room: i64,
    rate: Fixed,
}

#[derive(Debug, Default)]
pub struct Simplex {
    /// The pivot row, by variable. All zeros between pivots.
    rates: Vec<Fixed>,
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    contenders: Vec<Contender>,
}

impl Simplex {
    pub fn solve(
        &mut self,
        program: &Program,
        basis: &mut Basis,
        cutoff: Fixed,
        max_pivots: usize,
        meter: &mut Meter,
    ) -> Result<Ending> {
        self.rates.try_fill(program.bounds.len(), Fixed::ZERO)?;
        self.is_touched.try_fill(program.bounds.len(), false)?;
        self.touched.try_resize(program.bounds.len() + 1, 0)?;
        for _ in 0..max_pivots {
            if basis.objective > cutoff {
                return Ok(Ending::CutOff);
            }
            meter.spend(basis.heads.len() as u64 / 4)?;
            let Some((place, bound)) = most_infeasible(program, basis) else {
                return Ok(Ending::Optimal);
            };
            let touched = self.scatter_row(program, basis, place, meter)?;
            let ending = self.pivot(program, basis, (place, bound), touched, meter)?;
            for &variable in &self.touched[..touched] {
                self.rates[variable as usize] = Fixed::ZERO;
                self.is_touched[variable as usize] = false;
            }
            if let Some(ending) = ending {
                return Ok(ending);
            }
        }
        Ok(Ending::OutOfPivots)
    }

    /// Fills `rates` and returns how many variables it touched.
    fn scatter_row(
        &mut self,
        program: &Program,
        basis: &mut Basis,
        place: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        basis.inverse.across(place, &mut basis.across)?;
        let (rates, touched) = (self.rates.as_mut_slice(), self.touched.as_mut_slice());
        let (is_touched, mut count) = (&mut self.is_touched[..rates.len()], 0);
        for &(row, cell) in basis.across.cells() {
            meter.spend(1 + program.members(row).len() as u64 / 8)?;
            let mut touch = |variable: u32| {
                rates[variable as usize] += cell;
                touched[count] = variable;
                count += usize::from(!std::mem::replace(&mut is_touched[variable as usize], true));
            };
            touch(row as u32);
            program.members(row).iter().copied().for_each(touch);
        }
        meter.spend(count as u64 * 2 / 3)?;
        Ok(count)
    }

    /// Sends the variable in `place` to `bound` and out of the basis, if another can come in.
    fn pivot(
        &mut self,
        program: &Program,
        basis: &mut Basis,
        (place, bound): (usize, Fixed),
        touched: usize,
        meter: &mut Meter,
    ) -> Result<Option<Ending>> {
        let leaving = basis.heads[place] as usize;
        let must_fall = basis.variables[leaving].value > bound;
        self.list_contenders(program, basis, must_fall, touched)?;
        let Some(entering) = self.flip_until_enough(program, basis, leaving, bound, meter)? else {
            return Ok(Some(Ending::Infeasible(if must_fall { 1 } else { -1 })));
        };
        let rate = self.rates[entering];
        basis.shift(program, entering, (basis.variables[leaving].value - bound) / rate, meter)?;
        basis.variables[leaving].value = bound;
        let step = basis.variables[entering].reduced_cost / rate;
        for &variable in &self.touched[..touched] {
            basis.variables[variable as usize].reduced_cost -= step * self.rates[variable as usize];
        }
        basis.variables[entering].reduced_cost = Fixed::ZERO;
        basis.age += 1;
        basis.seat(entering, (place, rate), meter)?;
        Ok(None)
    }

    fn list_contenders(
        &mut self,
        program: &Program,
        basis: &Basis,
        must_fall: bool,
        touched: usize,
    ) -> Result<()> {
        self.contenders
            .try_resize(touched, Contender { variable: 0, room: 0, rate: Fixed::ZERO })?;
        let mut count = 0;
        for variable in self.touched[..touched].iter().map(|&variable| variable as usize) {
            let (state, bounds) = (&basis.variables[variable], program.bounds[variable]);
            let can_rise = state.value == Fixed::whole(bounds.lower);
            let rate =
                if can_rise == must_fall { self.rates[variable] } else { -self.rates[variable] };
            let room = if can_rise { state.reduced_cost } else { -state.reduced_cost };
            // The tolerance makes the larger pivot win among near ties.
            let room = (room.max(Fixed::ZERO) + COST_TOLERANCE).0;
            self.contenders[count] = Contender { variable, room, rate };
            count +=
                usize::from((rate > LEAST_PIVOT) & (state.place == NONBASIC) & bounds.is_free());
        }
        self.contenders.truncate(count);
        Ok(())
    }

    /// The ratio test. A contender whose whole range does not bring `leaving` to its bound goes
    /// to its other bound, and the next is tried.
    fn flip_until_enough(
        &mut self,
        program: &Program,
        basis: &mut Basis,
        leaving: usize,
        bound: Fixed,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let cross = |a: &Contender, b: &Contender| i128::from(a.room) * i128::from(b.rate.0);
        loop {
            meter.spend(self.contenders.len() as u64 / 4)?;
            let ranked = self.contenders.iter().enumerate();
            let Some((index, _)) = ranked.min_by(|(_, a), (_, b)| cross(a, b).cmp(&cross(b, a)))
            else {
                return Ok(None);
            };
            let Contender { variable, rate, .. } = self.contenders.swap_remove(index);
            let bounds = program.bounds[variable];
            let range = Fixed::whole(bounds.upper - bounds.lower);
            let excess = (basis.variables[leaving].value - bound).abs();
            if self.contenders.is_empty() || rate * range + VALUE_TOLERANCE >= excess {
                return Ok(Some(variable));
            }
            let can_rise = basis.variables[variable].value == Fixed::whole(bounds.lower);
            basis.shift(program, variable, if can_rise { range } else { -range }, meter)?;
        }
    }
}

/// The place whose variable is furthest past a bound for its norm, and that bound.
fn most_infeasible(program: &Program, basis: &Basis) -> Option<(usize, Fixed)> {
    let (mut best, mut best_square, mut best_norm) = (None, 0, 1);
    for (place, &head) in basis.heads.iter().enumerate() {
        let (value, bounds) = (basis.variables[head as usize].value, program.bounds[head as usize]);
        let bound = value.max(Fixed::whole(bounds.lower)).min(Fixed::whole(bounds.upper));
        let excess = (value - bound).abs();
        if excess > VALUE_TOLERANCE {
            let (square, norm) = (excess.coarse(20).saturating_pow(2), basis.inverse.norm(place));
            if i128::from(square) * i128::from(best_norm)
                > i128::from(best_square) * i128::from(norm)
            {
                (best, best_square, best_norm) = (Some((place, bound)), square, norm);
            }
        }
    }
    best
}
