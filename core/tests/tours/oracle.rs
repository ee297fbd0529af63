//! The rules of a tour and a plain exhaustive search, sharing nothing with the solver.

use leapgrid_core::{Corners, ErrorKind, Grid, Piece, Point, Rect, Search, TourShape};
use std::collections::HashSet;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub piece: Piece,
    pub width: i32,
    pub height: i32,
    pub walls: HashSet<Point>,
    pub blockers: HashSet<Point>,
    pub corners: Corners,
    pub opening: Vec<Point>,
    pub shape: TourShape,
}

impl Puzzle {
    pub fn new(piece: &str, width: i32, height: i32) -> Self {
        Self {
            piece: piece.parse().unwrap(),
            width,
            height,
            walls: HashSet::new(),
            blockers: HashSet::new(),
            corners: Corners::Free,
            opening: Vec::new(),
            shape: TourShape::Open,
        }
    }

    pub fn opened(&self, opening: &[Point]) -> Self {
        Self { opening: opening.to_vec(), ..self.clone() }
    }

    pub fn closed(&self) -> Self {
        Self { shape: TourShape::Closed, ..self.clone() }
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    pub fn is_free(&self, at: Point) -> bool {
        let is_blocked = self.blockers.contains(&at) && self.opening.first() != Some(&at);
        (0..self.width).contains(&at.x)
            && (0..self.height).contains(&at.y)
            && !is_blocked
            && !self.walls.contains(&at)
    }

    pub fn moves_from(&self, from: Point) -> impl Iterator<Item = Point> {
        let landings = self.piece.moves().map(move |(x, y)| Point::new(from.x + x, from.y + y));
        landings.filter(move |&to| self.is_move(from, to))
    }

    fn is_move(&self, from: Point, to: Point) -> bool {
        let (x, y) = (to.x - from.x, to.y - from.y);
        let walls_allowed = match self.corners {
            Corners::NoCut if (x * y).abs() == 1 => 0,
            Corners::NoSqueeze if (x * y).abs() == 1 => 1,
            _ => 2,
        };
        let beside = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
        self.piece.moves().any(|leap| leap == (x, y))
            && self.is_free(to)
            && beside.iter().filter(|at| self.walls.contains(at)).count() <= walls_allowed
    }

    fn is_well_ended(&self, path: &[Point]) -> bool {
        match path {
            _ if self.shape == TourShape::Open => true,
            [first, .., last] => self.is_move(*last, *first),
            _ => false,
        }
    }

    pub fn grid(&self) -> Grid {
        let bounds = Rect::of_size(self.width as u32, self.height as u32).unwrap();
        let mut grid = Grid::new(self.piece, Some(bounds)).unwrap();
        grid.set_corners(self.corners);
        if !self.walls.is_empty() {
            let costs = self.squares().map(|at| if self.walls.contains(&at) { 0 } else { 3 });
            grid.set_terrain(None, &costs.collect::<Vec<_>>()).unwrap();
        }
        grid
    }

    /// The library's tour, checked, or `None` if it proves that there is none.
    pub fn solve(&self, search: &mut Search) -> Option<Vec<Point>> {
        search.set_blockers(&self.blockers.iter().copied().collect::<Vec<_>>()).unwrap();
        let mut path = Vec::new();
        if let Err(error) = search.tour(&self.grid(), &self.opening, self.shape, &mut path) {
            assert_eq!(error.kind(), ErrorKind::NoTour, "{self:?}");
            return None;
        }
        assert!(self.is_tour(&path), "{self:?}");
        Some(path)
    }

    pub fn is_tour(&self, path: &[Point]) -> bool {
        let mut is_left: Vec<_> = self.squares().map(|at| self.is_free(at)).collect();
        path.starts_with(&self.opening)
            && path.windows(2).all(|pair| self.is_move(pair[0], pair[1]))
            && path
                .iter()
                .all(|at| std::mem::take(&mut is_left[(at.y * self.width + at.x) as usize]))
            && !is_left.contains(&true)
            && self.is_well_ended(path)
    }

    /// Tries every path, remembering the positions that failed. For at most 64 squares.
    pub fn has_tour(&self) -> bool {
        let free: Vec<_> = self.squares().filter(|&at| self.is_free(at)).collect();
        let finishes = |mut path: Vec<Point>| {
            let left = free.iter().filter(|at| !path.contains(at)).map(|&at| self.bit(at)).sum();
            self.extends(&mut path, left, &mut HashSet::new())
        };
        match (&self.opening[..], &free[..]) {
            ([], []) => self.is_well_ended(&[]),
            ([], _) => free.iter().any(|&start| finishes(vec![start])),
            (opening, _) => finishes(opening.to_vec()),
        }
    }

    fn extends(
        &self,
        path: &mut Vec<Point>,
        left: u64,
        failed: &mut HashSet<(Point, u64)>,
    ) -> bool {
        let at = path[path.len() - 1];
        if left == 0 {
            return self.is_well_ended(path);
        }
        failed.insert((at, left))
            && self.moves_from(at).filter(|&to| left & self.bit(to) != 0).any(|to| {
                path.push(to);
                let is_found = self.extends(path, left - self.bit(to), failed);
                path.pop();
                is_found
            })
    }

    fn bit(&self, at: Point) -> u64 {
        1 << (at.y * self.width + at.x)
    }
}
