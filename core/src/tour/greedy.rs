//! Three ways to make most of a cover. All leave a few gaps, for [`super::pairing`] to fill.

use super::augment::{Outcome, Reach};
use super::cover::Cover;
use super::graph::{Cell, LANES};
use super::workbench::Workbench;
use crate::base::{Point, Result};

const NEARBY: Reach = Reach::Near { squares: 256, keep: None };

/// Links the moves of a tour of the empty board that can still be made.
pub(super) fn copy_draft(draft: &[Point], bench: &mut Workbench) -> Result<()> {
    let Workbench { graph, cover, meter, .. } = bench;
    let has_room = |cover: &Cover, cell| graph.is_open(cell) && cover.gaps_at(cell) > 0;
    let mut from = 0;
    for to in draft.iter().map(|&at| graph.frame().cell(at)) {
        meter.spend(1)?;
        if has_room(cover, from)
            && has_room(cover, to)
            && (graph.is_uniform() || graph.are_neighbours(from, to))
        {
            cover.link(from, to);
        }
        from = to;
    }
    Ok(())
}

/// Links squares at random, in passes that each take ever more of those with gaps, so that no
/// direction is favoured. The last pass mends what is left by short alternating paths.
pub(super) fn scatter(bench: &mut Workbench) -> Result<()> {
    for odds in [3, 2, 2, 1] {
        for cell in bench.graph.span() {
            bench.meter.spend(bench.graph.scan_cost())?;
            if !bench.graph.is_open(cell) || bench.rng.below(odds) > 0 {
                continue;
            }
            let Workbench { graph, cover, rng, meter, .. } = bench;
            if cover.gaps_at(cell) > 0 {
                meter.spend(3 * graph.scan_cost())?;
                let has_room =
                    |&other: &Cell| cover.gaps_at(other) > 0 && !cover.are_linked(cell, other);
                if let Some(other) = rng.choose(graph.neighbours(cell).filter(has_room)) {
                    cover.link(cell, other);
                }
            }
        }
    }
    for cell in bench.graph.span() {
        bench.meter.spend(1)?;
        if bench.graph.is_open(cell) {
            fill_nearby(cell, bench)?;
        }
    }
    Ok(())
}

#[inline]
fn fill_nearby(cell: Cell, bench: &mut Workbench) -> Result<()> {
    while bench.cover.gaps_at(cell) > 0 {
        bench.augmenter.journal.clear();
        if bench.is_complete() || bench.fill(cell, NEARBY)? != Outcome::Filled {
            break;
        }
    }
    Ok(())
}

/// One pass over the board, which links each square to the neighbours that have the fewest other
/// options. A square left short is mended at once by a short alternating path, which nearly always
/// ends in the untouched squares just ahead.
#[derive(Debug, Default)]
pub(super) struct GreedyCover {
    /// For each square, its neighbours that the pass has not come to.
    options: Vec<u8>,
}

impl GreedyCover {
    pub fn run(&mut self, bench: &mut Workbench) -> Result<()> {
        bench.meter.grow(&mut self.options, bench.graph.cell_count(), 0)?;
        for first in bench.graph.groups() {
            bench.meter.spend(2 * bench.graph.scan_cost())?;
            self.options[first..][..LANES].copy_from_slice(&bench.graph.count_moves(first));
        }
        let backwards = bench.rng.below(2) == 1;
        let span = bench.graph.span();
        for index in 0..span.end - span.start {
            let cell = if backwards { span.end - 1 - index } else { span.start + index };
            bench.meter.spend(4 * bench.graph.scan_cost())?;
            if bench.graph.is_open(cell) {
                self.serve(cell, bench)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn serve(&mut self, cell: Cell, bench: &mut Workbench) -> Result<()> {
        let mut noise = bench.rng.next();
        let mut best = [u64::MAX; 2];
        for other in bench.graph.neighbours(cell) {
            let options = &mut self.options[other as usize];
            *options -= 1;
            let gaps = bench.cover.gaps_at(other) as u64;
            let slack = u64::from(*options) + 2 - gaps;
            noise = noise.rotate_right(7);
            let key = slack << 40 | (noise & 0xff) << 32 | u64::from(other);
            let is_taken = (gaps == 0) | bench.cover.are_linked(cell, other);
            let key = std::hint::select_unpredictable(is_taken, u64::MAX, key);
            best = [best[0].min(key), best[1].min(best[0].max(key))];
        }
        for key in best {
            if key != u64::MAX && bench.cover.gaps_at(cell) > 0 {
                bench.cover.link(cell, key as Cell);
            }
        }
        fill_nearby(cell, bench)
    }
}
