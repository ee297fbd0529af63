//! Setting and reading a grid's edges.

use super::Grid;
use super::ground::Edit;
use crate::base::limits::MAX_TOLL;
use crate::base::{CompactSort, ErrorKind, Rect, Result, Sink, ones};
use crate::map::{Edge, Edges, Shape};
use crate::piece::{COMPASS, Layout, opposite};

impl Grid {
    /// Sets edges in order, all or none. Each starts open and with no toll.
    ///
    /// ```
    /// # use leapgrid_core::*;
    /// let mut grid = Grid::new(Piece::WAZIR, Some(Rect::of_size(2, 2)?))?;
    /// let (from, to) = (Point::ORIGIN, Point::new(1, 0));
    /// grid.set_edges(&[Edge { from, to, toll: 0, flags: Edge::CLOSED }])?;
    /// let mut search = Search::new();
    /// assert_eq!(search.journey(&grid, from, to)?.distance, 3);
    /// assert_eq!(search.journey(&grid, to, from)?.distance, 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_edges(&mut self, edges: &[Edge]) -> Result<()> {
        self.reserve_edges(edges.iter().copied())?;
        if self.ground.is_some() {
            let layout = self.piece.layout();
            self.edit_ground(|edit| edges.iter().for_each(|edge| edit.set_edge(layout, edge)));
        }
        Ok(())
    }

    /// Checks edges, and takes the memory for them.
    pub(super) fn reserve_edges(&mut self, edges: impl Iterator<Item = Edge>) -> Result<()> {
        let (shape, layout) = (self.shape()?, self.piece.layout());
        let (mut is_any, mut has_tolls) = (false, false);
        for edge in edges {
            self.check_edge(&shape, &edge)?;
            is_any |= toll_of(&edge) != Some(0);
            has_tolls |= toll_of(&edge) > Some(0);
        }
        if is_any {
            let ground = self.reserve_ground()?;
            ground.derived.reserve_for_edges()?;
            let kept = ground.edges.take().map_or_else(|| Edges::new(shape.area(), layout), Ok)?;
            let kept = ground.edges.insert(kept);
            return if has_tolls { kept.reserve_tolls() } else { Ok(()) };
        }
        Ok(())
    }

    fn check_edge(&self, shape: &Shape, edge: &Edge) -> Result<()> {
        if edge.flags & !(Edge::CLOSED | Edge::BOTH_WAYS) != 0 {
            return ErrorKind::BadArgument.because(c"an edge's flag is unknown");
        }
        self.check_all_on_board([edge.from, edge.to])?;
        if direction_of(shape, self.piece.layout(), edge).is_none() {
            return ErrorKind::BadArgument.because(c"an edge's two cells share no side");
        }
        if edge.flags & Edge::CLOSED == 0 && edge.toll > MAX_TOLL {
            return ErrorKind::TooLarge.because(c"a toll is at most 65535");
        }
        Ok(())
    }

    /// Reads every edge that is closed or has a toll, each direction by itself, row by row of
    /// `from` and then of `to`.
    pub fn edges(&self, edges: &mut impl Sink<Edge>) -> Result<()> {
        edges.begin(self.edge_count())?;
        self.each_edge(&mut |edge| edges.put(edge));
        Ok(())
    }

    pub(super) fn edge_count(&self) -> usize {
        self.ground().and_then(|ground| ground.edges()).map_or(0, Edges::len)
    }

    pub(super) fn each_edge(&self, each: &mut dyn FnMut(Edge)) {
        let (Some(edges), Ok(shape)) = (self.ground().and_then(|it| it.edges()), self.shape())
        else {
            return;
        };
        for (index, sides) in (0..).zip(edges.sides()).filter(|(_, sides)| sides.any() != 0) {
            let (from, mut found) = (shape.cell_at(index), [Edge::default(); 8]);
            let found = &mut found[..sides.any().count_ones() as usize];
            for (edge, direction) in found.iter_mut().zip(ones(sides.any())) {
                let to = shape.neighbour(from, direction).expect("the cells share a side");
                let (toll, flags) =
                    (edges.toll(&shape, from, direction).into(), sides.closed >> direction & 1);
                *edge = Edge {
                    from: shape.point(from),
                    to: shape.point(to),
                    toll,
                    flags: flags.into(),
                };
            }
            found.compact_sort_by_key(|edge| (edge.to.y, edge.to.x));
            found.iter().copied().for_each(&mut *each);
        }
    }
}

impl Edit<'_> {
    /// The edge was checked and reserved for.
    pub(super) fn set_edge(&mut self, layout: Layout, edge: &Edge) {
        let (Some(edges), shape) = (&mut self.ground.edges, &self.shape) else { return };
        let direction = direction_of(shape, layout, edge).expect("it was checked");
        let (from, to) = (shape.cell(edge.from), shape.cell(edge.to));
        let mut change = edges.set(shape, from, direction, toll_of(edge));
        if edge.flags & Edge::BOTH_WAYS != 0 {
            change |= edges.set(shape, to, opposite(direction), toll_of(edge));
        }
        self.note(
            Rect::around([from, from.after(COMPASS[direction])].into_iter().map(|it| it.window())),
            change,
        );
    }
}

/// `None` if it is closed.
fn toll_of(edge: &Edge) -> Option<u16> {
    (edge.flags & Edge::CLOSED == 0).then_some(edge.toll as u16)
}

fn direction_of(shape: &Shape, layout: Layout, edge: &Edge) -> Option<usize> {
    let (from, to) = (shape.cell(edge.from), shape.cell(edge.to));
    ones(layout.sides(edge.from)).find(|&direction| shape.neighbour(from, direction) == Some(to))
}
