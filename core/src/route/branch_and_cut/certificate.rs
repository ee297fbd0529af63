//! Turns dual values, however rough, into bounds that are exactly true.
//!
//! Take any number `y` for each row, and let a variable's reduced cost be its cost less the `y` of
//! its rows. Every solution then costs exactly `sum of y * rhs + sum of reduced cost * value`,
//! so none costs less than this sum with each value at its better bound. All of it is whole
//! numbers in 128 bits: nothing rounds and nothing overflows.

use super::basis::Basis;
use super::comb;
use super::linear_program::{Bounds, LinearProgram};
use crate::base::{Grow, Meter, Result, paced};
use crate::route::graph::Graph;

#[derive(Debug, Default)]
pub struct Certificate {
    /// By variable, as of the last call.
    pub reduced_costs: Vec<i128>,
    duals: Vec<i64>,
    /// For each node, the duals of its own row and of the sets that it lies in.
    potentials: Vec<i128>,
    /// The cuts whose duals are not zero.
    active: Vec<u32>,
}

fn least(reduced_cost: i128, bounds: Bounds) -> i128 {
    reduced_cost * i128::from(if reduced_cost < 0 { bounds.upper } else { bounds.lower })
}

impl Certificate {
    /// A scaled cost that no solution within the program's edges and bounds goes below.
    pub fn lower_bound(
        &mut self,
        program: &LinearProgram,
        basis: &Basis,
        meter: &mut Meter,
    ) -> Result<i128> {
        // A cut whose slack is free gains nothing from a negative dual, and `price` relies on that.
        paced::tabulate(&mut self.duals, program.rows.len(), 1, meter, |row| {
            let dual = basis.dual(row).0;
            if row < program.nodes { dual } else { dual.max(0) }
        })?;
        self.evaluate(program, 1, meter)
    }

    /// Whether the ray proves that there is no solution: even at no cost, the lower bound is
    /// positive.
    pub fn refutes(
        &mut self,
        program: &LinearProgram,
        basis: &Basis,
        sign: i64,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.duals.try_fill(program.rows.len(), 0)?;
        for &(row, cell) in basis.inverse_row.cells() {
            self.duals[row] = cell.0.wrapping_mul(sign);
        }
        Ok(self.evaluate(program, 0, meter)? > 0)
    }

    fn evaluate(
        &mut self,
        program: &LinearProgram,
        cost_factor: i64,
        meter: &mut Meter,
    ) -> Result<i128> {
        meter.spend(program.bounds.len() as u64 / 2)?;
        self.reduced_costs.try_fill(program.max_rows, 0)?;
        let costs = program.edges.iter().map(|edge| i128::from(edge.cost * cost_factor));
        self.reduced_costs.try_extend(costs)?;
        let mut lower_bound = 0;
        for (row, &dual) in self.duals.iter().enumerate().filter(|(_, dual)| **dual != 0) {
            meter.spend(program.members(row).len() as u64 / 8)?;
            lower_bound += i128::from(dual) * i128::from(program.rows[row].rhs);
            self.reduced_costs[row] = -i128::from(dual);
            for &member in program.members(row) {
                self.reduced_costs[member as usize] -= i128::from(dual);
            }
        }
        let terms = program.variables().map(|it| least(self.reduced_costs[it], program.bounds[it]));
        Ok(lower_bound + terms.sum::<i128>())
    }

    /// After [`Self::lower_bound`]: calls `visit` with each edge that the program lacks, that costs
    /// at most `upper_bound` and whose reduced cost is at most `threshold`.
    pub fn price(
        &mut self,
        graph: &Graph,
        program: &LinearProgram,
        (upper_bound, threshold): (i64, i128),
        meter: &mut Meter,
        mut visit: impl FnMut(usize, usize, i128) -> Result<()>,
    ) -> Result<()> {
        let Self { duals, active, potentials, .. } = self;
        paced::tabulate(potentials, program.nodes, 1, meter, |node| duals[node].into())?;
        for (row, &dual) in duals.iter().enumerate().skip(program.nodes).filter(|it| *it.1 != 0) {
            meter.spend(program.nodes as u64 / 8)?;
            for (potential, &label) in potentials.iter_mut().zip(program.labels(row)) {
                *potential += i128::from(dual) * i128::from(comb::sets(label));
            }
        }
        for a in 0..program.nodes {
            meter.spend(((program.rows.len() - a) / 3) as u64)?;
            active.clear();
            for (row, &dual) in duals.iter().enumerate().skip(program.nodes) {
                if dual != 0 && program.labels(row)[a] != 0 {
                    active.try_push(row as u32)?;
                }
            }
            for b in a + 1..program.nodes {
                let cost = graph.cost(a, b);
                let mut reduced_cost =
                    (i128::from(cost) << program.shift) - potentials[a] - potentials[b];
                // A set that holds both ends was counted for each, so the cuts can only raise it.
                if reduced_cost > threshold || cost > upper_bound || program.has_edge(a, b) {
                    continue;
                }
                meter.spend(1 + active.len() as u64 / 4)?;
                for &row in &*active {
                    let labels = program.labels(row as usize);
                    let count = comb::shared_sets(labels[a], labels[b]);
                    reduced_cost += 2 * i128::from(duals[row as usize]) * i128::from(count);
                }
                if reduced_cost <= threshold {
                    visit(a, b, reduced_cost)?;
                }
            }
        }
        Ok(())
    }
}
