//! The linear relaxation as the search sees it: solve it, tighten it with cuts, read a true lower
//! bound.

use super::basis::{Basis, NONBASIC};
use super::certificate::Certificate;
use super::fixed::Fixed;
use super::linear_program::{Bounds, LinearProgram};
use super::pool::Pool;
use super::separation::Separator;
use super::simplex::{Simplex, SimplexStatus};
use super::support::{Shrinker, Support, WHOLE};
use crate::base::{Meter, Result, Rng};

/// Pivots after which the inverse is made afresh.
const MAX_AGE: u32 = 1000;
/// A cut that was slack more often in a row goes to the pool. Each row slows every pivot.
const MAX_IDLE: u32 = 2;
/// Fewer cuts than this make a poor round, and more than this add little to a good one.
const FEW_CUTS: usize = 4;
const MAX_NEW_CUTS: usize = 32;

/// What a solve has shown.
#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// No solution has a scaled cost below this.
    pub lower_bound: i128,
    /// The basis holds an optimal solution, as far as its arithmetic can tell.
    pub is_optimal: bool,
}

#[derive(Debug, Default)]
pub struct Relaxation {
    pub program: LinearProgram,
    pub basis: Basis,
    pub certificate: Certificate,
    /// The solution as of the last [`Self::separate`].
    pub support: Support,
    simplex: Simplex,
    saved: Basis,
    shrinker: Shrinker,
    is_directed: bool,
    undirected: Support,
    shrunk: Support,
    reshrunk: Support,
    separator: Separator,
    pool: Pool,
}

impl Relaxation {
    /// Follows the program's reset and first edges.
    pub fn start(&mut self, is_directed: bool, meter: &mut Meter) -> Result<()> {
        self.is_directed = is_directed;
        self.pool.reset(self.program.nodes);
        self.shrinker.reset(self.program.nodes, meter)?;
        self.basis.reset(&self.program, meter)?;
        self.take_in_edges(meter)
    }

    /// Follows any change of the program's edges.
    pub fn take_in_edges(&mut self, meter: &mut Meter) -> Result<()> {
        self.program.index(meter)?;
        self.basis.refresh(&self.program, meter)
    }

    pub fn set_bounds(&mut self, variable: usize, bounds: Bounds, meter: &mut Meter) -> Result<()> {
        self.basis.set_bounds(&mut self.program, variable, bounds, meter)
    }

    /// An objective past which the lower bound should be above `limit`, in spite of the
    /// perturbation.
    fn cutoff(&self, limit: i128) -> Fixed {
        Fixed(limit as i64 + self.program.total_perturbation())
    }

    /// Solves, but may stop once the lower bound is above `limit`. Otherwise the certificate holds
    /// the reduced costs of that lower bound.
    pub fn solve(&mut self, limit: i128, meter: &mut Meter) -> Result<Solution> {
        let mut cutoff = self.cutoff(limit);
        let Self { program, basis, certificate, simplex, .. } = self;
        let mut is_doubtful = false;
        loop {
            if is_doubtful || basis.age > MAX_AGE {
                basis.refactor(program, meter)?;
            }
            let status = simplex.solve(program, basis, cutoff, 8 * program.max_rows, meter)?;
            if let SimplexStatus::Infeasible(sign) = status
                && certificate.refutes(program, basis, sign, meter)?
            {
                return Ok(Solution { lower_bound: i128::MAX, is_optimal: false });
            }
            let lower_bound = certificate.lower_bound(program, basis, meter)?;
            let is_optimal = status == SimplexStatus::Optimal;
            if lower_bound > limit || is_optimal || is_doubtful {
                return Ok(Solution { lower_bound, is_optimal });
            }
            (is_doubtful, cutoff) = (true, Fixed(i64::MAX));
        }
    }

    /// Remembers the basis for [`Self::probe`].
    pub fn save(&mut self, meter: &mut Meter) -> Result<()> {
        self.saved.copy_from(&self.basis, meter)
    }

    /// Estimates by a few pivots how much the objective would rise with these bounds; `None` if
    /// past `limit`. The basis is the saved one before and after.
    pub fn probe(
        &mut self,
        variable: usize,
        bounds: Bounds,
        limit: i128,
        pivots: usize,
        meter: &mut Meter,
    ) -> Result<Option<i64>> {
        let (cutoff, before) = (self.cutoff(limit), self.program.bounds[variable]);
        self.set_bounds(variable, bounds, meter)?;
        let status = self.simplex.solve(&self.program, &mut self.basis, cutoff, pivots, meter)?;
        let rise = (self.basis.objective - self.saved.objective).0.max(0);
        self.program.bounds[variable] = before;
        self.basis.copy_from(&self.saved, meter)?;
        Ok(matches!(status, SimplexStatus::Optimal | SimplexStatus::OutOfPivots).then_some(rise))
    }

    /// Adds cuts that the optimal solution violates; false if it finds none. Combs are sought
    /// only with `tries`, which is how many random shrinkings may be searched for them.
    pub fn separate(
        &mut self,
        tries: Option<usize>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { program, basis, support, shrinker, shrunk, separator, .. } = self;
        support.read(program, basis, meter)?;
        let mut support = &*support;
        if self.is_directed {
            // Most ways cost the same both ways, so the cuts that matter ignore directions.
            shrinker.merge_pairs(support, &mut self.undirected, meter)?;
            support = &self.undirected;
        }
        shrinker.shrink(support, shrunk, None, meter)?;
        separator.violated.clear();
        separator.find_subtours(shrunk, meter)?;
        if let Some(tries) = tries
            && separator.violated.count() < FEW_CUTS
            && !self.support.is_integral()
        {
            self.find_combs(tries, rng, meter)?;
        }
        if self.separator.violated.count() == 0 { Ok(false) } else { self.add_found_cuts(meter) }
    }

    /// The dearer methods run only while the cheaper have found little.
    fn find_combs(&mut self, tries: usize, rng: &mut Rng, meter: &mut Meter) -> Result<()> {
        let Self { program, basis, shrinker, shrunk, reshrunk, separator, pool, .. } = self;
        let support: &Support = if self.is_directed { &self.undirected } else { &self.support };
        let binding =
            (program.nodes..program.rows.len()).filter(|&row| basis.dual(row) > Fixed::ZERO);
        separator.revisit(support, binding.map(|row| program.labels(row)), WHOLE, meter)?;
        separator.revisit(support, pool.cuts(), 0, meter)?;
        if separator.violated.count() < MAX_NEW_CUTS / 2 {
            separator.find_blossoms(shrunk, meter)?;
        }
        if separator.violated.count() == 0 {
            separator.find_blossoms(support, meter)?;
        }
        for _ in 0..tries {
            if separator.violated.count() < FEW_CUTS {
                shrinker.shrink(shrunk, reshrunk, Some(rng), meter)?;
                separator.find_blossoms(reshrunk, meter)?;
            }
        }
        Ok(())
    }

    /// Returns whether the rows have changed.
    fn add_found_cuts(&mut self, meter: &mut Meter) -> Result<bool> {
        let has_dropped = self.drop_idle_cuts(meter)?;
        let Self { program, basis, separator, .. } = self;
        let mut added: usize = 0;
        for labels in separator.violated.ranked(program.nodes) {
            if added < MAX_NEW_CUTS && program.add_cut(labels, meter)? {
                basis.add_row(program, meter)?;
                added += 1;
            }
        }
        Ok(has_dropped || added > 0)
    }

    fn drop_idle_cuts(&mut self, meter: &mut Meter) -> Result<bool> {
        let Self { program, basis, pool, .. } = self;
        let rows = program.rows.len();
        let is_crowded = program.rows.len() + program.nodes / 4 > program.max_rows;
        for row in (program.nodes..program.rows.len()).rev() {
            let (slack, idle) = (&basis.variables[row], &mut program.rows[row].idle);
            *idle = if slack.place == NONBASIC { 0 } else { *idle + 1 };
            if *idle > if is_crowded { 0 } else { MAX_IDLE } {
                meter.spend(program.rows.len() as u64 / 4)?;
                pool.add(program.labels(row))?;
                basis.remove_cut(program, row);
            }
        }
        Ok(program.rows.len() < rows)
    }
}
