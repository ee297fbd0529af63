//! The rules of a tour and a plain exhaustive search, sharing nothing with the solver.

use leapgrid_core::{
    Clue, Corners, Edge, ErrorKind, Grid, Layout, Mark, Piece, Point, Rect, Search, TourOptions,
    TourShape, Wrap,
};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub piece: Piece,
    pub width: i32,
    pub height: i32,
    pub walls: HashSet<Point>,
    pub blockers: HashSet<Point>,
    /// The walls that are only marks.
    pub marked_walls: HashSet<Point>,
    /// Each is closed both ways.
    pub closed_edges: HashSet<(Point, Point)>,
    pub wrap: Wrap,
    pub corners: Corners,
    pub opening: Vec<Point>,
    pub shape: TourShape,
    pub is_shuffled: bool,
}

impl Puzzle {
    pub fn new(piece: &str, width: i32, height: i32) -> Self {
        Self {
            piece: piece.parse().unwrap(),
            width,
            height,
            walls: HashSet::new(),
            blockers: HashSet::new(),
            marked_walls: HashSet::new(),
            closed_edges: HashSet::new(),
            wrap: Wrap::NONE,
            corners: Corners::Free,
            opening: Vec::new(),
            shape: TourShape::Open,
            is_shuffled: false,
        }
    }

    pub fn opened(&self, opening: &[Point]) -> Self {
        Self { opening: opening.to_vec(), ..self.clone() }
    }

    pub fn closed(&self) -> Self {
        Self { shape: TourShape::Closed, ..self.clone() }
    }

    pub fn shuffled(&self) -> Self {
        Self { is_shuffled: true, ..self.clone() }
    }

    pub fn options(&self) -> TourOptions {
        TourOptions::from(self.shape).shuffled(self.is_shuffled)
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
            && !self.is_wall(at)
    }

    pub fn is_wall(&self, at: Point) -> bool {
        self.walls.contains(&at) || self.marked_walls.contains(&at)
    }

    /// Where an offset leads, which may be off the board.
    pub fn after(&self, from: Point, (x, y): (i32, i32)) -> Point {
        let along = |at: i32, wraps: bool, size: i32| if wraps { at.rem_euclid(size) } else { at };
        Point::new(
            along(from.x + x, self.wrap.x, self.width),
            along(from.y + y, self.wrap.y, self.height),
        )
    }

    pub fn offsets(&self, from: Point) -> Vec<(i32, i32)> {
        // A hexagon touches the four cells that a square does, and two more on one side.
        let side = |line: i32, shifted: i32| if line % 2 == shifted { 1 } else { -1 };
        let more = match self.piece.layout() {
            Layout::Square => return self.piece.moves().collect(),
            Layout::HexOddR => [1, -1].map(|y| (side(from.y, 1), y)),
            Layout::HexEvenR => [1, -1].map(|y| (side(from.y, 0), y)),
            Layout::HexOddQ => [1, -1].map(|x| (x, side(from.x, 1))),
            Layout::HexEvenQ => [1, -1].map(|x| (x, side(from.x, 0))),
            _ => [(1, -1), (-1, 1)],
        };
        vec![(1, 0), (0, 1), (-1, 0), (0, -1), more[0], more[1]]
    }

    /// Some may come twice.
    pub fn moves_from(&self, from: Point) -> impl Iterator<Item = Point> {
        let legal =
            self.offsets(from).into_iter().filter(move |&offset| self.is_legal(from, offset));
        legal.map(move |offset| self.after(from, offset))
    }

    fn is_legal(&self, from: Point, (x, y): (i32, i32)) -> bool {
        let to = self.after(from, (x, y));
        let is_open =
            |a, b| !self.closed_edges.contains(&(a, b)) && !self.closed_edges.contains(&(b, a));
        let is_usable = |between: Point| {
            is_open(from, between)
                && is_open(between, to)
                && (self.corners == Corners::Free || !self.is_wall(between))
        };
        let mut ways = [(x, 0), (0, y)].into_iter().map(|offset| self.after(from, offset));
        to != from
            && self.is_free(to)
            && match (x.abs(), y.abs()) {
                _ if self.piece.layout() != Layout::Square => is_open(from, to),
                (0, 1) | (1, 0) => is_open(from, to),
                (1, 1) if self.corners == Corners::NoCut => ways.all(is_usable),
                (1, 1) => ways.any(is_usable),
                _ => true,
            }
    }

    fn is_move(&self, from: Point, to: Point) -> bool {
        let leads_there = |&offset: &(i32, i32)| self.after(from, offset) == to;
        self.offsets(from).into_iter().filter(leads_there).any(|offset| self.is_legal(from, offset))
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
        let mut grid = Grid::new_wrapped(self.piece, Some(bounds), self.wrap).unwrap();
        grid.set_corners(self.corners);
        if !self.walls.is_empty() {
            let costs = self.squares().map(|at| if self.walls.contains(&at) { 0 } else { 3 });
            grid.set_terrain(None, &costs.collect::<Vec<_>>()).unwrap();
        }
        let flags = Edge::CLOSED | Edge::BOTH_WAYS;
        for &(from, to) in &self.closed_edges {
            grid.set_edges(&[Edge { from, to, toll: 0, flags }]).unwrap();
        }
        grid
    }

    pub fn mark(&self, search: &mut Search) {
        search.set_blockers(&self.blockers.iter().copied().collect::<Vec<_>>()).unwrap();
        let walls = self.marked_walls.iter().map(|&at| Mark { at, toll: 0, flags: Mark::WALL });
        search.set_marks(&walls.collect::<Vec<_>>()).unwrap();
    }

    /// The library's tours, checked to be right and all different.
    pub fn list(&self, clues: &[Clue], limit: u64, search: &mut Search) -> Vec<Vec<Point>> {
        self.mark(search);
        let mut paths = Vec::new();
        let count = match search.find_tours(&self.grid(), clues, self.options(), limit, &mut paths)
        {
            Err(error) if error.kind() == ErrorKind::NoTour => return Vec::new(),
            count => count.unwrap(),
        };
        let tours: Vec<_> = paths.chunks(count.length).map(<[Point]>::to_vec).collect();
        assert!(count.is_complete && count.found <= limit);
        assert!(tours.iter().all(|tour| self.is_tour(tour) && meets(tour, clues)), "{self:?}");
        assert_eq!(tours.len() as u64, count.found);
        assert_eq!(tours.iter().collect::<HashSet<_>>().len(), tours.len());
        tours
    }

    pub fn count(&self, clues: &[Clue], limit: u64, search: &mut Search) -> u64 {
        self.mark(search);
        match search.count_tours(&self.grid(), clues, self.options(), limit) {
            Ok(count) if count.is_complete => count.found,
            Err(error) if error.kind() == ErrorKind::NoTour => 0,
            other => panic!("{other:?} for {self:?}"),
        }
    }

    /// Every tour, by trying every path.
    pub fn all_tours(&self) -> Vec<Vec<Point>> {
        let free: Vec<_> = self.squares().filter(|&at| self.is_free(at)).collect();
        let moves: HashMap<_, HashSet<_>> =
            free.iter().map(|&at| (at, self.moves_from(at).collect())).collect();
        let (mut paths, mut tours): (Vec<_>, _) =
            (free.iter().map(|&at| vec![at]).collect(), vec![]);
        while let Some(path) = paths.pop() {
            let onward = moves[&path[path.len() - 1]].iter().filter(|to| !path.contains(to));
            paths.extend(onward.map(|&to| [&path[..], &[to]].concat()));
            if path.len() == free.len() && self.is_well_ended(&path) {
                tours.push(path);
            }
        }
        tours.sort_by_cached_key(|tour| tour.iter().map(|at| (at.x, at.y)).collect::<Vec<_>>());
        tours
    }

    /// The library's tour, checked, or `None` if it proves that there is none.
    pub fn solve(&self, search: &mut Search) -> Option<Vec<Point>> {
        self.mark(search);
        let mut path = Vec::new();
        if let Err(error) = search.tour_with(&self.grid(), &self.opening, self.options(), &mut path)
        {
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

pub fn meets(tour: &[Point], clues: &[Clue]) -> bool {
    let mut earliest = 0;
    clues.iter().all(|clue| match clue.visit {
        Clue::LAST => tour.last() == Some(&clue.at),
        Clue::IN_ORDER => {
            let later = tour[earliest..].iter().position(|&at| at == clue.at);
            later.inspect(|later| earliest += later).is_some()
        }
        visit => tour.get(visit as usize - 1) == Some(&clue.at),
    })
}
