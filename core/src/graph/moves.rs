//! Whole moves: a cell's successors and predecessors under every rule. Jumps are not among them.
//!
//! Most moves that a search tries lead nowhere new, and which do is too erratic to branch on. So
//! the moves that the visitor wants at their cost on the terrain are gathered as bits first, and
//! only those are checked against edges and marks.

use super::{Corners, Features, Mark, MoveGraph};
use crate::base::{Result, ones};
use crate::map::Cell;
use crate::piece::{COMPASS, DIAGONAL, Leap, MAX_LEAPS, MoveKind, Rule, opposite};

/// How a cell was reached, in seven bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Via(pub u8);

impl Via {
    pub const START: Self = Self(MAX_LEAPS as u8 + 8);
    pub const JUMP: Self = Self(MAX_LEAPS as u8 + 9);

    /// By the plain step in this direction. Lower numbers are indexes of the piece's moves.
    #[inline(always)]
    pub fn step(direction: usize) -> Self {
        Self((MAX_LEAPS + direction) as u8)
    }

    #[inline(always)]
    pub fn direction(self) -> Option<usize> {
        usize::from(self.0).checked_sub(MAX_LEAPS).filter(|&direction| direction < 8)
    }
}

/// A legal move, as seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    /// The other end.
    pub cell: Cell,
    pub index: usize,
    pub cost: u64,
    pub via: Via,
}

/// What a search does with the moves of one cell.
pub(crate) trait Visitor {
    /// Whether a move to or from this index could be of use, if it cost this much or more.
    fn wants(&self, index: usize, cost: u64) -> bool;

    /// Takes a move that it wants.
    fn visit(&mut self, arc: Arc) -> Result<()>;

    /// Whether to follow a ride beyond this arc. It is asked before the arc is offered. A ride that
    /// stops there and begins again pays `landing` more.
    fn rides_on(&mut self, arc: Arc, landing: u64) -> Result<bool>;
}

/// Any visitor as a `dyn` one, so that the rarer kinds of move are compiled once.
struct Unhurried<'a, V: ?Sized>(&'a mut V);

impl<V: Visitor + ?Sized> Visitor for Unhurried<'_, V> {
    fn wants(&self, index: usize, cost: u64) -> bool {
        self.0.wants(index, cost)
    }

    fn visit(&mut self, arc: Arc) -> Result<()> {
        self.0.visit(arc)
    }

    fn rides_on(&mut self, arc: Arc, landing: u64) -> Result<bool> {
        self.0.rides_on(arc, landing)
    }
}

/// The visitor that wants every move.
struct Each<'a>(&'a mut dyn FnMut(Cell, u64) -> Result<()>);

impl Visitor for Each<'_> {
    fn wants(&self, _: usize, _: u64) -> bool {
        true
    }

    fn visit(&mut self, arc: Arc) -> Result<()> {
        self.0(arc.cell, arc.cost)
    }

    fn rides_on(&mut self, _: Arc, _: u64) -> Result<bool> {
        Ok(true)
    }
}

impl MoveGraph<'_> {
    /// Tells of every move from a cell that is no wall. Several may land on one cell.
    pub fn successors(&self, from: Cell, mut each: impl FnMut(Cell, u64)) {
        let mut each = |to, cost| {
            each(to, cost);
            Ok(())
        };
        self.try_successors(from, &mut each).expect("it does not fail");
    }

    /// The same, until `each` fails.
    pub fn try_successors(
        &self,
        from: Cell,
        each: &mut dyn FnMut(Cell, u64) -> Result<()>,
    ) -> Result<()> {
        self.visit_moves(from, true, &mut Each(each))
    }

    /// Tells of every move to a cell that is no wall, as [`Self::visit_predecessors`] does.
    pub fn try_predecessors(
        &self,
        to: Cell,
        each: &mut dyn FnMut(Cell, u64) -> Result<()>,
    ) -> Result<()> {
        self.visit_moves(to, false, &mut Each(each))
    }

    /// Offers the moves from a cell or to it, in one copy of the code for all who are in no hurry.
    #[inline(never)]
    pub fn visit_moves(
        &self,
        cell: Cell,
        are_from_it: bool,
        visitor: &mut dyn Visitor,
    ) -> Result<()> {
        if are_from_it {
            self.visit_successors(cell, self.index(cell), visitor)
        } else {
            self.visit_predecessors(cell, self.index(cell), visitor)
        }
    }

    /// Offers the moves from a cell that is no wall. Whether a way may leave it is not asked here.
    #[inline(always)]
    pub fn visit_successors(
        &self,
        from: Cell,
        index: usize,
        visitor: &mut (impl Visitor + ?Sized),
    ) -> Result<()> {
        if !self.has_inner_steps(from) {
            return match self.has_inner_leaps(from) {
                true => self.visit_inner_leaps::<true>(from, index, visitor),
                false => self.visit_any_successors(from, &mut Unhurried(visitor)),
            };
        }
        let around = self.terrain_around(from);
        let cost =
            |direction: usize| self.piece.step_cost(direction) * u64::from(around[direction % 8]);
        let mut wanted = 0;
        for direction in (0..4).map(|nth| 2 * nth) {
            wanted |= self.is_step_wanted(index, direction, cost(direction), visitor);
        }
        if self.piece.directions() & DIAGONAL != 0 {
            for direction in (0..4).map(|nth| 2 * nth + 1) {
                wanted |= self.is_step_wanted(index, direction, cost(direction), visitor);
            }
        }
        for direction in ones(wanted & self.steps[index]) {
            let (step, cost) = (COMPASS[direction % 8], cost(direction));
            let (cell, to) = (from.after(step), self.shape.index_after(index, step));
            let mut arc = Arc { cell, index: to, cost, via: Via::step(direction) };
            if self.features.has_any(Features::MARKS | Features::EDGE_TOLLS) {
                let marking = self.marking(to);
                let Some(tolls) = self.known_crossing(from, index, direction) else { continue };
                arc.cost += tolls + u64::from(marking.toll);
                if marking.has(Mark::BLOCKED | Mark::WALL)
                    || (arc.cost != cost && !visitor.wants(to, arc.cost))
                {
                    continue;
                }
            }
            visitor.visit(arc)?;
        }
        Ok(())
    }

    /// Offers the moves to a cell that is no wall, from every cell that is none, for a piece that
    /// starts there. Whether they may land is not asked here, nor whether a way may pass their starts.
    #[inline(always)]
    pub fn visit_predecessors(
        &self,
        to: Cell,
        index: usize,
        visitor: &mut (impl Visitor + ?Sized),
    ) -> Result<()> {
        if !self.has_inner_steps(to) {
            return match self.has_inner_leaps(to) {
                true => self.visit_inner_leaps::<false>(to, index, visitor),
                false => self.visit_any_predecessors(to, &mut Unhurried(visitor)),
            };
        }
        let (terrain, toll) = (u64::from(self.costs[index]), u64::from(self.marking(index).toll));
        let cost = |direction: usize| self.piece.step_cost(opposite(direction)) * terrain + toll;
        let mut wanted = 0;
        for (direction, &step) in COMPASS.iter().enumerate() {
            wanted |= u8::from(visitor.wants(self.shape.index_after(index, step), cost(direction)))
                << direction;
        }
        for direction in ones(wanted & self.incoming_steps(to, index)) {
            let step = COMPASS[direction % 8];
            let (cell, from) = (to.after(step), self.shape.index_after(index, step));
            let mut arc = Arc {
                cell,
                index: from,
                cost: cost(direction),
                via: Via::step(opposite(direction)),
            };
            if self.features.has_any(Features::WALL_MARKS | Features::EDGE_TOLLS) {
                let Some(tolls) = self.known_crossing(cell, from, opposite(direction)) else {
                    continue;
                };
                arc.cost += tolls;
                if self.marking(from).has(Mark::WALL) || !visitor.wants(from, arc.cost) {
                    continue;
                }
            }
            visitor.visit(arc)?;
        }
        Ok(())
    }

    /// The direction's bit, if the visitor wants that neighbour.
    #[inline(always)]
    fn is_step_wanted(
        &self,
        index: usize,
        direction: usize,
        cost: u64,
        visitor: &(impl Visitor + ?Sized),
    ) -> u8 {
        u8::from(visitor.wants(self.shape.index_after(index, COMPASS[direction]), cost))
            << direction
    }

    /// Whether the kept steps are all of the cell's moves, and none comes near an edge of the board.
    #[inline(always)]
    fn has_inner_steps(&self, cell: Cell) -> bool {
        !self.steps.is_empty() & self.piece.only_steps() & self.shape.is_inside_by(cell, 1)
    }

    /// Whether all that bears on the cell's moves is where they land, and none leaves the board.
    #[inline(always)]
    fn has_inner_leaps(&self, cell: Cell) -> bool {
        use Features as F;
        let crosses_nothing = self.piece.directions() == 0
            || (!self.features.has_any(F::EDGES | F::HEXAGONS) && self.corners() == Corners::Free);
        crosses_nothing
            && !self.features.has_any(F::LAME_MOVES | F::RIDES | F::LARGE_UNIT)
            && self.shape.is_inside_by(cell, self.piece.reach())
    }

    #[inline(never)]
    fn visit_inner_leaps<const ARE_FROM_IT: bool>(
        &self,
        cell: Cell,
        index: usize,
        visitor: &mut (impl Visitor + ?Sized),
    ) -> Result<()> {
        let terrain = |index: usize| u64::from(self.costs.get(index).copied().unwrap_or(1));
        let (own, toll) =
            (terrain(index), if ARE_FROM_IT { 0 } else { self.marking(index).toll.into() });
        let leap = |rule: Rule| if ARE_FROM_IT { rule.leap } else { rule.leap.reversed() };
        let cost = |rule: Rule, other| {
            u64::from(rule.cost) * if ARE_FROM_IT { terrain(other) } else { own } + toll
        };
        let mut wanted = 0;
        for nth in (0..self.piece.leaps().len()).rev() {
            let (rule, other) =
                (self.piece.rule(nth), self.shape.index_after(index, leap(self.piece.rule(nth))));
            wanted = 2 * wanted
                + u64::from((terrain(other) != 0) & visitor.wants(other, cost(rule, other)));
        }
        for nth in ones(wanted) {
            let (rule, other) =
                (self.piece.rule(nth), self.shape.index_after(index, leap(self.piece.rule(nth))));
            let mut arc = Arc {
                cell: cell.after(leap(rule)),
                index: other,
                cost: cost(rule, other),
                via: Via(nth as u8),
            };
            if self.features.has_any(Features::MARKS) {
                let marking = self.marking(other);
                arc.cost += if ARE_FROM_IT { marking.toll.into() } else { 0 };
                let bars = if ARE_FROM_IT { Mark::BLOCKED | Mark::WALL } else { Mark::WALL };
                if marking.has(bars) || !visitor.wants(other, arc.cost) {
                    continue;
                }
            }
            visitor.visit(arc)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn visit_any_successors(&self, from: Cell, visitor: &mut dyn Visitor) -> Result<()> {
        let mut wanted = 0;
        for rule in self.piece.rules().rev() {
            let is_wanted = self.shape.after(from, rule.leap).is_some_and(|to| {
                let cost = u64::from(rule.cost) * u64::from(self.terrain(to));
                (cost != 0) & (visitor.wants(self.index(to), cost) | (rule.kind == MoveKind::Ride))
            });
            wanted = 2 * wanted + u64::from(is_wanted);
        }
        for nth in ones(wanted) {
            let (rule, via) = (self.piece.rule(nth), Via(nth as u8));
            if rule.kind == MoveKind::Ride {
                self.ride(from, rule, via, visitor)?;
            } else if let Some((cell, tolls)) = self.hop(from, rule) {
                offer(
                    visitor,
                    Arc {
                        cell,
                        index: self.index(cell),
                        cost: tolls + self.landing(rule, cell),
                        via,
                    },
                )?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn visit_any_predecessors(&self, to: Cell, visitor: &mut dyn Visitor) -> Result<()> {
        let (terrain, toll, mut wanted) = (u64::from(self.cost(to)), self.toll(to), 0);
        let landing = |rule: Rule| u64::from(rule.cost) * terrain + toll;
        for rule in self.piece.rules().rev() {
            let is_wanted = self.shape.after(to, rule.leap.reversed()).is_some_and(|from| {
                let is_wanted = visitor.wants(self.index(from), landing(rule));
                (self.terrain(from) != 0) & (is_wanted | (rule.kind == MoveKind::Ride))
            });
            wanted = 2 * wanted + u64::from(is_wanted);
        }
        for nth in ones(wanted) {
            let (rule, via) = (self.piece.rule(nth), Via(nth as u8));
            if rule.kind == MoveKind::Ride {
                self.ride_back(to, rule, via, visitor)?;
            } else if let Some((cell, tolls)) = self.hop_back(to, rule) {
                offer(
                    visitor,
                    Arc { cell, index: self.index(cell), cost: tolls + landing(rule), via },
                )?;
            }
        }
        Ok(())
    }

    fn ride(&self, from: Cell, rule: Rule, via: Via, visitor: &mut dyn Visitor) -> Result<()> {
        let (mut at, mut tolls) = (from, 0);
        while let Some((cell, toll)) = self.next_hop(at, rule, true).filter(|hop| hop.0 != from) {
            (at, tolls) = (cell, tolls + toll);
            let landing = self.landing(rule, cell);
            let arc = Arc { cell, index: self.index(cell), cost: tolls + landing, via };
            let goes_on = visitor.rides_on(arc, landing)? && self.may_leave(arc.index);
            offer(visitor, arc)?;
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    fn ride_back(&self, to: Cell, rule: Rule, via: Via, visitor: &mut dyn Visitor) -> Result<()> {
        let (mut at, mut cost) = (to, self.landing(rule, to));
        while let Some((cell, toll)) = self.next_hop(at, rule, false).filter(|hop| hop.0 != to) {
            (at, cost) = (cell, cost + toll);
            let arc = Arc { cell, index: self.index(cell), cost, via };
            let goes_on = visitor.rides_on(arc, self.landing(rule, cell))? && self.may_pass(cell);
            offer(visitor, arc)?;
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn next_hop(&self, at: Cell, rule: Rule, is_forward: bool) -> Option<(Cell, u64)> {
        if is_forward { self.hop(at, rule) } else { self.hop_back(at, rule) }
    }

    /// What a move pays where it ends.
    #[inline(always)]
    pub fn landing(&self, rule: Rule, cell: Cell) -> u64 {
        u64::from(rule.cost) * u64::from(self.cost(cell)) + self.toll(cell)
    }

    /// What the cheapest term would pay there.
    pub fn least_landing(&self, cell: Cell) -> u64 {
        self.piece.cost_range().0 * u64::from(self.cost(cell)) + self.toll(cell)
    }

    /// Where a leap, or one hop of a ride, lands, and the tolls of the edges that it crosses.
    #[inline(always)]
    pub fn hop(&self, from: Cell, rule: Rule) -> Option<(Cell, u64)> {
        let to = self.shape.after(from, rule.leap).filter(|&to| to != from && self.is_free(to))?;
        Some((to, self.passage(from, rule)?))
    }

    /// Where a legal leap or hop began, and the tolls of the edges that it crossed.
    #[inline(always)]
    pub fn undo(&self, to: Cell, rule: Rule) -> (Cell, u64) {
        let from = self.shape.after(to, rule.leap.reversed()).expect("it was legal");
        let has_tolls = self.features.has_any(Features::EDGE_TOLLS);
        (from, if has_tolls { self.passage(from, rule).expect("it was legal") } else { 0 })
    }

    /// [`Self::hop`] from the other end, which is not looked at.
    #[inline(always)]
    fn hop_back(&self, to: Cell, rule: Rule) -> Option<(Cell, u64)> {
        let from = self
            .shape
            .after(to, rule.leap.reversed())
            .filter(|&it| it != to && !self.is_wall(it))?;
        Some((from, self.passage(from, rule)?))
    }

    #[inline(always)]
    fn passage(&self, from: Cell, rule: Rule) -> Option<u64> {
        match rule.kind {
            MoveKind::Lame => self.is_clear_for_lame(from, rule.leap).then_some(0),
            _ => self.crossing(from, rule.leap),
        }
    }

    /// It goes straight along its longer axis until what is left is a diagonal.
    #[inline(never)]
    fn is_clear_for_lame(&self, from: Cell, leap: Leap) -> bool {
        (1..leap.length() as i8).all(|gone| {
            let left = leap.length() as i8 - gone;
            let along = |whole: i8| whole - whole.clamp(-left, left);
            let over = self.shape.after(from, Leap::new(along(leap.dx), along(leap.dy)));
            over.is_some_and(|cell| self.may_pass(cell))
        })
    }

    /// The move that a [`Via`] names.
    #[inline(always)]
    pub fn rule(&self, via: Via) -> Rule {
        match via.direction() {
            Some(it) => Rule {
                leap: COMPASS[it],
                kind: MoveKind::Leap,
                cost: self.piece.step_cost(it) as u16,
            },
            None => self.piece.rule(via.0.into()),
        }
    }

    /// Where the cheapest legal move with this offset lands, and its cost; rides aside.
    #[inline(always)]
    pub fn follow(&self, from: Cell, leap: Leap) -> Option<(Cell, u64)> {
        match leap.direction() {
            Some(direction) if self.has_inner_steps(from) => {
                self.follow_inner_step(from, direction)
            }
            _ => self.follow_any(from, leap),
        }
    }

    #[inline(always)]
    fn follow_inner_step(&self, from: Cell, direction: usize) -> Option<(Cell, u64)> {
        let (index, step) = (self.index(from), COMPASS[direction % 8]);
        let to = self.shape.index_after(index, step);
        let marking = self.marking(to);
        if self.steps[index] >> direction & 1 == 0 || marking.has(Mark::BLOCKED | Mark::WALL) {
            return None;
        }
        let tolls = self.known_crossing(from, index, direction)? + u64::from(marking.toll);
        Some((
            from.after(step),
            self.piece.step_cost(direction) * u64::from(self.costs[to]) + tolls,
        ))
    }

    #[inline(never)]
    fn follow_any(&self, from: Cell, leap: Leap) -> Option<(Cell, u64)> {
        let rules =
            self.piece.rules().filter(|rule| rule.leap == leap && rule.kind != MoveKind::Ride);
        let arcs = rules.filter_map(|rule| {
            self.hop(from, rule).map(|(to, tolls)| (to, tolls + self.landing(rule, to)))
        });
        arcs.min_by_key(|&(_, cost)| cost)
    }

    /// The direction and length of a move, in terms that are the same from every cell.
    #[inline]
    pub fn heading(&self, from: Cell, leap: Leap) -> (i32, i32) {
        self.piece.layout().heading(self.point(from), (leap.dx.into(), leap.dy.into()))
    }
}

#[inline(always)]
fn offer(visitor: &mut (impl Visitor + ?Sized), arc: Arc) -> Result<()> {
    if visitor.wants(arc.index, arc.cost) { visitor.visit(arc) } else { Ok(()) }
}
