//! The searches for a best order of moves: routes, plans and tours.

use super::{LeapGrid, call};
use crate::answers::{Answer, MOST_ITEMS, record};
use crate::arguments::{CellNumbers, Cells, Flags, Optional, entries, to_limit, to_u64};
use crate::constants::{CLUE_IN_ORDER, CLUE_LAST, PLAN_RESUME, TOUR_CLOSED, TOUR_SHUFFLED};
use crate::failure::{Failure, Result, Status, require};
use crate::frame::Frame;
use crate::session::Session;
use godot::prelude::*;
use leapgrid_core::{Clue, PlanOptions, Point, TourCount, TourOptions, TourShape};

fn tour_options(flags: i64) -> Result<TourOptions> {
    let flags = Flags::new(flags, TOUR_CLOSED | TOUR_SHUFFLED)?;
    let shape = if flags.has(TOUR_CLOSED) { TourShape::Closed } else { TourShape::Open };
    Ok(TourOptions::from(shape).shuffled(flags.has(TOUR_SHUFFLED)))
}

fn clues_of(frame: Frame, clues: &CellNumbers) -> Result<Vec<Clue>> {
    let clue = |(cell, visit)| {
        let visit = match visit {
            CLUE_LAST => Clue::LAST,
            CLUE_IN_ORDER => Clue::IN_ORDER,
            0..=0x7fff_ffff => visit as u32,
            _ => return Err(Failure::invalid("a clue is a visit's number or a CLUE_ value")),
        };
        Ok(Clue { at: frame.square(cell)?, visit })
    };
    entries(&clues.0)?.into_iter().map(clue).collect()
}

fn note_count(session: &mut Session, count: TourCount) -> TourCount {
    if !count.is_complete {
        session.end_with(Status::Unproved, "the search stopped before it had found every tour");
    }
    count
}

fn overlap([one, other]: [usize; 2], cell: Vector2i) -> Failure {
    Failure::invalid(format!("units {one} and {other} overlap at {cell}"))
}

/// A plan's places come tick by tick.
fn paths_by_unit(frame: Frame, places: &[Point], unit_count: usize) -> Array<AnyArray> {
    let path = |unit| frame.cells(places.iter().copied().skip(unit).step_by(unit_count));
    (0..unit_count).map(|unit| path(unit).upcast_any_array()).collect()
}

/// The answer of a search that has a cost and a bound on it, and one thing more.
fn bounded(
    session: &mut Session,
    found: (&str, Variant),
    [cost, bound]: [u64; 2],
) -> VarDictionary {
    if cost != bound {
        session.end_with(Status::Unproved, "the answer is not proved to be the cheapest");
    }
    let [cost, bound] = [cost, bound].map(|number| (number as i64).to_variant());
    record([found, ("cost", cost), ("lower_bound", bound)])
}

#[godot_api(secondary)]
impl LeapGrid {
    #[func(gd_self)]
    fn find_route(
        this: Gd<Self>,
        from: Vector2i,
        targets: Cells,
        #[opt(default = Optional::default())] end: Optional,
    ) -> VarDictionary {
        call(this, "find_route", |handle| {
            let (frame, mut order) = (handle.frame(), Vec::new());
            let (start, targets) = (frame.square(from)?, frame.squares(&targets.read()?)?);
            let end = end.read()?.map(|end| frame.square(end)).transpose()?;
            handle.query(|session, grid| {
                let route = session.search.route(grid, start, end, &targets, &mut order)?;
                let order: PackedInt32Array = order.iter().map(|&index| index as i32).collect();
                Ok(bounded(session, ("order", order.to_variant()), [route.cost, route.lower_bound]))
            })
        })
    }

    #[func(gd_self)]
    fn find_plan(
        this: Gd<Self>,
        starts: Cells,
        ends: Cells,
        #[opt(default = 0)] flags: i64,
    ) -> VarDictionary {
        call(this, "find_plan", |handle| {
            let (frame, mut places) = (handle.frame(), Answer::default());
            let (starts, ends) = (frame.squares(&starts.read()?)?, frame.squares(&ends.read()?)?);
            let options = PlanOptions { resume: Flags::new(flags, PLAN_RESUME)?.has(PLAN_RESUME) };
            handle.query(|session, grid| {
                let search = &mut session.search;
                let plan = search.plan(grid, &starts, &ends, options, &mut places);
                let plan = plan.map_err(|error| match search.overlapping_units() {
                    Some(pair) => overlap(pair, frame.cell(starts[pair[0]])),
                    None => error.into(),
                })?;
                let paths = paths_by_unit(frame, &places, starts.len());
                Ok(bounded(session, ("paths", paths.to_variant()), [plan.cost, plan.lower_bound]))
            })
        })
    }

    #[func(gd_self)]
    fn find_tour(
        this: Gd<Self>,
        #[opt(default = Cells::default())] opening: Cells,
        #[opt(default = 0)] flags: i64,
    ) -> Array<Vector2i> {
        call(this, "find_tour", |handle| {
            let (opening, options) =
                (handle.frame().squares(&opening.read()?)?, tour_options(flags)?);
            let mut tour = Answer::default();
            handle.query(|session, grid| {
                Ok(session.search.tour_with(grid, &opening, options, &mut tour)?)
            })?;
            Ok(handle.frame().cells(tour.iter().copied()))
        })
    }

    #[func(gd_self)]
    fn find_tours(
        this: Gd<Self>,
        #[opt(default = CellNumbers::default())] clues: CellNumbers,
        #[opt(default = 1)] limit: i64,
        #[opt(default = 0)] flags: i64,
    ) -> Array<AnyArray> {
        call(this, "find_tours", |handle| {
            let (frame, limit) = (handle.frame(), to_u64("limit", limit)?);
            let fits = limit <= (MOST_ITEMS / frame.region()?.area()?) as u64;
            require(fits, "limit times the grid's area is over 16,777,216")?;
            let (clues, options) = (clues_of(frame, &clues)?, tour_options(flags)?);
            let mut squares = Answer::default();
            let count = handle.query(|session, grid| {
                let count =
                    session.search.find_tours(grid, &clues, options, limit, &mut squares)?;
                Ok(note_count(session, count))
            })?;
            let tours = squares.chunks(count.length.max(1));
            Ok(tours.map(|tour| frame.cells(tour.iter().copied()).upcast_any_array()).collect())
        })
    }

    #[func(gd_self)]
    fn count_tours(
        this: Gd<Self>,
        #[opt(default = CellNumbers::default())] clues: CellNumbers,
        #[opt(default = -1)] limit: i64,
        #[opt(default = 0)] flags: i64,
    ) -> i64 {
        call(this, "count_tours", |handle| {
            let (clues, options) = (clues_of(handle.frame(), &clues)?, tour_options(flags)?);
            handle.query(|session, grid| {
                let count =
                    session.search.count_tours(grid, &clues, options, to_limit("limit", limit)?);
                match count.map_err(Failure::from) {
                    Ok(count) => Ok(note_count(session, count).found as i64),
                    Err(failure) if failure.status == Status::Error => Err(failure),
                    Err(none_found) => {
                        session.end_in(&none_found);
                        Ok(0)
                    }
                }
            })
        })
    }
}
