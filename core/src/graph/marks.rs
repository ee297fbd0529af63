//! One search's marks and blockers, which know no board, and their overlay for the last board seen.

use super::{Features, Mark, Marking, Overlay};
use crate::base::limits::{MAX_SQUARES, MAX_TOLL};
use crate::base::{ErrorKind, Grow, Map, Meter, NoProgress, Point, Rect, Result, Set};
use crate::map::Shape;

/// Cleared marks, and changes that wait for a query, may outnumber the marks by this many.
const SLACK: usize = 64;

#[derive(Default)]
pub(crate) struct Marks {
    squares: Squares,
    overlay: Overlay,
    /// What the overlay shows, but for `changed`.
    shown: Option<View>,
    changed: Vec<Point>,
}

/// The board, and the unit on it, that marks are laid out for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct View {
    pub shape: Shape,
    pub size: (u32, u32),
    /// The place of a large unit whose squares count as the query's start.
    pub start: Option<Point>,
}

#[derive(Default)]
struct Squares {
    blockers: Set<Point>,
    /// A cleared mark stays here for a while.
    marks: Map<Point, Marking>,
    /// How many are not cleared.
    live: usize,
}

impl Marks {
    /// Replaces the blockers, or fails and keeps the old ones.
    pub fn set_blockers(&mut self, squares: &[Point]) -> Result<()> {
        if squares.len() as u64 > MAX_SQUARES {
            return ErrorKind::TooLarge.because(c"a search holds at most 268435456 blockers");
        }
        let blockers = &mut self.squares.blockers;
        blockers.reserve(squares.len())?;
        blockers.clear();
        self.shown = None;
        let mut progress = NoProgress;
        let unlimited = &mut Meter::new(0, &mut progress);
        squares.iter().try_for_each(|&square| blockers.entry(square, unlimited).copied())
    }

    /// Replaces the marks, or fails and keeps the old ones.
    pub fn set(&mut self, marks: &[Mark]) -> Result<()> {
        check(marks, 0)?;
        self.squares.marks.reserve(marks.len())?;
        self.squares.marks.clear();
        (self.squares.live, self.shown) = (0, None);
        self.squares.add(marks)
    }

    /// Replaces the marks of the named squares, or fails and keeps the old ones.
    pub fn update(&mut self, marks: &[Mark]) -> Result<()> {
        let squares = &mut self.squares;
        check(marks, squares.live)?;
        squares.marks.reserve(squares.marks.len() + marks.len())?;
        if self.shown.is_some() && self.changed.len() + marks.len() <= squares.len() + SLACK {
            self.changed.try_extend(marks.iter().map(|mark| mark.at))?;
        } else {
            self.shown = None;
        }
        squares.clear(marks)?;
        squares.add(marks)?;
        if squares.marks.len() > 2 * squares.live + SLACK {
            squares.marks.retain(|&marking| marking != Marking::NONE);
        }
        Ok(())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.squares.len() == 0
    }

    /// Whether any mark or blocker lies inside the rectangle.
    #[inline]
    pub fn touch(&self, area: &Rect) -> bool {
        !self.is_empty() && self.squares.iter().any(|(at, _)| area.contains(at))
    }

    /// The rules that the marks inside the rectangle bring, blockers aside.
    pub fn features_within(&self, area: &Rect) -> Features {
        let inside = self.squares.marks.iter().filter(|&(at, _)| area.contains(at));
        let all = inside.fold(Marking::NONE, |all, (_, marking)| all.covering(marking));
        Features::of_marks(all.kinds())
    }

    /// The marks as a unit on a board meets them. Bringing that up to date is free of charge, since
    /// a used search may not have to.
    pub fn overlay(
        &mut self,
        view: View,
        with_scan_lines: bool,
        meter: &mut Meter,
    ) -> Result<&Overlay> {
        // Until it is whole again it shows nothing, in case this is cut short.
        match self.shown.take().filter(|shown| View { start: view.start, ..*shown } == view) {
            Some(shown) => self.patch(shown, view, meter)?,
            None => self.lay_out(view, meter)?,
        }
        self.changed.clear();
        if with_scan_lines {
            self.overlay.draw_scan_lines(meter)?;
        }
        self.shown = Some(view);
        Ok(&self.overlay)
    }

    fn lay_out(&mut self, view: View, meter: &mut Meter) -> Result<()> {
        self.overlay.reset(view.shape, meter)?;
        for (at, marking) in self.squares.iter().filter(|&(at, _)| view.shape.bounds.contains(at)) {
            let marking = view.seen_from_start(at, marking);
            for place in view.shape.cells(view.places_over(view.shape.cell(at).window())) {
                meter.upkeep(1)?;
                let known = self.overlay.get(view.shape.index(place));
                self.overlay.set(place, known.covering(marking), meter)?;
            }
        }
        Ok(())
    }

    fn patch(&mut self, shown: View, view: View, meter: &mut Meter) -> Result<()> {
        let Self { squares, overlay, changed, .. } = self;
        let shape = view.shape;
        let mut redo = |window: Rect| {
            shape.cells(view.places_over(window)).try_for_each(|place| {
                meter.upkeep((view.size.0 * view.size.1).into())?;
                let covered =
                    shape.cells(view.squares_under(place.window())).map(|cell| shape.point(cell));
                let markings = covered.map(|at| view.seen_from_start(at, squares.get(at)));
                overlay.set(place, markings.fold(Marking::NONE, Marking::covering), meter)
            })
        };
        for &at in changed.iter().filter(|&&at| shape.bounds.contains(at)) {
            redo(shape.cell(at).window())?;
        }
        for start in
            [shown.start, view.start].into_iter().flatten().filter(|_| shown.start != view.start)
        {
            let under = view.squares_under(shape.cell(start).window());
            if shape.cells(under).any(|cell| squares.get(shape.point(cell)).flags != 0) {
                redo(under)?;
            }
        }
        Ok(())
    }
}

fn check(marks: &[Mark], kept: usize) -> Result<()> {
    if (marks.len() + kept) as u64 > MAX_SQUARES {
        return ErrorKind::TooLarge.because(c"a search holds at most 268435456 marks");
    }
    marks.iter().try_for_each(|mark| match mark {
        _ if mark.flags & !Mark::FLAGS != 0 => {
            ErrorKind::BadArgument.because(c"a mark's flag is unknown")
        }
        _ if mark.toll > MAX_TOLL => ErrorKind::TooLarge.because(c"a toll is at most 65535"),
        _ => Ok(()),
    })
}

impl Squares {
    #[inline]
    fn len(&self) -> usize {
        self.blockers.len() + self.live
    }

    /// A square that has both a blocker and a mark comes twice.
    fn iter(&self) -> impl Iterator<Item = (Point, Marking)> {
        let marks = self.marks.iter().filter(|&(_, marking)| marking != Marking::NONE);
        self.blockers.keys().map(|at| (at, Marking::BLOCKED)).chain(marks)
    }

    fn get(&self, at: Point) -> Marking {
        let marking = self.marks.get(at).copied().unwrap_or_default();
        if self.blockers.contains(at) { marking.covering(Marking::BLOCKED) } else { marking }
    }

    fn clear(&mut self, marks: &[Mark]) -> Result<()> {
        self.edit(marks, |_, _| Marking::NONE)
    }

    fn add(&mut self, marks: &[Mark]) -> Result<()> {
        self.edit(marks, |known, mark| Marking {
            flags: known.flags | mark.flags as u16,
            toll: known.toll.saturating_add(mark.toll as u16),
        })
    }

    /// There is room for the squares, so this does not fail.
    fn edit(&mut self, marks: &[Mark], change: impl Fn(Marking, &Mark) -> Marking) -> Result<()> {
        let mut progress = NoProgress;
        let unlimited = &mut Meter::new(0, &mut progress);
        for mark in marks {
            let marking = self.marks.entry(mark.at, unlimited)?;
            self.live -= usize::from(*marking != Marking::NONE);
            *marking = change(*marking, mark);
            self.live += usize::from(*marking != Marking::NONE);
        }
        Ok(())
    }
}

impl View {
    fn places_over(&self, squares: Rect) -> Rect {
        squares.grown((self.size.0 - 1, self.size.1 - 1), (0, 0))
    }

    fn squares_under(&self, places: Rect) -> Rect {
        places.grown((0, 0), (self.size.0 - 1, self.size.1 - 1))
    }

    fn seen_from_start(&self, at: Point, marking: Marking) -> Marking {
        let covers = |start: Point| {
            let under = self.squares_under(self.shape.cell(start).window());
            self.shape.blocks(under).any(|block| block.contains(self.shape.cell(at)))
        };
        if self.start.is_some_and(covers) { marking.lifted() } else { marking }
    }
}
