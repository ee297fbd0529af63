//! `tour --debug`: the solver's steps in words.

use leapgrid_core::{Point, TourCandidate, TourEvent, TourMethod};
use std::fmt;
use std::io::{self, BufWriter, Write};

pub struct Narrator {
    out: BufWriter<Box<dyn Write>>,
    /// The first failure to write, after which nothing more is tried.
    written: io::Result<()>,
    /// The squares visited when the solver takes over.
    opening: usize,
    visited: usize,
}

impl Narrator {
    /// Uses standard error if standard output is taken by JSON or a picture.
    pub fn new(has_stdout: bool, opening: usize) -> Self {
        let stream: Box<dyn Write> =
            if has_stdout { Box::new(io::stdout()) } else { Box::new(io::stderr()) };
        Self { out: BufWriter::new(stream), written: Ok(()), opening: opening.max(1), visited: 0 }
    }

    pub fn begin(&mut self, empty_table: &[u8]) {
        self.say(format_args!("{}", String::from_utf8_lossy(empty_table)));
    }

    pub fn start_anywhere(&mut self, wish: Point) {
        self.say(format_args!("No tour was found from {wish}, so any start will do."));
    }

    pub fn tell(&mut self, event: TourEvent) {
        match event {
            TourEvent::Method(method) => {
                self.say(format_args!("Method: {}.", describe(method)));
                // A slow method may follow, with nothing to say for a while.
                self.flush();
            }
            TourEvent::Start(at) => {
                self.visited = self.opening;
                self.say(format_args!("Square {}: {at}", { self.visited }));
            }
            TourEvent::Move { to, candidates, .. } => {
                self.visited += 1;
                self.say(format_args!(
                    "Square {}: {to}; candidates {}",
                    { self.visited },
                    Ranks(candidates)
                ));
            }
            TourEvent::Repair { stuck, pivot, end, .. } => self.say(format_args!(
                "Repair: stuck on {stuck}; reversed the path after {pivot}, so it ends on {end}"
            )),
            _ => {}
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.say(format_args!(""));
        self.flush();
        self.written
    }

    fn say(&mut self, line: fmt::Arguments) {
        if self.written.is_ok() {
            self.written = writeln!(self.out, "{line}");
        }
    }

    fn flush(&mut self) {
        if self.written.is_ok() {
            self.written = self.out.flush();
        }
    }
}

fn describe(method: TourMethod) -> &'static str {
    match method {
        TourMethod::Warnsdorff => {
            "Warnsdorff's rule, which takes the candidate of lowest rank (fewest onward moves)"
        }
        TourMethod::CoverAndMerge => "cover the board with a path and cycles, then merge them",
        TourMethod::Exhaustive => "exhaustive search",
        TourMethod::Stitching => "tour a few tiles and join copies of them",
        _ => "another",
    }
}

struct Ranks<'a>(&'a [TourCandidate]);

impl fmt::Display for Ranks<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, TourCandidate { at, rank, .. })| {
            write!(formatter, "{}{at} rank {rank}", if index == 0 { "" } else { ", " })
        })
    }
}
