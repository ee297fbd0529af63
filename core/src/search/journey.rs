//! The cheapest way between two squares, and the nearest wormhole.

use super::line::Line;
use super::open::{Walk, through_one_network};
use super::{Journey, Jump, NO_WAY_THERE, Pathfinder};
use crate::base::{ErrorKind, Point, Result};
use crate::grid::{End, Wormhole};

/// The cost of a way that was found, and where it was left.
#[derive(Clone, Copy)]
pub(super) enum Way {
    /// Walks as short as the metric says, between the portal search's jumps.
    Open(u64),
    /// The sweep's trail.
    Swept(u64),
}

impl Way {
    pub fn cost(self) -> u64 {
        let (Self::Open(cost) | Self::Swept(cost)) = self;
        cost
    }
}

impl Pathfinder<'_, '_> {
    #[inline]
    pub fn nearest_wormhole(&mut self, from: Point) -> Result<(Wormhole, u64)> {
        self.check_start(from)?;
        let wormholes = self.grid.wormhole_index();
        // Without a walk on open ground there is none on a board, which is then not worth flooding.
        let mut nearest = wormholes.nearest(self.grid.metric(), from, End::Entry, self.meter)?;
        if !self.is_open && nearest.is_some() {
            let board = self.board(from)?;
            let sweep = &mut self.scratch.get()?.sweep;
            let walked = sweep.nearest_wormhole(self.grid, board, board.cell(from), self.meter)?;
            nearest = walked.map(|(cost, slot)| (cost, slot, wormholes.get(slot)));
        }
        match nearest {
            Some((distance, _, wormhole)) => Ok((wormhole, distance)),
            None => {
                ErrorKind::Unreachable.because(c"no walk leads to a wormhole that can be entered")
            }
        }
    }

    pub fn journey(&mut self, start: Point, end: Point) -> Result<Journey> {
        self.grid.check_on_board(end)?;
        self.check_start(start)?;
        let wormholes = self.grid.wormhole_index();
        let describe = |distance: u64, jumps: &[Jump]| Journey {
            distance,
            jumps: jumps.len() as u64,
            entry: jumps.first().map(|jump| wormholes.get(jump.entry)),
            exit: jumps.last().map(|jump| wormholes.get(jump.exit)),
        };
        // The commonest case needs no scratch memory.
        if self.is_open && wormholes.networks_in_use() <= 1 {
            let (cost, jump) =
                through_one_network(self.grid, start, end, self.meter)?.ok_or(NO_WAY_THERE)?;
            return Ok(describe(cost, jump.as_slice()));
        }
        Ok(match self.solve(start, end)?.ok_or(NO_WAY_THERE)? {
            Way::Open(cost) => describe(cost, &self.scratch.get()?.portals.jumps),
            Way::Swept(cost) => describe(cost, &self.scratch.get()?.sweep.trail.jumps),
        })
    }

    /// Finds the cheapest way between two squares of the board.
    pub(super) fn solve(&mut self, start: Point, end: Point) -> Result<Option<Way>> {
        self.meter.spend(1)?;
        if self.is_open {
            let portals = &mut self.scratch.get()?.portals;
            return Ok(portals.solve(self.grid, start, end, self.meter)?.map(Way::Open));
        }
        let (board, drawer) = (self.board(start)?, self.drawer());
        let is_bare = self.is_bare(&board);
        let scratch = self.scratch.get()?;
        if is_bare && let Some(moves) = drawer.metric.between(start, end) {
            let line = Line::new(start, end, moves);
            if Walk::suits(&drawer, &line) && scratch.walk.plan(&drawer, line, self.meter)? {
                scratch.portals.jumps.clear();
                return Ok(Some(Way::Open(moves)));
            }
        }
        let (start, end) = (board.cell(start), board.cell(end));
        if board.is_wall(start) {
            return Ok(None);
        }
        Ok(scratch.sweep.solve(self.grid, board, start, end, self.meter)?.map(Way::Swept))
    }
}
