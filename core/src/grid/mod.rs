//! What a grid stores, its edits, and the view of its move graph that searches use.
//!
//! Queries share a grid between threads, so it has no lazy caches: each edit keeps the indexes up,
//! and reserves all that it needs before it changes anything.

mod blockers;
mod board;
mod components;
mod terrain;
mod wall_bits;
mod wormholes;

pub(crate) use blockers::Blockers;
pub use board::Corners;
pub(crate) use board::{Board, Cell};
pub(crate) use terrain::Terrain;
use wall_bits::WallBits;
pub use wormholes::{Access, Wormhole};
pub(crate) use wormholes::{Child, End, Node, Slot, Tree, Wormholes};

use crate::base::limits::{MAX_SQUARES, MAX_WORMHOLES};
use crate::base::{Error, ErrorKind, Point, Rect, Result, Sink};
use crate::piece::{Metric, Piece};
use std::fmt;
use std::iter::repeat_n;

const NEEDS_BOUNDS: Error = Error::new(
    ErrorKind::NeedsBounds,
    c"terrain, blockers, fields and tours need a grid with bounds",
);
const OFF_THE_BOARD: Error = Error::new(ErrorKind::OutOfBounds, c"a square is off the board");

/// One piece on one board, with terrain and wormholes. An edit that fails changes nothing.
///
/// A grid takes no memory for its area until some square's terrain is other than 1.
pub struct Grid {
    piece: Piece,
    metric: Metric,
    bounds: Option<Rect>,
    corners: Corners,
    terrain: Option<Terrain>,
    wormholes: Wormholes,
}

impl Grid {
    /// An empty grid; `None` is the infinite board. Only a king's or a wazir's bounds may hold
    /// more than [`MAX_SQUARES`].
    pub fn new(piece: Piece, bounds: Option<Rect>) -> Result<Self> {
        let bounds = bounds.map(Rect::checked).transpose()?;
        let is_huge = bounds.is_some_and(|bounds| bounds.area() > MAX_SQUARES);
        if is_huge && !matches!(piece, Piece::KING | Piece::WAZIR) {
            return ErrorKind::TooLarge
                .because(c"only a king's or a wazir's board may have over 268435456 squares");
        }
        Ok(Self {
            piece,
            metric: Metric::new(&piece)?,
            bounds,
            corners: Corners::Free,
            terrain: None,
            wormholes: Wormholes::default(),
        })
    }

    /// An independent copy that answers every query as this grid does.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            metric: self.metric.try_clone()?,
            terrain: self.terrain.as_ref().map(Terrain::try_clone).transpose()?,
            wormholes: self.wormholes.try_clone()?,
            ..*self
        })
    }

    /// A copy with the same bounds, terrain, corner rule and wormholes, for another piece.
    pub fn try_clone_as(&self, piece: Piece) -> Result<Self> {
        let empty = Self::new(piece, self.bounds)?;
        let mut terrain = self.terrain.as_ref().map(Terrain::try_clone).transpose()?;
        terrain.iter_mut().for_each(|terrain| terrain.find_components(&piece, self.corners));
        Ok(Self { corners: self.corners, terrain, wormholes: self.wormholes.try_clone()?, ..empty })
    }

    /// The piece that moves here.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The board, or `None` if it is infinite.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// The corner rule.
    pub fn corners(&self) -> Corners {
        self.corners
    }

    /// Sets the corner rule. On a grid with terrain a change takes time for the whole area.
    pub fn set_corners(&mut self, corners: Corners) {
        let is_change = std::mem::replace(&mut self.corners, corners) != corners;
        if let (true, Some(terrain)) = (is_change, &mut self.terrain) {
            terrain.find_components(&self.piece, corners);
        }
    }

    /// Checks that terrain can be kept for `area` (`None`: the whole grid), and returns it.
    pub fn terrain_area(&self, area: Option<Rect>) -> Result<Rect> {
        let bounds = self.searchable_bounds()?;
        let area = area.unwrap_or(bounds).checked()?;
        if !(bounds.contains(area.min) && bounds.contains(area.max)) {
            return ErrorKind::OutOfBounds.because(c"the area is partly off the board");
        }
        Ok(area)
    }

    /// Sets terrain row by row over `area` (`None`: the whole grid): 0 is a wall and 1 to 255 the
    /// cost of landing there by a leap. Takes amortised time for the area alone.
    pub fn set_terrain(&mut self, area: Option<Rect>, costs: &[u8]) -> Result<()> {
        let area = self.terrain_area(area)?;
        if costs.len() as u64 != area.area() {
            return ErrorKind::BadArgument.because(c"terrain needs one cost for each square");
        }
        let terrain = match &mut self.terrain {
            Some(terrain) => terrain,
            None if costs.iter().all(|&cost| cost == 1) => return Ok(()),
            None => self.terrain.insert(Terrain::new(self.searchable_bounds()?)?),
        };
        terrain.set(area, costs, &self.piece, self.corners);
        Ok(())
    }

    /// Reads terrain row by row over `area` (`None`: the whole grid).
    pub fn terrain(&self, area: Option<Rect>, costs: &mut impl Sink<u8>) -> Result<()> {
        let area = self.terrain_area(area)?;
        costs.begin(area.area() as usize)?;
        match &self.terrain {
            Some(terrain) => terrain.rows(area).for_each(|row| costs.append(row.iter().copied())),
            None => costs.append(repeat_n(1, area.area() as usize)),
        }
        Ok(())
    }

    /// Adds wormholes, all or none.
    pub fn add_wormholes(&mut self, wormholes: &[Wormhole]) -> Result<()> {
        if wormholes.len() > MAX_WORMHOLES - self.wormholes.len() {
            return ErrorKind::TooLarge.because(c"a grid holds at most 16777216 wormholes");
        }
        wormholes.iter().try_for_each(|wormhole| self.check_on_board(wormhole.at))?;
        self.wormholes.add(wormholes)
    }

    /// Removes every wormhole that has one of these ids. An id that none has is an error.
    pub fn remove_wormholes(&mut self, ids: &[u64]) -> Result<()> {
        self.wormholes.remove(ids)
    }

    /// The wormholes in the order added.
    pub fn wormholes(&self) -> impl ExactSizeIterator<Item = Wormhole> + '_ {
        self.wormholes.iter().map(|(_, wormhole)| wormhole)
    }

    /// Sets the cost of one jump through a network, which need not have wormholes yet.
    pub fn set_wormhole_cost(&mut self, network: u32, cost: u32) -> Result<()> {
        self.wormholes.set_cost(network, cost)
    }

    /// The cost of one jump through a network; 0 unless it was set.
    pub fn wormhole_cost(&self, network: u32) -> u32 {
        self.wormholes.cost_by_number(network)
    }
}

/// What queries read.
impl Grid {
    pub(crate) fn metric(&self) -> &Metric {
        &self.metric
    }

    pub(crate) fn wormhole_index(&self) -> &Wormholes {
        &self.wormholes
    }

    /// The squares that a point may name.
    #[inline]
    pub(crate) fn extent(&self) -> Rect {
        self.bounds.unwrap_or(Rect::EVERYWHERE)
    }

    #[inline]
    pub(crate) fn check_on_board(&self, at: Point) -> Result<()> {
        if self.extent().contains(at) { Ok(()) } else { Err(OFF_THE_BOARD) }
    }

    /// The same for many squares, without a branch for each.
    pub(crate) fn check_all_on_board(&self, squares: &[Point]) -> Result<()> {
        let extent = self.extent();
        let are_inside = squares.iter().fold(true, |all, &at| all & extent.contains(at));
        if are_inside { Ok(()) } else { Err(OFF_THE_BOARD) }
    }

    /// Whether every walk costs what the metric says: the board is infinite, or an empty one of a
    /// king or a wazir. Refuses blockers where they cannot be.
    #[inline]
    pub(crate) fn is_open(&self, blockers: &Blockers) -> Result<bool> {
        if blockers.touch(&self.extent()) {
            return self.searchable_bounds().map(|_| false);
        }
        let is_level = self.terrain.as_ref().is_none_or(Terrain::is_level);
        Ok(self.bounds.is_none() || (self.metric.ignores_edges() && is_level))
    }

    /// The metric, if it gives every journey's cost: the grid is open and has no wormholes.
    pub(crate) fn open_metric(&self, blockers: &Blockers) -> Result<Option<&Metric>> {
        Ok((self.is_open(blockers)? && self.wormholes.is_empty()).then_some(&self.metric))
    }

    /// The move graph, square by square.
    pub(crate) fn board<'a>(&'a self, blockers: &'a Blockers) -> Result<Board<'a>> {
        let bounds = self.bounds.ok_or(NEEDS_BOUNDS)?;
        let terrain = self.terrain.as_ref().filter(|terrain| !terrain.is_level());
        Ok(Board::new(&self.piece, bounds)?
            .with_terrain(terrain, self.corners)
            .with_blockers(blockers))
    }

    fn searchable_bounds(&self) -> Result<Rect> {
        let bounds = self.bounds.ok_or(NEEDS_BOUNDS)?;
        Board::new(&self.piece, bounds).map(|_| bounds)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Grid")
            .field("piece", &self.piece)
            .field("bounds", &self.bounds)
            .field("corners", &self.corners)
            .field("wormholes", &self.wormholes.len())
            .finish_non_exhaustive()
    }
}
