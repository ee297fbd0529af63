//! One tick of a crowd, from the caller's units to their steps.

use super::checks::{check_rules, common_board, place_units};
use super::claim::Claim;
use super::collisions::squares_under;
use super::guide::Guide;
use super::lanes::Role;
use super::member::{Member, Stage};
use super::moves::direction_of;
use super::scene::Scene;
use super::steering::Steering;
use super::ways::Ways;
use super::{Crowd, CrowdError, PerGrid, Tick, Unit};
use crate::base::limits::MAX_UNITS;
use crate::base::{ErrorKind, Meter, Result, Sink};
use crate::graph::{MarkView, Marks, MoveGraph};
use crate::map::Cell;
use crate::mover::GridView;
use crate::piece::DIAGONAL;
use crate::search::{Step, StepFlags};

/// A unit tries all its moves, and at least so many of its jumps or its own place.
const SPARE_CANDIDATES: usize = 4;

impl Crowd {
    /// The effort to allow the next tick, given the caller's.
    pub(crate) fn effort(&self, effort: u64) -> u64 {
        self.ways.overtime.effort(effort)
    }

    /// `meter` is resumable, so that only the finding of ways can stop.
    pub(crate) fn step(
        &mut self,
        grids: &PerGrid<GridView>,
        marks: &mut Marks,
        units: &[Unit],
        next: &mut impl Sink<Step>,
        meter: &mut Meter,
    ) -> Result<Tick, CrowdError> {
        if units.len() > MAX_UNITS {
            ErrorKind::TooLarge.because(c"a crowd has at most 1000000 units")?;
        }
        let board = common_board(grids)?;
        lay_out(grids, marks, meter)?;
        let graphs = &marked_graphs(grids, marks)?;
        graphs.iter().try_for_each(check_rules)?;
        next.begin(units.len())?;
        if let Some(board) = board {
            let has_diagonals = graphs.iter().any(may_step_diagonally);
            self.reservations.prepare(board.shape, has_diagonals, units.len(), meter)?;
        }
        place_units(units, graphs, &mut self.reservations)?;
        self.roster.enrol(units, &mut self.ways.router.traffic, meter)?;
        if std::mem::replace(&mut self.board, board) != board {
            self.roster.forget_orders();
            self.ways = Ways::default();
        }
        if board.is_none() {
            return Ok(Tick::Complete);
        }
        self.roster.update(units, graphs, &mut self.ways.router.traffic);
        self.ways.note_changes(grids, (marks, graphs), &mut self.roster.members)?;
        let is_complete = self.ways.find(grids, &mut self.roster, meter)?;
        lay_out(grids, &mut self.ways.obstacles.marks, meter)?;
        match self.roster.members.iter().any(Member::is_large) {
            true => self.decide::<true>(grids, meter)?,
            false => self.decide::<false>(grids, meter)?,
        }
        self.take_steps(graphs, next)?;
        Ok(if is_complete { Tick::Complete } else { Tick::Partial })
    }

    /// Reserves a place for every unit that moves.
    fn decide<const LARGE: bool>(
        &mut self,
        grids: &PerGrid<GridView>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { roster, reservations, pibt, packing, queues, lanes, tick, .. } = self;
        let Ways { obstacles, groups, router, .. } = &mut self.ways;
        let graphs = &marked_graphs(grids, &obstacles.marks)?;
        let most_moves = graphs.iter().map(|graph| graph.piece().leaps().len()).max().unwrap_or(0);
        pibt.prepare(roster.members.len(), most_moves + SPARE_CANDIDATES)?;
        router.moves.prepare()?;
        queues.prepare(roster.members.len(), *tick)?;
        roster.ranking.update(&mut roster.members, (groups, graphs), *tick, meter)?;
        for (unit, _) in (0..).zip(&roster.members).filter(|(_, member)| member.is_fixed()) {
            reservations.reserve::<LARGE>(unit, reservations.place(unit));
        }
        let (members, traffic, moves) =
            (&mut roster.members[..], &router.traffic, &mut router.moves);
        packing.measure(Scene { graphs, members, groups }, reservations, moves)?;
        lanes.clear();
        if LARGE {
            lanes.draw(
                &roster.ranking.order,
                (Scene { graphs, members, groups }, reservations),
                meter,
            )?;
        }
        let mut steering = Steering {
            lanes,
            packing,
            queues,
            graphs,
            members,
            groups,
            traffic,
            moves,
            tick: *tick,
            leader: 0,
            outcome: Ok(()),
        };
        steering.decide_all::<LARGE>(&roster.ranking.order, reservations, pibt)?;
        for &unit in roster.ranking.order.iter().filter(|_| LARGE) {
            let has_lane = matches!(lanes.role(unit), Some(Role::Claimant));
            let scene = Scene { graphs, members, groups };
            members[unit as usize].claim =
                Claim::after_tick(unit, has_lane, (scene, reservations), *tick);
        }
        Ok(())
    }

    /// Writes the steps, and moves the members. `graphs` are under the search's marks, which give
    /// the true costs.
    fn take_steps(
        &mut self,
        graphs: &PerGrid<MoveGraph>,
        next: &mut impl Sink<Step>,
    ) -> Result<()> {
        let mut routes = 0;
        for unit in 0..self.roster.members.len() as u32 {
            let member = &self.roster.members[unit as usize];
            let (graph, place) = (&graphs[member.grid], self.reservations.place(unit));
            let to = self.reservations.destination(unit).filter(|&to| to != place);
            let to = to.map_or(member.cell, |to| graph.cell_at(to));
            let mut step = Step::new(graph.point(to), 0, None);
            if to != member.cell {
                let made = self.ways.router.moves.between(graph, member.cell, to)?;
                let made = made.expect("only legal moves are offered");
                step = Step::new(step.at, made.cost, made.network);
            }
            routes += usize::from(member.route.start().is_some());
            next.put(step.with(self.advance(unit, to, graph), true));
        }
        for group in self.ways.groups.in_use() {
            group.wheeling = std::mem::take(&mut group.next_wheeling);
        }
        self.ways.earn_credit(routes);
        self.tick += 1;
        Ok(())
    }

    /// Moves a member, or lets it wait, and returns what is true of it afterwards.
    fn advance(&mut self, unit: u32, to: Cell, graph: &MoveGraph) -> StepFlags {
        let is_guided = self.note_progress(unit, to, graph);
        let member = &mut self.roster.members[unit as usize];
        let is_cut_off = member.shortfall > 0 && is_guided;
        let is_on_goal = to == member.goal || (is_cut_off && member.ends_on(to, graph));
        // A unit that settles where it stands may yet start a chain in the next tick. Until then the
        // crowd must not seem to be at rest.
        let may_stir = member.stage == Stage::Marching && to == member.cell && !is_on_goal;
        member.step_to(to, is_on_goal, self.ways.groups.of(member).map(|group| &group.ground));
        self.roster.ranking.is_current &= member.priority.is_some() || !member.has_order();
        let mut flags = StepFlags::empty();
        flags.set(
            StepFlags::ARRIVED,
            matches!(member.stage, Stage::Settled | Stage::Strayed) && !may_stir,
        );
        flags.set(StepFlags::CUT_OFF, is_cut_off || member.is_on_wall);
        flags
    }

    /// Notes what a step does for a member's way. False if it has none.
    fn note_progress(&mut self, unit: u32, to: Cell, graph: &MoveGraph) -> bool {
        let (members, shape, place) = (&mut self.roster.members, graph.shape(), graph.index(to));
        let shifted =
            members[unit as usize].group.and_then(|_| self.reservations.occupant(place as u32));
        let shifted = shifted.filter(|&other| self.packing.has_chain(other));
        let shifted_group = shifted.and_then(|other| members[other as usize].group);
        let member = &mut members[unit as usize];
        let (group, before) = match Guide::of(member, &self.ways.groups, shape) {
            Guide::Costs(group, before) => (group, before),
            Guide::Route => {
                self.ways.router.follow(member, to, graph);
                return true;
            }
            Guide::None => return false,
        };
        let after = group.cost(to, place).unwrap_or(u64::MAX);
        member.note_progress(before, after);
        if after < before {
            member.heading.turn(shape.offset(member.cell, to));
            // It has pushed its way in among its mates, and the next to come may shift it at once.
            member.verdict.settles |= shifted_group == member.group && after <= group.rim();
        }
        if let Some((wish, group)) = member.verdict.wish.zip(member.group) {
            if to == member.cell {
                squares_under(shape, shape.index(wish) as u32, member.size)
                    .for_each(|square| self.queues.note(square));
            }
            if member.verdict.has_one_cheapest {
                self.ways.groups.all[group as usize].next_wheeling
                    [direction_of(shape.offset(member.cell, wish))] += 1;
            }
        }
        true
    }
}

fn may_step_diagonally(graph: &MoveGraph) -> bool {
    let is_wazir = graph.piece().only_steps() && graph.piece().directions() & DIAGONAL == 0;
    !is_wazir || graph.jumps().is_some()
}

fn mark_view(grid: GridView) -> Result<MarkView> {
    Ok(MarkView::new(grid.shape()?, grid.piece().size(), None))
}

fn lay_out(grids: &PerGrid<GridView>, marks: &mut Marks, meter: &mut Meter) -> Result<()> {
    grids.iter().try_for_each(|grid| grid.marked_graph(marks, meter).map(drop))
}

/// The marks must have been [laid out](lay_out).
fn marked_graphs<'a>(
    grids: &PerGrid<GridView<'a>>,
    marks: &'a Marks,
) -> Result<PerGrid<MoveGraph<'a>>> {
    let graph =
        |&grid: &GridView<'a>| Ok(grid.bare_graph()?.with_marks(marks.overlay(mark_view(grid)?)));
    PerGrid::try_from_iter(grids.iter().map(graph))
}
