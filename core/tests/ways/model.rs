//! A naive model of a bounded grid, written from the contract and sharing no code with the solvers.

use leapgrid_core::{Access, Corners, Point, Rect, Step, Wormhole};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

#[derive(Clone, Debug)]
pub struct Model {
    pub moves: Vec<(i32, i32)>,
    pub bounds: Rect,
    /// Squares that are not listed cost 1.
    pub terrain: BTreeMap<Point, u8>,
    pub corners: Corners,
    pub wormholes: Vec<Wormhole>,
    pub fares: BTreeMap<u32, u32>,
    pub blockers: Vec<Point>,
}

/// The moves of a piece written as leaps, such as `0,1+2,3`.
pub fn moves_of(piece: &str) -> Vec<(i32, i32)> {
    let mut moves = Vec::new();
    for (a, b) in piece.split('+').map(|leap| leap.split_once(',').unwrap()) {
        let (a, b): (i32, i32) = (a.parse().unwrap(), b.parse().unwrap());
        moves.extend(
            [(a, b), (b, a)].iter().flat_map(|&(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]),
        );
    }
    moves.sort();
    moves.dedup();
    moves
}

pub fn squares_of(area: Rect) -> impl Iterator<Item = Point> {
    (area.min.y..=area.max.y)
        .flat_map(move |y| (area.min.x..=area.max.x).map(move |x| Point::new(x, y)))
}

impl Model {
    pub fn new(piece: &str, bounds: Rect) -> Self {
        Self {
            moves: moves_of(piece),
            bounds,
            terrain: BTreeMap::new(),
            corners: Corners::Free,
            wormholes: Vec::new(),
            fares: BTreeMap::new(),
            blockers: Vec::new(),
        }
    }

    pub fn cost(&self, at: Point) -> u64 {
        self.terrain.get(&at).map_or(1, |&cost| cost.into())
    }

    /// Every legal move from a square: where to, its cost, and the network of a jump.
    /// Blockers on `spared` squares do not count.
    pub fn successors(&self, from: Point, spared: &[Point]) -> Vec<(Point, u64, Option<u32>)> {
        let mut found = Vec::new();
        for &(dx, dy) in &self.moves {
            let (Some(x), Some(y)) = (from.x.checked_add(dx), from.y.checked_add(dy)) else {
                continue;
            };
            let beside = [Point::new(x, from.y), Point::new(from.x, y)];
            let walls = beside.iter().filter(|&&at| self.cost(at) == 0).count();
            let most_walls = match self.corners {
                Corners::NoSqueeze if dx * dy * dx * dy == 1 => 1,
                Corners::NoCut if dx * dy * dx * dy == 1 => 0,
                _ => 2,
            };
            if walls <= most_walls {
                found.push((Point::new(x, y), self.cost(Point::new(x, y)), None));
            }
        }
        for entry in
            self.wormholes.iter().filter(|hole| hole.at == from && hole.access != Access::ExitOnly)
        {
            let fare = self.fares.get(&entry.network).copied().unwrap_or(0).into();
            let exits = self
                .wormholes
                .iter()
                .filter(|exit| exit.network == entry.network && exit.access != Access::EntryOnly);
            found.extend(exits.map(|exit| (exit.at, fare, Some(exit.network))));
        }
        let is_blocked = |at: &Point| self.blockers.contains(at) && !spared.contains(at);
        found.retain(|(to, ..)| {
            *to != from && self.bounds.contains(*to) && self.cost(*to) != 0 && !is_blocked(to)
        });
        found
    }

    /// The cost from the cheapest start to every square that can be reached.
    pub fn costs_from(&self, starts: &[Point], may_jump: bool) -> BTreeMap<Point, u64> {
        self.flood(starts, |from| {
            let moves = self.successors(from, starts).into_iter();
            moves
                .filter(|(.., jump)| may_jump || jump.is_none())
                .map(|(to, cost, _)| (to, cost))
                .collect()
        })
    }

    /// The cost to the cheapest goal from every square that has a way.
    pub fn costs_to(&self, goals: &[Point]) -> BTreeMap<Point, u64> {
        let mut predecessors: BTreeMap<Point, Vec<(Point, u64)>> = BTreeMap::new();
        for from in squares_of(self.bounds).filter(|&at| self.cost(at) != 0) {
            for (to, cost, _) in self.successors(from, goals) {
                predecessors.entry(to).or_default().push((from, cost));
            }
        }
        self.flood(goals, |to| predecessors.get(&to).cloned().unwrap_or_default())
    }

    fn flood(
        &self,
        sources: &[Point],
        edges: impl Fn(Point) -> Vec<(Point, u64)>,
    ) -> BTreeMap<Point, u64> {
        let mut costs = BTreeMap::new();
        let sources = sources.iter().filter(|&&at| self.cost(at) != 0);
        let mut queue: BinaryHeap<_> = sources.map(|&at| Reverse((0, at))).collect();
        while let Some(Reverse((cost, at))) = queue.pop() {
            if let std::collections::btree_map::Entry::Vacant(place) = costs.entry(at) {
                place.insert(cost);
                queue
                    .extend(edges(at).into_iter().map(|(next, more)| Reverse((cost + more, next))));
            }
        }
        costs
    }

    /// Checks that each step is legal and rightly priced. Returns the last square and its cost.
    pub fn check_steps(&self, start: Point, steps: &[Step]) -> (Point, u64) {
        steps.iter().fold((start, 0), |(at, cost), step| {
            let taken = (step.at, step.cost - cost, step.jump());
            assert!(
                self.successors(at, &[start]).contains(&taken),
                "{step:?} from {at} is illegal"
            );
            (step.at, step.cost)
        })
    }
}
