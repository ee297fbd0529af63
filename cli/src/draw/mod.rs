//! Drawing a board with an answer on it, in characters or as SVG.
//!
//! A command fills a [`Scene`]. A [`frame::Frame`] picks the part of the board to show and how many
//! squares share a cell, so a drawing's size never depends on the board's.

mod frame;
mod svg;
mod text;

pub use frame::{enclosing, overlap};
pub use svg::write_svg;
pub use text::write_text;

use crate::board::{Board, squares};
use leapgrid_core::limits::FIELD_NO_WAY;
use leapgrid_core::{Clue, Point, Rect, Step};

pub struct Scene<'a> {
    pub board: &'a Board,
    pub caption: String,
    pub marks: Vec<Mark<'a>>,
    /// The way that the piece takes, from its start.
    pub trail: Vec<Link>,
    /// The rest of that way, which may be too long to copy.
    steps: &'a [Step],
    pub heat: Option<Heat<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            caption: String::new(),
            marks: Vec::new(),
            trail: Vec::new(),
            steps: &[],
            heat: None,
        }
    }

    pub fn starting(board: &'a Board, start: Point) -> Self {
        let mut scene = Self::new(board);
        scene.mark(start, Role::Start);
        scene
    }

    pub fn between(board: &'a Board, start: Point, end: Point) -> Self {
        let mut scene = Self::starting(board, start);
        scene.mark(end, Role::End);
        scene
    }

    pub fn mark(&mut self, at: Point, role: Role) {
        self.marks.push(Mark { at, role, name: None });
    }

    pub fn follow(&mut self, start: Point, steps: &'a [Step]) {
        (self.trail, self.steps) = (vec![Link::straight(start)], steps);
    }

    fn links(&self) -> impl Iterator<Item = Link> + Clone {
        self.trail.iter().copied().chain(self.steps.iter().map(Link::from))
    }

    /// Every square that the question or the answer is about.
    fn for_each_square(&self, visit: &mut impl FnMut(Point)) {
        self.marks.iter().for_each(|mark| visit(mark.at));
        self.links().for_each(|link| visit(link.to));
        self.heat.iter().for_each(|heat| heat.for_each(|at, _| visit(at)));
    }
}

pub struct Mark<'a> {
    pub at: Point,
    pub role: Role,
    pub name: Option<&'a str>,
}

/// Where marks meet, the later kind here is the one that shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// With its place in the order, from 1, once that is known.
    Target(Option<u32>),
    Goal,
    End,
    Start,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub to: Point,
    /// The network, if the piece jumps there.
    pub jump: Option<u32>,
}

impl Link {
    pub fn straight(to: Point) -> Self {
        Self { to, jump: None }
    }
}

impl From<&Step> for Link {
    fn from(step: &Step) -> Self {
        Self { to: step.at, jump: step.jump() }
    }
}

/// A number for each of many squares.
#[derive(Clone, Copy)]
pub enum Heat<'a> {
    Range(&'a [Step]),
    /// Costs row by row.
    Field(Rect, &'a [u32]),
    /// The squares in order, numbered from 1.
    Tour(&'a [Point]),
    /// The numbers that a puzzle gives.
    Clues(&'a [Clue]),
}

impl Heat<'_> {
    fn for_each(&self, mut visit: impl FnMut(Point, u64)) {
        match *self {
            Self::Range(steps) => steps.iter().for_each(|step| visit(step.at, step.cost)),
            Self::Field(bounds, costs) => squares(bounds)
                .zip(costs)
                .filter(|&(_, &cost)| cost != FIELD_NO_WAY)
                .for_each(|(at, &cost)| visit(at, cost.into())),
            Self::Tour(path) => path.iter().zip(1..).for_each(|(&at, number)| visit(at, number)),
            Self::Clues(clues) => clues.iter().for_each(|clue| visit(clue.at, clue.visit.into())),
        }
    }

    fn most(&self) -> u64 {
        let mut most = 0;
        self.for_each(|_, value| most = most.max(value));
        most
    }
}
