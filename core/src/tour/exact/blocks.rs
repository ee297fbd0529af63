//! Finds the bottlenecks that no tour can pass.
//!
//! A square whose removal cuts the board is passed only once. A cycle allows no such square. A
//! path must run through the blocks between them in a row, with one end in each outer block.

use super::choices::{Arc, Choices, EdgeState, Vertex};
use crate::base::{Grow, Meter, Result};

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The order of discovery, from 1.
    preorder: u32,
    /// The number of blocks that hold the square.
    blocks: u8,
    may_end: bool,
}

#[derive(Clone, Copy, Debug)]
struct BlockFrame {
    vertex: u32,
    next_arc: u32,
    low: u32,
}

/// The squares `members[start..end]` and the square `top`, by which the search entered.
#[derive(Clone, Copy, Debug)]
struct Block {
    start: u32,
    end: u32,
    top: u32,
}

#[derive(Debug, Default)]
pub(super) struct Blocks {
    visits: Vec<Visit>,
    stack: Vec<BlockFrame>,
    pending: Vec<u32>,
    members: Vec<u32>,
    blocks: Vec<Block>,
}

impl Blocks {
    /// `false` is a contradiction.
    pub fn filter(&mut self, choices: &mut Choices, meter: &mut Meter) -> Result<bool> {
        if !self.find(choices, meter)? {
            return Ok(false);
        }
        if self.blocks.len() == 1 {
            return Ok(true);
        }
        let Some(dummy) = choices.dummy() else { return Ok(false) };
        let mut outer_blocks = 0;
        for index in 0..self.blocks.len() {
            let Some(is_outer) = self.place_end(self.blocks[index], dummy, choices, meter)? else {
                return Ok(false);
            };
            outer_blocks += usize::from(is_outer);
        }
        if outer_blocks > 2 {
            return Ok(false);
        }
        for (visit, arc) in self.visits.iter().zip(choices.arcs(dummy)) {
            meter.spend(1)?;
            match choices.state(arc) {
                EdgeState::In if !visit.may_end => return Ok(false),
                EdgeState::Undecided if !visit.may_end => _ = choices.decide(arc, EdgeState::Out),
                _ => {}
            }
        }
        Ok(true)
    }

    /// Whether the block is an outer one, and if so marks where in it the path may end.
    /// `None` if it is one and the path cannot end there.
    fn place_end(
        &mut self,
        block: Block,
        dummy: Vertex,
        choices: &Choices,
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        let members = &self.members[block.start as usize..block.end as usize];
        let squares = members.iter().chain([&block.top]).map(|&vertex| vertex as Vertex);
        let to_dummy = |vertex: Vertex| choices.state(choices.arcs(dummy).start + vertex);
        let (mut cuts, mut has_end, mut can_end) = (0, false, false);
        for vertex in squares.clone() {
            meter.spend(1)?;
            let is_cut = self.visits[vertex].blocks > 1;
            cuts += usize::from(is_cut);
            has_end |= !is_cut && to_dummy(vertex) == EdgeState::In;
            can_end |= !is_cut && to_dummy(vertex) != EdgeState::Out;
        }
        if cuts > 1 {
            return Ok(Some(false));
        }
        for vertex in squares {
            meter.spend(1)?;
            let visit = &mut self.visits[vertex];
            visit.may_end = visit.blocks == 1 && (!has_end || to_dummy(vertex) == EdgeState::In);
        }
        Ok(can_end.then_some(true))
    }

    /// Splits the squares into blocks (biconnected components) by Hopcroft and Tarjan's depth-first
    /// search, 1973. `false` if it misses some.
    fn find(&mut self, choices: &Choices, meter: &mut Meter) -> Result<bool> {
        self.stack.clear_for(choices.cells.len())?;
        self.pending.clear_for(choices.cells.len())?;
        self.members.clear_for(choices.cells.len())?;
        self.blocks.clear();
        meter.refill(&mut self.visits, choices.cells.len(), Visit::default())?;
        let mut discovered = 1;
        self.enter(choices, 0, discovered)?;
        while let Some(mut frame) = self.stack.pop() {
            meter.spend(2)?;
            if let Some(child) = self.next_child(choices, &mut frame) {
                self.stack.push_reserved(frame);
                discovered += 1;
                self.enter(choices, child, discovered)?;
            } else if let Some(parent) = self.stack.last_mut() {
                parent.low = parent.low.min(frame.low);
                let top = parent.vertex;
                if frame.low >= self.visits[top as Vertex].preorder {
                    self.finish_block(frame.vertex, top, meter)?;
                }
            }
        }
        Ok(discovered as usize == self.visits.len())
    }

    fn enter(&mut self, choices: &Choices, vertex: Vertex, preorder: u32) -> Result<()> {
        self.visits[vertex].preorder = preorder;
        self.pending.try_push(vertex as u32)?;
        let next_arc = choices.arcs(vertex).start as u32;
        self.stack.try_push(BlockFrame { vertex: vertex as u32, next_arc, low: preorder })
    }

    fn next_child(&self, choices: &Choices, frame: &mut BlockFrame) -> Option<Vertex> {
        for arc in frame.next_arc as Arc..choices.arcs(frame.vertex as Vertex).end {
            frame.next_arc += 1;
            match self.visits.get(choices.head(arc)) {
                Some(_) if choices.state(arc) == EdgeState::Out => {}
                Some(Visit { preorder: 0, .. }) => return Some(choices.head(arc)),
                Some(visit) => frame.low = frame.low.min(visit.preorder),
                None => {}
            }
        }
        None
    }

    fn finish_block(&mut self, first: u32, top: u32, meter: &mut Meter) -> Result<()> {
        let start = self.members.len() as u32;
        while let Some(vertex) = self.pending.pop() {
            meter.spend(1)?;
            self.visits[vertex as Vertex].blocks += 1;
            self.members.try_push(vertex)?;
            if vertex == first {
                break;
            }
        }
        self.visits[top as Vertex].blocks += 1;
        self.blocks.try_push(Block { start, end: self.members.len() as u32, top })
    }
}
