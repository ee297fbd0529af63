//! Sees to it that every unit has a way: its group's costs, or a route of its own.
//!
//! This is the only part of a tick that spends effort, and it can stop after any search.

use super::PerGrid;
use super::group::Group;
use super::groups::Groups;
use super::guide::Guide;
use super::member::Member;
use super::obstacles::{Changes, Obstacles};
use super::overtime::Overtime;
use super::roster::Roster;
use super::router::Router;
use super::scout::{is_reversible, is_solid_within};
use crate::base::{ErrorKind, Grow, Meter, Result};
use crate::graph::{Marks, MoveGraph};
use crate::map::Shape;
use crate::mover::{GridView, Version};

/// The effort for making routes better that each tick adds: for each route, and for the crowd.
const CREDIT_PER_ROUTE: i64 = 40;
const CREDIT_PER_TICK: i64 = 49152;
/// Credit is saved up for no more than so many ticks.
const TICKS_OF_CREDIT: i64 = 4;
/// A member that turns out to be cut off changes its group, and may leave a mate without one. Each
/// takes another round.
const MOST_ROUNDS: usize = 8;

#[derive(Default)]
pub(super) struct Ways {
    pub obstacles: Obstacles,
    pub groups: Groups,
    pub router: Router,
    pub overtime: Overtime,
    /// Each grid's, as of the last tick.
    versions: Vec<Option<Version>>,
    /// The members with which finding ways and improving routes carry on.
    next_to_guide: usize,
    next_to_improve: usize,
    credit: i64,
}

impl Ways {
    /// Marks whatever the edits, the marks and the held units have outdated since the last tick.
    /// `graphs` are under the search's marks.
    pub fn note_changes(
        &mut self,
        grids: &PerGrid<GridView>,
        (marks, graphs): (&Marks, &PerGrid<MoveGraph>),
        members: &mut [Member],
    ) -> Result<()> {
        self.versions.try_resize(grids.iter().count(), None)?;
        self.obstacles.update(marks, members, graphs)?;
        for ((index, &grid), version) in (0..).zip(grids.iter()).zip(&mut self.versions) {
            let graph = &graphs[index];
            let changes =
                self.obstacles.changes(grid, graph.shape(), version.replace(grid.version()));
            if !changes.is_empty() {
                self.overtime.note_change();
                let groups = self.groups.all.iter_mut().filter(|group| group.key.grid == index);
                groups.for_each(|group| group.note(&changes));
                let members = members.iter_mut().filter(|member| member.grid == index);
                members.for_each(|member| outdate(member, graph, &changes));
            }
        }
        Ok(())
    }

    /// Whether it had the effort for all that it had to do. Even if not, the groups are in order.
    pub fn find(
        &mut self,
        grids: &PerGrid<GridView>,
        roster: &mut Roster,
        meter: &mut Meter,
    ) -> Result<bool> {
        let has_ways = is_finished(self.find_all(grids, roster, meter))?;
        // A better route may end elsewhere, and so break up a group that guides others.
        let is_complete = has_ways
            && is_finished(self.improve_routes(grids, roster, meter))?
            && (roster.is_grouped || is_finished(self.find_all(grids, roster, meter))?);
        self.regroup(grids, roster, meter)?;
        let shape = &grids[0].shape()?;
        let is_unguided = |member: &&Member| {
            member.needs_way() && matches!(Guide::of(member, &self.groups, shape), Guide::None)
        };
        let unguided = if has_ways { 0 } else { roster.members.iter().filter(is_unguided).count() };
        self.overtime.note_tick(has_ways, unguided);
        Ok(is_complete)
    }

    fn find_all(
        &mut self,
        grids: &PerGrid<GridView>,
        roster: &mut Roster,
        meter: &mut Meter,
    ) -> Result<()> {
        for round in 0..MOST_ROUNDS {
            self.regroup(grids, roster, meter)?;
            for group in self.groups.in_use().filter(|group| !group.is_up_to_date()) {
                let Router { scout, moves, .. } = &mut self.router;
                group.update(
                    grids[group.key.grid],
                    &mut self.obstacles.marks,
                    (scout, moves),
                    meter,
                )?;
                stop_if_spent(meter)?;
            }
            self.guide_all(grids, roster, round == 0, meter)?;
            if roster.is_grouped {
                break;
            }
        }
        stop_if_spent(meter)
    }

    fn regroup(
        &mut self,
        grids: &PerGrid<GridView>,
        roster: &mut Roster,
        meter: &mut Meter,
    ) -> Result<()> {
        if !roster.is_grouped {
            self.groups.sort(&mut roster.members, grids[0].shape()?.area(), meter)?;
            roster.is_grouped = true;
        }
        Ok(())
    }

    fn guide_all(
        &mut self,
        grids: &PerGrid<GridView>,
        roster: &mut Roster,
        may_guess: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let shape = &grids[0].shape()?;
        for index in rotation(std::mem::take(&mut self.next_to_guide), roster.members.len()) {
            let member = &mut roster.members[index];
            if member.needs_way() && !self.is_guided(member, shape) {
                self.next_to_guide = index;
                let grid = grids[member.grid];
                regrouping(member, &mut roster.is_grouped, |it| {
                    self.guide(it, grid, may_guess, meter)
                })?;
                stop_if_spent(meter)?;
            }
        }
        self.next_to_guide = 0;
        Ok(())
    }

    /// Whether the member has a way that needs no work. One that its group guides needs no route.
    fn is_guided(&mut self, member: &mut Member, shape: &Shape) -> bool {
        let cost = |group: &Group| group.cost(member.cell, shape.index(member.cell));
        if member.doubts_shortfall {
            return false;
        }
        if self.groups.of(member).and_then(cost).is_none() {
            return member.route.start() == Some(member.cell) && !member.route.is_suspect;
        }
        if member.route.start().is_some() {
            self.router.traffic.forget(&mut member.route);
            (member.least_left, member.end) = (None, member.end.filter(|_| member.is_guest()));
        }
        true
    }

    fn guide(
        &mut self,
        member: &mut Member,
        grid: GridView,
        may_guess: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let graph = &grid.marked_graph(&mut self.obstacles.marks, meter)?;
        self.router.check(member, graph, meter)?;
        if member.doubts_shortfall && is_solid_within(graph, member.goal, member.shortfall) {
            member.doubts_shortfall = false;
        }
        if !member.doubts_shortfall && self.router.rejoin(member, graph, meter)? {
            return Ok(());
        }
        let (shape, is_alike) =
            (*graph.shape(), is_reversible(graph) && graph.is_free(member.cell));
        if self.is_guided(member, &shape) {
            return Ok(());
        }
        let group = member.group.map(|index| &mut self.groups.all[index as usize]);
        let group = group.filter(|group| {
            may_guess && is_alike && !member.is_guest() && group.is_large(shape.area())
        });
        // When a whole army is cut off, one path shows how far. Its new field checks the guess.
        if let Some(shortfall) = group.as_ref().and_then(|group| group.likely_shortfall) {
            member.set_shortfall(shortfall);
            return Ok(());
        }
        self.router.plan(member, grid, &mut self.obstacles.marks, meter)?;
        if let Some(group) = group.filter(|group| group.key.shortfall != member.shortfall) {
            group.likely_shortfall = Some(member.shortfall);
        }
        Ok(())
    }

    /// Takes the routes in turn, for as long as the credit lasts.
    fn improve_routes(
        &mut self,
        grids: &PerGrid<GridView>,
        roster: &mut Roster,
        meter: &mut Meter,
    ) -> Result<()> {
        for index in rotation(self.next_to_improve, roster.members.len()) {
            let member = &mut roster.members[index];
            if !member.route.needs_review() || !member.needs_way() {
                continue;
            }
            self.next_to_improve = index;
            if self.credit < 0 {
                break;
            }
            let (grid, marks, before) =
                (grids[member.grid], &mut self.obstacles.marks, meter.spent());
            regrouping(member, &mut roster.is_grouped, |it| {
                self.router.improve(it, grid, marks, meter)
            })?;
            self.credit -= (meter.spent() - before) as i64;
            stop_if_spent(meter)?;
        }
        Ok(())
    }

    /// Ends a tick in which so many units followed routes.
    pub fn earn_credit(&mut self, routes: usize) {
        let earned = CREDIT_PER_TICK + CREDIT_PER_ROUTE * routes as i64;
        self.credit = (self.credit + earned).min(TICKS_OF_CREDIT * earned);
    }
}

fn outdate(member: &mut Member, graph: &MoveGraph, changes: &Changes) {
    let route = &mut member.route;
    route.is_stale = route.start().is_some();
    route.is_suspect |= route.bounds().is_some_and(|bounds| changes.touch(bounds));
    member.least_left = None;
    // A group checks its own ends, which settles the matter for members that all reach the same places.
    let is_checked_by_group =
        member.end.is_none() && is_reversible(graph) && graph.is_free(member.cell);
    member.doubts_shortfall |= member.shortfall > 0 && !is_checked_by_group;
}

/// Does some work on a member's way, and notes if that calls for another group.
fn regrouping(
    member: &mut Member,
    is_grouped: &mut bool,
    work: impl FnOnce(&mut Member) -> Result<()>,
) -> Result<()> {
    let key = |member: &Member| (member.shortfall, member.end.filter(|_| member.shortfall > 0));
    let (before, result) = (key(member), work(member));
    *is_grouped &= key(member) == before;
    result
}

/// Running out of effort is no failure.
fn is_finished(work: Result<()>) -> Result<bool> {
    match work {
        Err(error) if error.kind() == ErrorKind::GaveUp => Ok(false),
        result => result.map(|()| true),
    }
}

/// All indexes, beginning with one.
fn rotation(first: usize, count: usize) -> impl Iterator<Item = usize> {
    (first..count).chain(0..first.min(count))
}

/// A tick's first pause always passes, so that it gets further. After a search, it has.
fn stop_if_spent(meter: &mut Meter) -> Result<()> {
    meter.pause().and_then(|()| meter.pause())
}
