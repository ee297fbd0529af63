//! Draws a scene in characters, lowest y first, as a map is written.

use super::frame::{Frame, choose_area};
use super::{Heat, Role, Scene};
use crate::input::WALL;
use leapgrid_core::Rect;
use std::collections::BTreeSet;
use std::io::{self, Write};

/// The most cells each way of a drawing, unless the user chose the view.
const USUAL_CELLS: u64 = 120;
const VIEW_CELLS: u64 = 4096;
/// The longest line of numbers, unless the user chose the view.
const NUMBERS_WIDTH: usize = 200;

/// What a cell shows. Where several meet, the later kind here wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Glyph {
    Open,
    Costly(u8),
    Wall,
    Wormhole,
    Blocker,
    Trail,
    JumpEnd,
    Value(u64),
    Mark(Role),
}

pub fn write_text(scene: &Scene, view: Option<Rect>, out: &mut dyn Write) -> io::Result<()> {
    let frame = match view {
        Some(view) => Frame::new(view, VIEW_CELLS),
        None => Frame::new(choose_area(scene), USUAL_CELLS),
    };
    let glyphs = glyphs(scene, &frame);
    let lettering = Lettering::choose(scene, &frame, &glyphs, view.is_some());
    let mut key = BTreeSet::new();
    for row in glyphs.chunks(frame.columns) {
        for (column, &glyph) in row.iter().enumerate() {
            let (letter, meaning) = lettering.letter(glyph);
            let width = lettering.digits.map_or(1, |digits| digits + usize::from(column > 0));
            match number(glyph).filter(|_| lettering.digits.is_some()) {
                Some(number) => write!(out, "{number:>width$}")?,
                None => {
                    write!(out, "{letter:>width$}")?;
                    key.extend(meaning);
                }
            }
        }
        writeln!(out)?;
    }
    write_key(scene, &frame, &lettering, key, out)
}

fn glyphs(scene: &Scene, frame: &Frame) -> Vec<Glyph> {
    // Digits for terrain would be taken for the answer's.
    let has_numbers =
        scene.heat.is_some() || scene.marks.iter().any(|mark| matches!(mark.role, Role::Target(_)));
    let ground = |(cost, heat): (u8, Option<u64>)| match (cost, heat) {
        (WALL, _) => Glyph::Wall,
        (_, Some(value)) => Glyph::Value(value),
        (1, None) => Glyph::Open,
        (cost, None) => Glyph::Costly(if has_numbers { u8::MAX } else { cost }),
    };
    let mut glyphs: Vec<_> =
        frame.terrain(scene).into_iter().zip(frame.heat(scene)).map(ground).collect();
    let mut put = |at, glyph: Glyph| {
        if let Some(cell) = frame.cell(at) {
            glyphs[cell] = glyph.max(glyphs[cell]);
        }
    };
    scene.board.wormholes.iter().for_each(|wormhole| put(wormhole.at, Glyph::Wormhole));
    scene.board.blockers.iter().for_each(|&at| put(at, Glyph::Blocker));
    for (from, link) in scene.links().zip(scene.links().skip(1)) {
        match link.jump {
            Some(_) => [from.to, link.to].into_iter().for_each(|at| put(at, Glyph::JumpEnd)),
            None => put(link.to, Glyph::Trail),
        }
    }
    scene.marks.iter().for_each(|mark| put(mark.at, Glyph::Mark(mark.role)));
    glyphs
}

fn number(glyph: Glyph) -> Option<u64> {
    match glyph {
        Glyph::Value(value) => Some(value),
        Glyph::Mark(Role::Target(place)) => place.map(u64::from),
        _ => None,
    }
}

struct Lettering {
    /// The width of a number, if there are numbers and they are written out.
    digits: Option<usize>,
    /// Otherwise each of the digits 0 to 9 stands for this many values.
    band: u64,
    /// Whether the cells have values of a range or a field.
    has_values: bool,
}

impl Lettering {
    fn choose(scene: &Scene, frame: &Frame, glyphs: &[Glyph], is_any_width: bool) -> Self {
        let digits =
            glyphs.iter().filter_map(|&glyph| number(glyph)).max().map(|n| n.to_string().len());
        let fits = |digits: &usize| is_any_width || (digits + 1) * frame.columns <= NUMBERS_WIDTH;
        Self {
            digits: digits.filter(|digits| frame.scale == 1 && fits(digits)),
            band: scene.heat.as_ref().map_or(0, Heat::most) / 10 + 1,
            has_values: scene.heat.is_some(),
        }
    }

    /// A glyph as one character, with its entry in the key.
    fn letter(&self, glyph: Glyph) -> (char, Option<&'static str>) {
        let digit = |value: u64| char::from(b'0' + value as u8);
        match glyph {
            Glyph::Open => ('.', None),
            Glyph::Costly(cost @ ..=9) => (digit(cost.into()), Some("2-9 cost")),
            Glyph::Costly(_) => ('+', Some("+ costly")),
            Glyph::Wall => ('#', Some("# wall")),
            Glyph::Wormhole => ('O', Some("O wormhole")),
            Glyph::Blocker => ('X', Some("X blocker")),
            Glyph::Trail => ('*', Some("* move")),
            Glyph::JumpEnd => ('@', Some("@ jump")),
            Glyph::Value(value) => (digit(value / self.band), None),
            Glyph::Mark(Role::Target(_)) => ('T', Some("T target")),
            Glyph::Mark(Role::Goal) => ('G', Some("G goal")),
            Glyph::Mark(Role::End) => ('E', Some("E end")),
            Glyph::Mark(Role::Start) => ('S', Some("S start")),
        }
    }
}

fn write_key(
    scene: &Scene,
    frame: &Frame,
    lettering: &Lettering,
    key: BTreeSet<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Rect { min, max } = frame.area;
    let key: Vec<&str> = key.into_iter().collect();
    let extent = if scene.board.grid.bounds() == Some(frame.area) { "Board" } else { "View" };
    writeln!(out, "\n{}", format!("{extent} {min} to {max}.  {}", key.join("  ")).trim_end())?;
    if lettering.has_values && lettering.digits.is_none() && lettering.band > 1 {
        let band = lettering.band;
        writeln!(out, "Each digit is the cost divided by {band}, rounded down.")?;
    }
    if frame.scale > 1 {
        let scale = frame.scale;
        writeln!(out, "Each character is {scale}x{scale} squares; --view or --svg shows more.")?;
    }
    writeln!(out)
}
