//! A field under any rules, by Dial's algorithm from the goals. The costs are its labels.
//!
//! Buckets are as wide as the cheapest move, so no move improves one cell of a bucket from another,
//! and they may come in any order (Dinitz, 1978). A jump can, so networks are left once the bucket
//! is empty, and their exits may fill it again.
//!
//! For a piece with plain steps, a batch of cells goes through three short loops without
//! unpredictable branches: drop the stale cells, [offer](super::relax) each one's cost to its
//! neighbours, and queue those that took it. All other cells are expanded by the move graph.
//!
//! A blocked or end-only cell takes a cost but passes none on, except that a goal passes on its own.

use super::networks::NetworkQueue;
use super::relax::StepKernel;
use super::{COST_TOO_HIGH, FieldTask, GoalCosts, Sources};
use crate::base::limits::FIELD_NO_WAY;
use crate::base::{Grow, Heap, Meter, Result, push_paced};
use crate::graph::{Arc, Direction, Features, MoveGraph, Visitor};
use crate::search::{Goal, Solver};

const BATCH: usize = 256;
const MAX_BUCKETS: u64 = 8192;
/// With more goals than this, the ring is made to hold their costs too.
const FEW_GOALS: usize = 1024;

/// A field's answer. Both arrays hold `FIELD_NO_WAY` at first, and `next` may be empty.
pub(super) struct Labels<'a> {
    pub costs: &'a mut [u32],
    pub next: &'a mut [u32],
}

#[derive(Default)]
pub(super) struct Dial {
    /// Whether the plan is [`Solver::Buckets`], which allows the kernel and lists the gates.
    is_plain: bool,
    /// A ring of `size` lists of cells, which may hold stale ones.
    buckets: Vec<Vec<u32>>,
    size: usize,
    /// The present bucket's costs, shifted.
    now: u32,
    /// How many entries the ring holds.
    waiting: usize,
    /// Costs and cells beyond the ring, and goals that pass on only their own cost.
    far: Heap<(u32, u32)>,
    networks: NetworkQueue,
    /// A bit for each cell with a near gate. If it is empty, any cell may have one.
    gates: Vec<u64>,
    /// Cells without a cost that were offered one past 32 bits. A cheaper way may still turn up.
    too_dear: Vec<u32>,
    /// How many goals have been queued.
    seeded: usize,
    batch: Vec<u32>,
    /// What the kernel has improved.
    fresh: Vec<u32>,
}

/// The size of a ring that holds costs up to so much above the present bucket's.
fn buckets_for(graph: &MoveGraph, rise: u64) -> u64 {
    (rise >> graph.least_move().ilog2()) + 2
}

/// Whether every move lands within the ring, tolls aside.
pub(super) fn fits_ring(graph: &MoveGraph) -> bool {
    buckets_for(graph, graph.dearest_landing()) <= MAX_BUCKETS
}

impl Dial {
    pub fn begin(
        &mut self,
        graph: &MoveGraph,
        task: FieldTask,
        (solver, goals): (Solver, GoalCosts),
        meter: &mut Meter,
    ) -> Result<()> {
        let spread = if goals.count > FEW_GOALS { goals.most - goals.least } else { 0 };
        let wanted = buckets_for(graph, graph.dearest_landing().max(spread.into()));
        let size = wanted.min(MAX_BUCKETS).next_power_of_two() as usize;
        self.buckets[..self.size].iter_mut().for_each(Vec::clear);
        (self.size, self.waiting, self.seeded) = (0, 0, 0);
        self.buckets.try_reserve(size.saturating_sub(self.buckets.len()))?;
        (self.buckets.len()..size).for_each(|_| self.buckets.push_reserved(Vec::new()));
        (self.size, self.now) = (size, goals.least >> graph.least_move().ilog2());
        self.is_plain = solver == Solver::Buckets;
        self.far.clear();
        self.too_dear.clear();
        self.networks.begin(task.max_cost);
        self.list_gates(graph, task.direction, meter)?;
        meter.grow(&mut self.batch, BATCH, 0)?;
        meter.grow(&mut self.fresh, 8 * BATCH + 8, 0)
    }

    fn list_gates(
        &mut self,
        graph: &MoveGraph,
        direction: Direction,
        meter: &mut Meter,
    ) -> Result<()> {
        self.gates.clear();
        if self.is_plain && graph.jumps().is_some() {
            meter.grow(&mut self.gates, graph.area().div_ceil(64), 0)?;
            for index in graph.near_gate_cells(direction).map(|cell| graph.index(cell)) {
                meter.spend(2)?;
                self.gates[index / 64] |= 1 << (index % 64);
            }
        }
        Ok(())
    }

    fn may_have_gate(&self, index: u32) -> bool {
        self.gates.get(index as usize / 64).is_none_or(|word| word >> (index % 64) & 1 != 0)
    }

    /// It may pause.
    pub fn flood(
        &mut self,
        graph: &MoveGraph,
        task: FieldTask,
        labels: Labels,
        meter: &mut Meter,
    ) -> Result<()> {
        let FieldTask { goals, direction, max_cost, until } = task;
        let kernel = StepKernel::new(graph, direction).filter(|_| self.is_plain);
        let (shift, until) = (graph.least_move().ilog2(), until.map(|cell| graph.index(cell)));
        let mut search = DialSearch {
            dial: self,
            graph,
            labels,
            meter,
            direction,
            max_cost,
            shift,
            from: 0,
            cost: 0,
        };
        search.seed(goals)?;
        while search.advance()? && !until.is_some_and(|index| search.is_settled(index)) {
            search.meter.pause()?;
            search.expand_some(kernel.as_ref())?;
        }
        search.check_too_dear()
    }
}

struct DialSearch<'a, 'm> {
    dial: &'a mut Dial,
    graph: &'a MoveGraph<'a>,
    labels: Labels<'a>,
    meter: &'a mut Meter<'m>,
    direction: Direction,
    max_cost: u64,
    /// A cost's bucket is the cost shifted right by this.
    shift: u32,
    /// The cell that is being expanded, and its cost.
    from: u32,
    cost: u64,
}

/// Labels.
impl DialSearch<'_, '_> {
    fn seed(&mut self, goals: Sources) -> Result<()> {
        while self.dial.seeded < goals.len() {
            self.meter.pause()?;
            let some = self.dial.seeded..goals.len().min(self.dial.seeded + BATCH);
            self.dial.seeded = some.end;
            self.meter.spend(some.len() as u64)?;
            for Goal { at, cost } in some.map(|nth| goals.get(nth)) {
                let cell = self.graph.cell(at);
                let index = self.graph.index(cell);
                if u64::from(cost) < self.ceiling(index) && !self.graph.is_wall(cell) {
                    self.from = index as u32;
                    self.improve(index, cost.into(), true)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a cell has a cost that no move can lower.
    fn is_settled(&self, index: usize) -> bool {
        let cost = self.labels.costs[index];
        cost != FIELD_NO_WAY && cost >> self.shift <= self.dial.now
    }

    /// The least cost that is of no use to a cell.
    fn ceiling(&self, index: usize) -> u64 {
        // This widens `FIELD_NO_WAY` to the greatest 64-bit number.
        let known = u64::from(self.labels.costs[index].wrapping_add(1)).wrapping_sub(1);
        known.min(self.max_cost + 1)
    }

    /// Labels and queues a cell, by way of the one that is being expanded.
    #[inline(always)]
    fn improve(&mut self, index: usize, cost: u64, is_goal: bool) -> Result<()> {
        let dial = &mut *self.dial;
        if cost >= FIELD_NO_WAY.into() {
            return self.note_too_dear(index, is_goal);
        }
        let (cost, passes_on) = (cost as u32, self.graph.passes_on(index));
        self.labels.costs[index] = cost;
        if let Some(next) = self.labels.next.get_mut(index) {
            *next = self.from;
        }
        let bucket = cost >> self.shift;
        if passes_on && bucket - dial.now < dial.size as u32 {
            dial.waiting += 1;
            let bucket = &mut dial.buckets[bucket as usize & (dial.size - 1)];
            push_paced(bucket, index as u32, self.meter)
        } else if passes_on || is_goal {
            dial.far.push_paced((cost, index as u32), self.meter)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn note_too_dear(&mut self, index: usize, is_goal: bool) -> Result<()> {
        // The cell may yet get a cheaper cost, but the ways that end on it can have only the goal's.
        if is_goal && !self.graph.passes_on(index) {
            self.dial.far.push_paced((u32::MAX, index as u32), self.meter)?;
        }
        push_paced(&mut self.dial.too_dear, index as u32, self.meter)
    }

    fn check_too_dear(&mut self) -> Result<()> {
        while let Some(index) = self.dial.too_dear.pop() {
            self.meter.spend(1)?;
            if self.labels.costs[index as usize] == FIELD_NO_WAY {
                return Err(COST_TOO_HIGH);
            }
        }
        Ok(())
    }
}

/// Expansions.
impl DialSearch<'_, '_> {
    /// Moves on to the first bucket that has a cell or a network; false if there is none.
    fn advance(&mut self) -> Result<bool> {
        let dial = &mut *self.dial;
        let network = dial.networks.least_cost().map(|cost| cost.min(u32::MAX.into()) as u32);
        let beyond_ring = dial.far.peek().map(|far| far.0).into_iter().chain(network).min();
        let far = beyond_ring.map(|cost| cost >> self.shift);
        if dial.waiting == 0 {
            dial.now = far.unwrap_or(dial.now);
            return Ok(far.is_some());
        }
        let before = dial.now;
        while dial.buckets[dial.now as usize & (dial.size - 1)].is_empty() && far != Some(dial.now)
        {
            dial.now += 1;
        }
        self.meter.spend(u64::from(dial.now - before) / 16).map(|()| true)
    }

    fn expand_some(&mut self, kernel: Option<&StepKernel>) -> Result<()> {
        let dial = &mut *self.dial;
        if let Some(&(cost, index)) = dial.far.peek().filter(|far| far.0 >> self.shift == dial.now)
        {
            dial.far.pop();
            self.meter.spend(8)?;
            let is_stale =
                self.labels.costs[index as usize] != cost && self.graph.passes_on(index as usize);
            return if is_stale { Ok(()) } else { self.expand(index, cost) };
        }
        if dial.buckets[dial.now as usize & (dial.size - 1)].is_empty() {
            return self.leave_network();
        }
        let Some(kernel) = kernel.filter(|_| !self.is_near_limit()) else {
            return self.expand_bucket();
        };
        let count = self.take_batch()?;
        let count = self.expand_exceptions(kernel, count)?;
        let Dial { batch, fresh, .. } = &mut *self.dial;
        let found = kernel.relax(&batch[..count], self.labels.costs, fresh);
        self.queue_fresh(kernel, found)
    }

    /// Whether a move from the present bucket may pass the limit, or 32 bits.
    fn is_near_limit(&self) -> bool {
        let bucket_end = (u64::from(self.dial.now) + 1) << self.shift;
        bucket_end + self.graph.dearest_landing() > self.max_cost.min(u64::from(FIELD_NO_WAY) - 1)
    }

    /// Empties the present bucket by the move graph. It may pause.
    fn expand_bucket(&mut self) -> Result<()> {
        let bucket = self.dial.now as usize & (self.dial.size - 1);
        while let Some(index) = self.dial.buckets[bucket].pop() {
            self.dial.waiting -= 1;
            let cost = self.labels.costs[index as usize];
            if cost >> self.shift == self.dial.now && self.graph.passes_on(index as usize) {
                self.expand(index, cost)?;
            }
            self.meter.spend(1)?;
            self.meter.pause()?;
        }
        Ok(())
    }

    /// Takes cells off the present bucket, and returns how many of them were not stale.
    fn take_batch(&mut self) -> Result<usize> {
        let Dial { buckets, size, now, waiting, batch, .. } = &mut *self.dial;
        let (bucket, batch) = (&mut buckets[*now as usize & (*size - 1)], &mut batch[..BATCH]);
        let (left, mut count) = (bucket.len().saturating_sub(BATCH), 0);
        let (costs, shift, now) = (&*self.labels.costs, self.shift, *now);
        for &index in &bucket[left..] {
            batch[count % BATCH] = index;
            count += usize::from(costs[index as usize] >> shift == now);
        }
        *waiting -= bucket.len() - left;
        self.meter.spend(2 + (bucket.len() - left) as u64)?;
        bucket.truncate(left);
        Ok(count)
    }

    /// Expands by the move graph those of the batch that have a mark or a gate, or that the kernel
    /// cannot take. Returns how many others there are.
    fn expand_exceptions(&mut self, kernel: &StepKernel, mut count: usize) -> Result<usize> {
        let graph = self.graph;
        let has_marks = graph.features().has_any(Features::OBSTACLES | Features::SQUARE_TOLLS);
        let (has_jumps, batch) = (graph.jumps().is_some(), &self.dial.batch[..count]);
        let are_inner = kernel.takes(batch);
        let has_gates = has_jumps && batch.iter().any(|&it| self.dial.may_have_gate(it));
        let mut nth = if are_inner && !has_marks && !has_gates { count } else { 0 };
        while nth < count {
            let index = self.dial.batch[nth];
            if (are_inner || kernel.takes(&[index]))
                && !(has_marks && graph.has_hindrance(index as usize))
                && !(has_gates && self.dial.may_have_gate(index))
            {
                nth += 1;
                continue;
            }
            count -= 1;
            self.dial.batch[nth] = self.dial.batch[count];
            if graph.passes_on(index as usize) {
                self.expand(index, self.labels.costs[index as usize])?;
            }
        }
        Ok(count)
    }

    fn queue_fresh(&mut self, kernel: &StepKernel, count: usize) -> Result<()> {
        let Dial { buckets, size, waiting, fresh, .. } = &mut *self.dial;
        let (buckets, costs, nexts, shift) =
            (&mut buckets[..*size], &*self.labels.costs, &mut *self.labels.next, self.shift);
        *waiting += count;
        for (from, index) in fresh[..count].iter().map(|&record| kernel.step_of(record)) {
            if let Some(next) = nexts.get_mut(index) {
                *next = from;
            }
            let bucket = (costs[index] >> shift) as usize & (buckets.len() - 1);
            push_paced(&mut buckets[bucket], index as u32, self.meter)?;
        }
        Ok(())
    }

    /// Offers a cell's cost along all its moves and jumps.
    fn expand(&mut self, index: u32, cost: u32) -> Result<()> {
        let (graph, cell) = (self.graph, self.graph.cell_at(index));
        self.meter.spend(1 + graph.piece().leaps().len() as u64 / 8)?;
        (self.from, self.cost) = (index, cost.into());
        if graph.jumps().is_some() && self.dial.may_have_gate(index) {
            self.dial.networks.enter_at(graph, (cell, self.cost), self.direction, self.meter)?;
        }
        match self.direction {
            Direction::Outward => graph.visit_successors(cell, index as usize, self),
            Direction::Inward => graph.visit_predecessors(cell, index as usize, self),
        }
    }

    fn leave_network(&mut self) -> Result<()> {
        self.meter.spend(2)?;
        let Some(entrance) = self.dial.networks.pop() else { return Ok(()) };
        (self.from, self.cost) = (entrance.from, entrance.cost);
        let graph = self.graph;
        for gate in graph.far_gates(entrance.network, self.direction) {
            self.meter.spend(4)?;
            if let Some(gate) = gate.filter(|gate| self.wants(graph.index(gate.at), gate.cost)) {
                self.improve(graph.index(gate.at), self.cost + gate.cost, false)?;
            }
        }
        Ok(())
    }
}

impl Visitor for DialSearch<'_, '_> {
    fn wants(&self, index: usize, cost: u64) -> bool {
        self.cost + cost < self.ceiling(index)
    }

    #[inline]
    fn visit(&mut self, arc: Arc) -> Result<()> {
        self.improve(arc.index, self.cost + arc.cost, false)
    }

    fn rides_on(&mut self, arc: Arc, landing: u64) -> Result<bool> {
        self.meter.spend(1)?;
        Ok(self.ceiling(arc.index) + landing > self.cost + arc.cost)
    }
}
