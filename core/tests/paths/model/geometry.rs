//! Where a leap leads on squares and hexagons, with or without seams.

use super::piece::HEXAGON_SIDES;
use super::{Model, Unit};
use leapgrid_core::{Layout, Point, Rect};
use std::collections::{BTreeMap, VecDeque};

/// Row by row.
pub fn squares_of(area: Rect) -> impl Iterator<Item = Point> {
    (area.min.y..=area.max.y)
        .flat_map(move |y| (area.min.x..=area.max.x).map(move |x| Point::new(x, y)))
}

/// A step along and across offset lines of hexagons, worked out in half cells.
fn step_on_lines(at: (i64, i64), step: (i64, i64), shifted_parity: i64) -> (i64, i64) {
    let shift = |line: i64| i64::from(line.rem_euclid(2) == shifted_parity);
    let (halves, line) = (2 * at.0 + shift(at.1) + 2 * step.0 + step.1, at.1 + step.1);
    ((halves - shift(line)) / 2, line)
}

fn onto_axis(place: i64, min: i32, max: i32, wraps: bool) -> Option<i32> {
    let (min, max) = (i64::from(min), i64::from(max));
    match place {
        _ if (min..=max).contains(&place) => Some(place as i32),
        _ if wraps => Some((min + (place - min).rem_euclid(max - min + 1)) as i32),
        _ => None,
    }
}

impl Model {
    /// Where a leap lands, unless that is off the board. On hexagons leaps are axial.
    pub fn shifted(&self, from: Point, (dx, dy): (i32, i32)) -> Option<Point> {
        let (at, leap) = ((from.x.into(), from.y.into()), (dx.into(), dy.into()));
        let swap = |(a, b)| (b, a);
        let (x, y) = match self.unit.layout {
            Layout::HexOddR => step_on_lines(at, leap, 1),
            Layout::HexEvenR => step_on_lines(at, leap, 0),
            Layout::HexOddQ => swap(step_on_lines(swap(at), swap(leap), 1)),
            Layout::HexEvenQ => swap(step_on_lines(swap(at), swap(leap), 0)),
            _ => (at.0 + leap.0, at.1 + leap.1),
        };
        let Rect { min, max } = self.bounds;
        let x = onto_axis(x, min.x, max.x, self.wrap.x)?;
        Some(Point::new(x, onto_axis(y, min.y, max.y, self.wrap.y)?))
    }

    /// The leaps that cross one edge.
    pub fn sides(&self) -> &'static [(i32, i32)] {
        &HEXAGON_SIDES[..if self.unit.layout == Layout::Square { 4 } else { 6 }]
    }

    pub fn neighbours(&self, at: Point) -> Vec<Point> {
        self.sides().iter().filter_map(|&side| self.shifted(at, side)).collect()
    }

    /// Whether the wrapped axes suit the unit.
    pub fn can_wrap(&self) -> bool {
        let (Unit { size, layout, .. }, bounds) = (&self.unit, self.bounds);
        let fits = |length: u64, unit: i32, must_be_even: bool| {
            length >= unit.max(3) as u64 && (length.is_multiple_of(2) || !must_be_even)
        };
        let has_columns = matches!(layout, Layout::HexOddQ | Layout::HexEvenQ);
        let has_rows = matches!(layout, Layout::HexOddR | Layout::HexEvenR);
        (!self.wrap.x || fits(bounds.width(), size.0, has_columns))
            && (!self.wrap.y || fits(bounds.height(), size.1, has_rows))
    }

    /// For every cell, a number that grows with its distance from `end` as the crow flies.
    pub fn as_the_crow_flies(&self, end: Point) -> BTreeMap<Point, u64> {
        if self.unit.layout != Layout::Square {
            return self.steps_from(end);
        }
        let squared = |a: i32, b: i32, length: u64, wraps: bool| {
            let gap = u64::from(a.abs_diff(b));
            if wraps { gap.min(length - gap) } else { gap }.pow(2)
        };
        let distance = |at: Point| {
            squared(at.x, end.x, self.bounds.width(), self.wrap.x)
                + squared(at.y, end.y, self.bounds.height(), self.wrap.y)
        };
        squares_of(self.bounds).map(|at| (at, distance(at))).collect()
    }

    fn steps_from(&self, first: Point) -> BTreeMap<Point, u64> {
        let (mut steps, mut queue) = (BTreeMap::new(), VecDeque::from([(first, 0)]));
        while let Some((at, count)) = queue.pop_front() {
            steps.entry(at).or_insert_with(|| {
                queue.extend(self.neighbours(at).into_iter().map(|next| (next, count + 1)));
                count
            });
        }
        steps
    }
}
