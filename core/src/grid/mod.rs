//! The public [`Grid`]: a map, a piece, and what is derived from the two.
//!
//! Queries share a grid between threads, so it has no lazy caches: each edit keeps everything up,
//! and reserves all that it needs before it changes anything.

mod edges;
mod ground;
mod save;
mod terrain;
mod wormholes;

pub use crate::graph::Corners;

use crate::base::limits::MAX_SQUARES;
use crate::base::{Error, ErrorKind, Point, Rect, Result};
use crate::derived::{Components, Stops};
use crate::graph::{Features, MoveGraph};
use crate::index::{Index, Rules};
use crate::map::{Shape, Wormholes, Wrap};
use crate::piece::{Metric, Piece};
use ground::Ground;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

const NEEDS_BOUNDS: Error = Error::new(
    ErrorKind::NeedsBounds,
    c"terrain, edges, marks, blockers, fields and tours need a grid with bounds",
);
const OFF_THE_BOARD: Error = Error::new(ErrorKind::OutOfBounds, c"a square is off the board");

/// One piece on one board, with terrain, edges and wormholes. An edit that fails changes nothing.
///
/// A grid takes no memory for its area until it has an edge, or terrain other than 1.
#[doc(alias = "map", alias = "tilemap", alias = "graph")]
pub struct Grid {
    piece: Piece,
    metric: Option<Metric>,
    bounds: Option<Rect>,
    wrap: Wrap,
    corners: Corners,
    ground: Option<Ground>,
    wormholes: Wormholes,
    pub(crate) index: Index,
    features: Features,
    /// No two grids ever share one, and each edit takes a new one.
    revision: u64,
}

impl Grid {
    /// An empty grid; `None` is the infinite board. Only a king's or a wazir's bounds may hold
    /// more than [`MAX_SQUARES`].
    pub fn new(piece: Piece, bounds: Option<Rect>) -> Result<Self> {
        Self::new_wrapped(piece, bounds, Wrap::NONE)
    }

    /// An empty grid whose opposite sides are joined. A wrapped axis is at least 3 long and as long
    /// as the unit, and does not join two shifted or two unshifted rows of hexagons.
    pub fn new_wrapped(piece: Piece, bounds: Option<Rect>, wrap: Wrap) -> Result<Self> {
        let bounds = bounds.map(Rect::checked).transpose()?;
        check_board(&piece, bounds, wrap)?;
        let mut grid = Self {
            piece,
            metric: Metric::new(&piece)?,
            bounds,
            wrap,
            corners: Corners::Free,
            ground: None,
            wormholes: Wormholes::default(),
            index: Index::default(),
            features: Features::NONE,
            revision: 0,
        };
        grid.note_edit();
        Ok(grid)
    }

    /// An independent copy that answers every query as this grid does.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            metric: self.metric.as_ref().map(Metric::try_clone).transpose()?,
            ground: self.ground.as_ref().map(Ground::try_clone).transpose()?,
            wormholes: self.wormholes.try_clone()?,
            index: self.index.try_clone()?,
            revision: next_revision(),
            ..*self
        })
    }

    /// A copy of the map for another piece of the same layout, without an index.
    pub fn try_clone_as(&self, piece: Piece) -> Result<Self> {
        if piece.layout() != self.piece.layout() {
            return ErrorKind::BadPiece.because(c"a grid keeps its layout of squares or hexagons");
        }
        let mut copy = Self::new_wrapped(piece, self.bounds, self.wrap)?;
        (copy.corners, copy.wormholes) = (self.corners, self.wormholes.try_clone()?);
        if let Some(ground) = self.ground() {
            let empty = copy.empty_graph()?;
            let mut ground = ground.try_clone_for(&empty)?;
            ground.rebuild(empty, &copy.wormholes);
            copy.ground = Some(ground);
        }
        copy.note_edit();
        Ok(copy)
    }

    /// The piece that moves here.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The board, or `None` if it is infinite.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Which opposite sides are joined.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The corner rule.
    pub fn corners(&self) -> Corners {
        self.corners
    }

    /// Sets the corner rule. On a grid with terrain a change takes time for the whole area.
    pub fn set_corners(&mut self, corners: Corners) {
        let is_change = std::mem::replace(&mut self.corners, corners) != corners;
        if is_change && self.ground.is_some() {
            self.edit_ground(|edit| edit.rebuild(true));
        }
        self.note_edit();
    }

    /// Ends every edit.
    #[inline(never)]
    pub(crate) fn note_edit(&mut self) {
        let of_piece = if self.bounds.is_some() {
            MoveGraph::features_of(&self.piece)
        } else {
            Features::NONE
        };
        let features = self.bare_graph().map_or(of_piece, |graph| graph.features());
        self.features = features.with(Features::WORMHOLES, !self.wormholes.is_empty());
        self.revision = next_revision();
    }
}

fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn check_board(piece: &Piece, bounds: Option<Rect>, wrap: Wrap) -> Result<()> {
    let Some(bounds) = bounds else {
        return match wrap {
            Wrap::NONE if piece.needs_bounds() => ErrorKind::NeedsBounds.because(
                c"a piece with a modifier, a cost, a size or hexagons needs a grid with bounds",
            ),
            Wrap::NONE => Ok(()),
            _ => ErrorKind::NeedsBounds.because(c"a wrapped grid needs bounds"),
        };
    };
    let ((width, height), layout) = (piece.size(), piece.layout());
    let axes = [
        (wrap.x, bounds.width(), width, layout.shifts_columns()),
        (wrap.y, bounds.height(), height, layout.shifts_rows()),
    ];
    for (_, length, unit, alternates) in axes.into_iter().filter(|axis| axis.0) {
        if length < unit.max(3).into() {
            return ErrorKind::BadArgument
                .because(c"a wrapped axis is shorter than 3 or than the unit");
        }
        if alternates && length % 2 == 1 {
            return ErrorKind::BadArgument
                .because(c"hexagons wrap only over an even number of shifted lines");
        }
    }
    if bounds.area() > MAX_SQUARES
        && !(MoveGraph::features_of(piece) == Features::NONE && wrap == Wrap::NONE)
    {
        return ErrorKind::TooLarge.because(
            c"only a king's or a wazir's board without seams may have over 268435456 squares",
        );
    }
    Ok(())
}

/// What queries read.
impl Grid {
    /// The piece's distance on the infinite board, for a grid of a plain leaper.
    #[inline]
    pub(crate) fn metric(&self) -> &Metric {
        self.metric.as_ref().expect("a plain leaper has a metric")
    }

    /// See [`Metric::new`].
    #[inline]
    pub(crate) fn relaxed_metric(&self) -> Option<&Metric> {
        self.metric.as_ref()
    }

    #[inline]
    pub(crate) fn wormhole_index(&self) -> &Wormholes {
        &self.wormholes
    }

    /// The rules in force, marks aside.
    #[inline]
    pub(crate) fn features(&self) -> Features {
        self.features
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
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
    pub(crate) fn check_all_on_board(
        &self,
        squares: impl IntoIterator<Item = Point>,
    ) -> Result<()> {
        let extent = self.extent();
        let are_inside = squares.into_iter().fold(true, |all, at| all & extent.contains(at));
        if are_inside { Ok(()) } else { Err(OFF_THE_BOARD) }
    }

    /// Refuses a board that cannot be searched square by square.
    #[inline]
    pub(crate) fn shape(&self) -> Result<Shape> {
        Shape::new(self.bounds.ok_or(NEEDS_BOUNDS)?, self.wrap)
    }

    /// The move graph without marks or blockers.
    #[inline(never)]
    pub(crate) fn bare_graph(&self) -> Result<MoveGraph<'_>> {
        let empty = self.empty_graph()?;
        let graph = self.ground().map_or(empty, |ground| ground.graph(empty, &self.wormholes));
        Ok(graph.with_metric(self.metric.as_ref()).with_wormholes(!self.wormholes.is_empty()))
    }

    /// The same, as the index reads it.
    #[inline(never)]
    pub(crate) fn index_rules(&self) -> Result<Rules<'_>> {
        Ok(Rules::new(self.bare_graph()?, &self.wormholes))
    }

    /// `None` on level ground without edges.
    #[inline]
    pub(crate) fn components(&self) -> Option<&Components> {
        self.ground().map(|ground| ground.derived.components())
    }

    /// `None` there too, and for a piece that is not like a king.
    #[inline]
    pub(crate) fn stops(&self) -> Option<&Stops> {
        self.ground()?.derived.stops()
    }

    #[inline]
    fn empty_graph(&self) -> Result<MoveGraph<'_>> {
        Ok(MoveGraph::on(&self.piece, self.shape()?, self.corners))
    }

    /// Ground that edits have levelled again counts as none, so that it is searched in the same way.
    #[inline]
    fn ground(&self) -> Option<&Ground> {
        self.ground.as_ref().filter(|ground| !ground.is_blank())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Grid")
            .field("piece", &self.piece)
            .field("bounds", &self.bounds)
            .field("wrap", &self.wrap)
            .field("corners", &self.corners)
            .field("wormholes", &self.wormholes.len())
            .finish_non_exhaustive()
    }
}
