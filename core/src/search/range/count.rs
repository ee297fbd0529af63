//! How many squares a piece can reach at any cost, by a flood that moves a word of 64 cells at a time.
//!
//! The lowest word with new cells goes first. The flood thus sweeps down the board, and on open
//! ground each word is full by the time that it is taken.

use crate::base::limits::NO_WAY;
use crate::base::{Heap, Meter, Result, ones};
use crate::graph::{Arc, Direction, MoveGraph, Visitor};
use crate::map::Cell;
use crate::search::field::NetworkQueue;

/// The cells whose indexes, divided by 64, give the same number.
#[derive(Clone, Copy, Default)]
struct Word {
    reached: u64,
    /// Those that are reached, and not yet expanded.
    fresh: u64,
}

#[derive(Default)]
pub(super) struct ReachCounter {
    words: Vec<Word>,
    /// The words near a mark or with a gate, whose cells are expanded one by one.
    is_irregular: Vec<bool>,
    /// The words with fresh cells.
    waiting: Heap<u32>,
    networks: NetworkQueue,
}

impl ReachCounter {
    /// The squares on which a way from `start` may end. `None` if that takes more than `most_work`.
    pub fn count(
        &mut self,
        graph: &MoveGraph,
        start: Cell,
        most_work: u64,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let deadline = meter.deadline_after(most_work);
        self.begin(graph, meter)?;
        let mut flood = WordFlood { counter: self, graph, meter, count: 0 };
        flood.reach(graph.index(start), 1)?;
        while let Some(word) = flood.counter.waiting.pop() {
            flood.expand(word as usize)?;
            if flood.meter.spent() > deadline {
                return Ok(None);
            }
        }
        let mut count = flood.count;
        for index in graph.marked_cells().map(|cell| graph.index(cell)) {
            meter.spend(1)?;
            count -= usize::from(self.reached_from(index) & 1 != 0 && !graph.may_stop(index));
        }
        Ok(Some(count))
    }

    fn begin(&mut self, graph: &MoveGraph, meter: &mut Meter) -> Result<()> {
        // A spare word lets any 64 cells be read as parts of two.
        let (words, reach) = (graph.area().div_ceil(64) + 1, graph.piece().reach());
        meter.refill(&mut self.words, words, Word::default())?;
        meter.refill(&mut self.is_irregular, words, false)?;
        self.waiting.clear();
        self.networks.begin(NO_WAY);
        let near_marks = graph.marked_cells().map(|cell| cell.window().widened(reach));
        let gates = graph.near_gates(Direction::Outward).flatten().map(|gate| gate.at.window());
        for block in near_marks.chain(gates).flat_map(|window| graph.shape().blocks(window)) {
            meter.spend(2 + block.y.len() as u64)?;
            // A block is narrower than a word, so each of its rows lies in the words of its two ends.
            for y in block.y {
                for x in [block.x.start, block.x.end - 1] {
                    self.is_irregular[graph.index(Cell::new(x, y)) / 64] = true;
                }
            }
        }
        Ok(())
    }

    /// A bit for each of the 64 cells from this index on that is reached.
    fn reached_from(&self, first: usize) -> u64 {
        let [low, high] = [0, 1].map(|nth| u128::from(self.words[first / 64 + nth].reached));
        ((high << 64 | low) >> (first % 64)) as u64
    }
}

struct WordFlood<'a, 'm> {
    counter: &'a mut ReachCounter,
    graph: &'a MoveGraph<'a>,
    meter: &'a mut Meter<'m>,
    /// How many cells are reached.
    count: usize,
}

impl WordFlood<'_, '_> {
    /// Adds some of the 64 cells from this index on, none of which was reached.
    fn reach(&mut self, first: usize, cells: u64) -> Result<()> {
        self.count += cells.count_ones() as usize;
        let shifted = u128::from(cells) << (first % 64);
        for (number, cells) in (first / 64..).zip([shifted as u64, (shifted >> 64) as u64]) {
            let word = &mut self.counter.words[number];
            let was_idle = word.fresh == 0;
            (word.reached, word.fresh) = (word.reached | cells, word.fresh | cells);
            if was_idle && cells != 0 {
                self.counter.waiting.push_paced(number as u32, self.meter)?;
            }
        }
        Ok(())
    }

    fn expand(&mut self, word: usize) -> Result<()> {
        let (graph, fresh) = (self.graph, std::mem::take(&mut self.counter.words[word].fresh));
        let (index, first) = (64 * word, graph.cell_at(64 * word as u32));
        self.meter.spend(6 + graph.piece().leaps().len() as u64 / 2)?;
        if self.counter.is_irregular[word] || !graph.is_plain_run(first) {
            let mut cells = ones(fresh).map(|bit| index + bit).filter(|&it| graph.may_leave(it));
            return cells.try_for_each(|index| self.expand_cell(graph.cell_at(index as u32)));
        }
        for rule in graph.piece().rules() {
            let landing = graph.shape().index_after(index, rule.leap);
            let wanted = fresh & !self.counter.reached_from(landing);
            if wanted != 0 {
                self.reach(landing, wanted & graph.cells_with_move(first, rule))?;
            }
        }
        Ok(())
    }

    fn expand_cell(&mut self, cell: Cell) -> Result<()> {
        let graph = self.graph;
        self.meter.spend(2 + graph.piece().leaps().len() as u64 / 2)?;
        graph.visit_moves(cell, true, self)?;
        self.counter.networks.enter_at(graph, (cell, 0), Direction::Outward, self.meter)?;
        while let Some(entrance) = self.counter.networks.pop() {
            for exit in graph.far_gates(entrance.network, Direction::Outward) {
                self.meter.spend(4)?;
                let index = exit.map(|exit| graph.index(exit.at)).filter(|&it| self.wants(it, 0));
                index.map_or(Ok(()), |index| self.reach(index, 1))?;
            }
        }
        Ok(())
    }
}

impl Visitor for WordFlood<'_, '_> {
    fn wants(&self, index: usize, _: u64) -> bool {
        self.counter.words[index / 64].reached >> (index % 64) & 1 == 0
    }

    fn visit(&mut self, arc: Arc) -> Result<()> {
        self.reach(arc.index, u64::from(self.wants(arc.index, 0)))
    }

    /// Where costs play no part, a ride reaches no more than its hops do one by one.
    fn rides_on(&mut self, _: Arc, _: u64) -> Result<bool> {
        Ok(false)
    }
}
