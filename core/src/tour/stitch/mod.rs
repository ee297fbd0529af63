//! Tours a large board by touring four tiles and joining copies of them.
//!
//! The home tile gets the tour that was asked for and the others closed ones. Joining them along
//! a tree leaves one tour, which is written straight out: nothing is stored for each square.

mod tile;
mod tiling;

use super::observer::Observer;
use super::portfolio::SolveOptions;
use super::solver::Solver;
use super::task::Task;
use crate::base::{ErrorKind, Meter, Point, Rect, Result, Rng, Sink};
use fearless_simd::{Level, dispatch};
use tile::{Joint, Tile};
use tiling::{HOME, KINDS, Place, Tiling};

/// Short leaps get the tiles of longer ones, to have more moves to make joints of.
const SHORTEST_SPAN: u32 = 4;
/// The tile lengths to try, as multiples of a leap's two components together. Leapers have closed
/// tours on squares of even multiples; on other boards, those with long leaps need much room.
const TILE_SPANS: [u32; 7] = [4, 6, 10, 14, 22, 32, 48];
/// The sets of tours to try for each length, if they cannot be joined.
const TRIES_PER_LENGTH: usize = 8;
/// The work allowed for each square of a tile, and for each square of the board.
const TILE_EFFORT: u64 = 1000;
const PLAN_EFFORT: u64 = 100;

/// Other boards are toured whole.
pub(super) fn is_large(board: Rect) -> bool {
    board.area() >= 4096
}

/// The tile lengths to try. Large tiles take longer to tour, but have fewer joints to cross: the
/// two costs balance when a tile has about half the square root of the board's squares.
fn tile_lengths(task: &Task) -> [u32; TILE_SPANS.len()] {
    let span = task.fitting_leaps().map(|leap| leap.x + leap.y).max();
    let span = SHORTEST_SPAN.max(span.unwrap_or(0) as u32);
    let squares = task.window.area().isqrt() / 2;
    let wanted =
        squares.isqrt().max(squares / task.window.width().min(task.window.height())) as u32;
    let more_spans = (wanted + span) / (2 * span) * 2;
    TILE_SPANS.map(|spans| (spans + more_spans.saturating_sub(TILE_SPANS[0])) * span)
}

#[derive(Debug, Default)]
pub(super) struct Stitcher {
    tiles: [Tile; KINDS],
}

/// A square of a tile's tour, and the direction of travel.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    place: Place,
    index: usize,
    is_forward: bool,
}

impl Stitcher {
    /// Finds tiles that can be joined, if that is worth while and possible. `kept` is the least
    /// rectangle around the opening, the ending and the holes.
    pub fn plan(
        &mut self,
        task: &Task,
        kept: Option<Rect>,
        solver: &mut Solver,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<Tiling>> {
        let deadline = meter.spent() + PLAN_EFFORT * task.window.area();
        let is_plain = task.is_plain();
        let kept = kept.unwrap_or(Rect::new(task.window.min, task.window.min));
        for length in tile_lengths(task) {
            let margin = if is_plain { 0 } else { length / 2 };
            let tiling = Tiling::new(task.window, kept, margin, length);
            let tiles = (0..KINDS).filter_map(|kind| tiling.sample(kind));
            if 2 * tiles.map(|tile| tile.area()).sum::<u64>() > task.window.area()
                || meter.spent() > deadline
            {
                break;
            }
            for _ in 0..TRIES_PER_LENGTH {
                if !self.tour_tiles(task, &tiling, deadline, solver, rng, meter)? {
                    break;
                }
                if self.sew(task, &tiling, meter)? {
                    return Ok(Some(tiling));
                }
            }
        }
        Ok(None)
    }

    /// Appends the tour of the whole board, which has so many squares.
    pub fn write(
        &self,
        tiling: &Tiling,
        mut squares: usize,
        path: &mut impl Sink<Point>,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut cursor = Cursor { place: tiling.home(), index: 0, is_forward: true };
        let level = Level::new();
        while squares > 0 {
            let tour = &self.tiles[tiling.kind(cursor.place)].squares;
            let (run, next) = self.next_run(tiling, cursor);
            let run = run.min(squares);
            meter.spend(2 + run as u64 / 16)?;
            // The buffer may be fresh memory, which takes far longer to touch.
            meter.upkeep(run as u64 / 2)?;
            let corner = tiling.corner(cursor.place);
            let first = if cursor.is_forward { cursor.index } else { cursor.index + 1 - run };
            let piece = &tour[first..][..run];
            dispatch!(level, _ => append_shifted(piece, corner, cursor.is_forward, path));
            (squares, cursor) = (squares - run, next);
        }
        Ok(())
    }

    /// How many squares can be copied in one piece from the cursor on, and what comes after.
    #[inline(always)]
    fn next_run(&self, tiling: &Tiling, cursor: Cursor) -> (usize, Cursor) {
        const LONGEST_RUN: usize = 4096;
        let Cursor { place, index, is_forward } = cursor;
        let tile = &self.tiles[tiling.kind(place)];
        let length = tile.squares.len();
        let mut run = LONGEST_RUN.min(if is_forward { length - index } else { index + 1 });
        let after = if is_forward { index + run } else { index + length - run };
        let mut next = Cursor { index: tile.wrap(after), ..cursor };
        for (side, joints) in tile.joints.iter().enumerate() {
            let Some(other) = tiling.joined(place, side / 2, side % 2 == 1) else { continue };
            let joint = joints[tiling.kind(other) >> (side / 2) & 1].expect("every join was sewn");
            let to_joint = if is_forward {
                joint.own_move.checked_sub(index)
            } else {
                index.checked_sub(tile.wrap(joint.own_move + 1))
            };
            if let Some(moves) = to_joint.filter(|&moves| moves < run) {
                (run, next) = (moves + 1, self.cross(joint, is_forward, other, tiling));
            }
        }
        (run, next)
    }

    fn cross(&self, joint: Joint, was_forward: bool, place: Place, tiling: &Tiling) -> Cursor {
        let is_forward = was_forward != joint.is_aligned;
        let index = self.tiles[tiling.kind(place)].wrap(joint.other_move + usize::from(is_forward));
        Cursor { place, index, is_forward }
    }

    /// Says whether each kind of tile was toured.
    fn tour_tiles(
        &mut self,
        task: &Task,
        tiling: &Tiling,
        deadline: u64,
        solver: &mut Solver,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool> {
        let plain = task.emptied(true);
        for (kind, tile) in self.tiles.iter_mut().enumerate() {
            let Some(window) = tiling.sample(kind) else { continue };
            let task = Task { window, ..if kind == HOME { *task } else { plain } };
            let deadline = deadline.min(meter.spent() + TILE_EFFORT * window.area());
            match solver.solve(
                &task,
                SolveOptions { draft: &[], deadline },
                rng,
                &mut Observer::default(),
                meter,
            ) {
                Ok(true) => tile.copy(&task, solver, meter)?,
                Err(error) if error.kind() != ErrorKind::NoTour => return Err(error),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Says whether a joint was found for each sort of join.
    fn sew(&mut self, task: &Task, tiling: &Tiling, meter: &mut Meter) -> Result<bool> {
        for (place, axis) in tiling.around_home().flat_map(|place| [(place, 0), (place, 1)]) {
            let Some(next) = tiling.joined(place, axis, true) else { continue };
            let (lower, upper) = (tiling.kind(place), tiling.kind(next));
            if self.tiles[lower].joints[2 * axis + 1][upper >> axis & 1].is_some() {
                continue;
            }
            let joint = self.tiles[lower].find_joint(&self.tiles[upper], axis, task, meter)?;
            let Some(joint) = joint else { return Ok(false) };
            self.tiles[lower].joints[2 * axis + 1][upper >> axis & 1] = Some(joint);
            self.tiles[upper].joints[2 * axis][lower >> axis & 1] = Some(joint.reversed());
        }
        Ok(true)
    }
}

#[inline(always)]
fn append_shifted(piece: &[Point], by: Point, is_forward: bool, path: &mut impl Sink<Point>) {
    let shift = move |at: &Point| Point::new(by.x + at.x, by.y + at.y);
    if is_forward {
        path.append(piece.iter().map(shift));
    } else {
        // Unlike `rev`, this vectorises.
        path.append((0..piece.len()).map(move |nth| shift(&piece[piece.len() - 1 - nth])));
    }
}
