//! A field under any rules, by Dijkstra's algorithm from the goals with the costs as its labels.
//!
//! A blocked or end-only cell takes a value but passes none on, except that a goal passes on its own.

use super::{Arrays, Sources};
use crate::base::{Map, Meter, Result};
use crate::graph::{Arc, Features, Mark, MoveGraph, Visitor};
use crate::map::{Cell, End, Slot, Wormholes};
use crate::search::queue::Queue;
use crate::search::{Direction, FieldOptions};

/// A cell's index, or the board's area plus a slot for that wormhole's network; and its cost.
type Ticket = (u32, u32);

#[derive(Default)]
pub(super) struct Dijkstra {
    open: Queue<Ticket>,
    /// How many goals have been queued.
    seeded: usize,
    /// The least cost of each network that has been met.
    networks: Map<u32, u32>,
    slots: Vec<Slot>,
}

impl Dijkstra {
    pub fn begin(&mut self) -> Result<()> {
        self.seeded = 0;
        self.networks.clear();
        self.open.reset(0)
    }

    /// It may pause.
    pub fn flood(
        &mut self,
        graph: &MoveGraph,
        wormholes: &Wormholes,
        (goals, options): (Sources, FieldOptions),
        Arrays { costs, next }: Arrays,
        meter: &mut Meter,
    ) -> Result<()> {
        // Without jumps, cells that differ by less than the cheapest move may come in any order.
        let shift = if wormholes.is_empty() { graph.least_move().ilog2() } else { 0 };
        let (max_cost, has_obstacles) =
            (options.max_cost.into(), graph.features().has_any(Features::OBSTACLES));
        let mut wave = Wave {
            memory: self,
            graph,
            wormholes,
            costs,
            next,
            meter,
            shift,
            max_cost,
            has_obstacles,
            from: 0,
            cost: 0,
        };
        wave.seed(goals)?;
        match options.direction {
            Direction::Inward => wave.spread::<false>(),
            Direction::Outward => wave.spread::<true>(),
        }
    }
}

struct Wave<'a, 'm> {
    memory: &'a mut Dijkstra,
    graph: &'a MoveGraph<'a>,
    wormholes: &'a Wormholes,
    costs: &'a mut [u32],
    next: &'a mut [u32],
    meter: &'a mut Meter<'m>,
    shift: u32,
    max_cost: u64,
    has_obstacles: bool,
    /// The cell that is being expanded, and its cost.
    from: u32,
    cost: u64,
}

impl Wave<'_, '_> {
    fn seed(&mut self, goals: Sources) -> Result<()> {
        while self.memory.seeded < goals.len() {
            self.meter.pause()?;
            self.meter.spend(1)?;
            let goal = goals.get(self.memory.seeded);
            self.memory.seeded += 1;
            let cell = self.graph.cell(goal.at);
            let index = self.graph.index(cell);
            if goal.cost < self.costs[index]
                && u64::from(goal.cost) <= self.max_cost
                && !self.graph.is_wall(cell)
            {
                self.from = index as u32;
                self.label(index, goal.cost);
                self.queue(index as u32, goal.cost)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn spread<const IS_OUTWARD: bool>(&mut self) -> Result<()> {
        let (graph, units) = (self.graph, 1 + self.graph.piece().leaps().len() as u64 / 8);
        loop {
            self.meter.pause()?;
            let Some((node, cost)) = self.memory.open.pop(self.meter)? else { return Ok(()) };
            (self.from, self.cost) = (node, cost.into());
            let index = node as usize;
            let Some(&known) = self.costs.get(index) else {
                self.leave_network(node - graph.area() as u32, IS_OUTWARD)?;
                continue;
            };
            if known != cost && self.passes_on(index) {
                self.meter.spend(1)?;
                continue;
            }
            self.meter.spend(units)?;
            let cell = graph.cell_at(node);
            if !self.wormholes.is_empty() {
                self.enter_networks(cell, IS_OUTWARD)?;
            }
            if IS_OUTWARD {
                graph.visit_successors(cell, index, self)
            } else {
                graph.visit_predecessors(cell, index, self)
            }?;
        }
    }

    #[inline(always)]
    fn passes_on(&self, index: usize) -> bool {
        !self.has_obstacles || !self.graph.marking(index).has(Mark::BLOCKED | Mark::END_ONLY)
    }

    #[inline(always)]
    fn label(&mut self, index: usize, cost: u32) {
        self.costs[index] = cost;
        if let Some(next) = self.next.get_mut(index) {
            *next = self.from;
        }
    }

    #[inline(always)]
    fn queue(&mut self, node: u32, cost: u32) -> Result<()> {
        self.memory.open.push((cost >> self.shift).into(), (node, cost), self.meter)
    }

    /// Takes a cost that improves a cell.
    #[inline(always)]
    fn reach(&mut self, index: usize, cost: u64) -> Result<()> {
        if cost > self.max_cost {
            return Ok(());
        }
        self.label(index, cost as u32);
        if self.passes_on(index) { self.queue(index as u32, cost as u32) } else { Ok(()) }
    }

    /// Inward the wave meets a jump's exit first, and so the toll for landing there.
    fn enter_networks(&mut self, cell: Cell, is_outward: bool) -> Result<()> {
        let (graph, wormholes) = (self.graph, self.wormholes);
        let (near_end, toll) =
            if is_outward { (End::Entry, 0) } else { (End::Exit, graph.toll(cell)) };
        wormholes.list_at(graph.point(cell), near_end, &mut self.memory.slots, self.meter)?;
        for nth in 0..self.memory.slots.len() {
            let (slot, network) =
                (self.memory.slots[nth], wormholes.network_of(self.memory.slots[nth]));
            let cost = self.cost + toll + wormholes.cost(network);
            if cost <= self.max_cost
                && self.memory.networks.get(network).is_none_or(|&known| cost < known.into())
            {
                self.memory.networks.insert(network, cost as u32, self.meter)?;
                self.queue(graph.area() as u32 + slot, cost as u32)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn leave_network(&mut self, near: Slot, is_outward: bool) -> Result<()> {
        let (graph, network) = (self.graph, self.wormholes.network_of(near));
        self.meter.spend(2)?;
        if self.memory.networks.get(network) != Some(&(self.cost as u32)) {
            return Ok(());
        }
        self.from = graph.index(graph.cell(self.wormholes.position(near))) as u32;
        for (_, at) in
            self.wormholes.members(network, if is_outward { End::Exit } else { End::Entry })
        {
            self.meter.spend(4)?;
            let Some(cell) = at.map(|at| graph.cell(at)) else { continue };
            let (is_usable, toll) = if is_outward {
                (graph.is_free(cell), graph.toll(cell))
            } else {
                (!graph.is_wall(cell), 0)
            };
            if is_usable && self.wants(graph.index(cell), toll) {
                self.reach(graph.index(cell), self.cost + toll)?;
            }
        }
        Ok(())
    }
}

impl Visitor for Wave<'_, '_> {
    #[inline(always)]
    fn wants(&self, index: usize, cost: u64) -> bool {
        self.cost + cost < self.costs[index].into()
    }

    #[inline(always)]
    fn visit(&mut self, arc: Arc) -> Result<()> {
        self.reach(arc.index, self.cost + arc.cost)
    }

    fn rides_on(&mut self, arc: Arc, landing: u64) -> Result<bool> {
        self.meter.spend(1)?;
        Ok(u64::from(self.costs[arc.index]).min(self.max_cost + 1) + landing > self.cost + arc.cost)
    }
}
