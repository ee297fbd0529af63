//! The dual simplex method, with steepest-edge pricing (Forrest and Goldfarb, 1992) and the
//! bound-flipping ratio test.

use super::basis::{Basis, COST_TOLERANCE, MIN_PIVOT, NONBASIC};
use super::fixed::Fixed;
use super::linear_program::LinearProgram;
use crate::base::{Grow, Meter, Result};

/// A value may pass its bound by this much.
const VALUE_TOLERANCE: Fixed = Fixed::tiny(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimplexStatus {
    Optimal,
    /// The objective has passed the cutoff.
    CutOff,
    /// The basis's `inverse_row` cells, with this sign, are a Farkas ray, along which the duals
    /// gain for ever.
    Infeasible(i64),
    OutOfPivots,
}

/// A variable that could enter the basis.
#[derive(Clone, Copy, Debug)]
struct RatioCandidate {
    variable: usize,
    /// How far its reduced cost is from changing sign, and how fast it gets there.
    room: i64,
    rate: Fixed,
}

#[derive(Debug, Default)]
pub struct Simplex {
    /// The pivot row, by variable. All zeros between pivots.
    pivot_row: Vec<Fixed>,
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    candidates: Vec<RatioCandidate>,
}

impl Simplex {
    pub fn solve(
        &mut self,
        program: &LinearProgram,
        basis: &mut Basis,
        cutoff: Fixed,
        max_pivots: usize,
        meter: &mut Meter,
    ) -> Result<SimplexStatus> {
        self.pivot_row.try_fill(program.bounds.len(), Fixed::ZERO)?;
        self.is_touched.try_fill(program.bounds.len(), false)?;
        self.touched.try_resize(program.bounds.len() + 1, 0)?;
        for _ in 0..max_pivots {
            if basis.objective > cutoff {
                return Ok(SimplexStatus::CutOff);
            }
            meter.spend(basis.basic_variables.len() as u64 / 4)?;
            let Some((place, bound)) = choose_leaving(program, basis) else {
                return Ok(SimplexStatus::Optimal);
            };
            let touched = self.scatter_row(program, basis, place, meter)?;
            let status = self.pivot(program, basis, (place, bound), touched, meter)?;
            for &variable in &self.touched[..touched] {
                self.pivot_row[variable as usize] = Fixed::ZERO;
                self.is_touched[variable as usize] = false;
            }
            if let Some(status) = status {
                return Ok(status);
            }
        }
        Ok(SimplexStatus::OutOfPivots)
    }

    /// Fills `pivot_row` and returns how many variables it touched.
    fn scatter_row(
        &mut self,
        program: &LinearProgram,
        basis: &mut Basis,
        place: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        basis.inverse.btran(place, &mut basis.inverse_row)?;
        let pivot_row = self.pivot_row.as_mut_slice();
        let touched = self.touched.as_mut_slice();
        let (is_touched, mut count) = (&mut self.is_touched[..pivot_row.len()], 0);
        for &(row, cell) in basis.inverse_row.cells() {
            meter.spend(1 + program.members(row).len() as u64 / 8)?;
            let mut touch = |variable: u32| {
                pivot_row[variable as usize] += cell;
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
        program: &LinearProgram,
        basis: &mut Basis,
        (place, bound): (usize, Fixed),
        touched: usize,
        meter: &mut Meter,
    ) -> Result<Option<SimplexStatus>> {
        let leaving = basis.basic_variables[place] as usize;
        let must_fall = basis.variables[leaving].value > bound;
        self.list_candidates(program, basis, must_fall, touched)?;
        let Some(entering) = self.ratio_test(program, basis, leaving, bound, meter)? else {
            return Ok(Some(SimplexStatus::Infeasible(if must_fall { 1 } else { -1 })));
        };
        let rate = self.pivot_row[entering];
        basis.shift(program, entering, (basis.variables[leaving].value - bound) / rate, meter)?;
        basis.variables[leaving].value = bound;
        let step = basis.variables[entering].reduced_cost / rate;
        for &variable in &self.touched[..touched] {
            basis.variables[variable as usize].reduced_cost -=
                step * self.pivot_row[variable as usize];
        }
        basis.variables[entering].reduced_cost = Fixed::ZERO;
        basis.age += 1;
        basis.enter(entering, (place, rate), meter)?;
        Ok(None)
    }

    fn list_candidates(
        &mut self,
        program: &LinearProgram,
        basis: &Basis,
        must_fall: bool,
        touched: usize,
    ) -> Result<()> {
        self.candidates
            .try_resize(touched, RatioCandidate { variable: 0, room: 0, rate: Fixed::ZERO })?;
        let mut count = 0;
        for variable in self.touched[..touched].iter().map(|&variable| variable as usize) {
            let state = &basis.variables[variable];
            let bounds = program.bounds[variable];
            let can_rise = state.value == Fixed::from_int(bounds.lower);
            let rate = if can_rise == must_fall {
                self.pivot_row[variable]
            } else {
                -self.pivot_row[variable]
            };
            let room = if can_rise { state.reduced_cost } else { -state.reduced_cost };
            // The tolerance makes the larger pivot win among near ties.
            let room = (room.max(Fixed::ZERO) + COST_TOLERANCE).0;
            self.candidates[count] = RatioCandidate { variable, room, rate };
            count += usize::from((rate > MIN_PIVOT) & (state.place == NONBASIC) & bounds.is_free());
        }
        self.candidates.truncate(count);
        Ok(())
    }

    /// The ratio test. A candidate whose whole range does not bring `leaving` to its bound goes
    /// to its other bound, and the next is tried.
    fn ratio_test(
        &mut self,
        program: &LinearProgram,
        basis: &mut Basis,
        leaving: usize,
        bound: Fixed,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let cross =
            |a: &RatioCandidate, b: &RatioCandidate| i128::from(a.room) * i128::from(b.rate.0);
        loop {
            meter.spend(self.candidates.len() as u64 / 4)?;
            let ranked = self.candidates.iter().enumerate();
            let Some((index, _)) = ranked.min_by(|(_, a), (_, b)| cross(a, b).cmp(&cross(b, a)))
            else {
                return Ok(None);
            };
            let RatioCandidate { variable, rate, .. } = self.candidates.swap_remove(index);
            let bounds = program.bounds[variable];
            let range = Fixed::from_int(bounds.upper - bounds.lower);
            let excess = (basis.variables[leaving].value - bound).abs();
            if self.candidates.is_empty() || rate * range + VALUE_TOLERANCE >= excess {
                return Ok(Some(variable));
            }
            let can_rise = basis.variables[variable].value == Fixed::from_int(bounds.lower);
            basis.shift(program, variable, if can_rise { range } else { -range }, meter)?;
        }
    }
}

/// The place whose variable is furthest past a bound for its norm, and that bound.
fn choose_leaving(program: &LinearProgram, basis: &Basis) -> Option<(usize, Fixed)> {
    let (mut best, mut best_square, mut best_norm) = (None, 0, 1);
    for (place, &basic) in basis.basic_variables.iter().enumerate() {
        let value = basis.variables[basic as usize].value;
        let bounds = program.bounds[basic as usize];
        let bound = value.max(Fixed::from_int(bounds.lower)).min(Fixed::from_int(bounds.upper));
        let excess = (value - bound).abs();
        if excess > VALUE_TOLERANCE {
            let square = excess.round_to(20).saturating_pow(2);
            let norm = basis.inverse.norm(place);
            if i128::from(square) * i128::from(best_norm)
                > i128::from(best_square) * i128::from(norm)
            {
                (best, best_square, best_norm) = (Some((place, bound)), square, norm);
            }
        }
    }
    best
}
