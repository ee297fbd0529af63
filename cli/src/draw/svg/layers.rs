//! The board of a picture, from the ground up.

use super::palette::{self, Colour};
use super::pen::{Pen, Px, Spot, Token, text_width};
use crate::draw::frame::Frame;
use crate::draw::{Heat, Link, Role, Scene};
use crate::input::WALL;
use crate::words::shortened;
use leapgrid_core::Point;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

/// A board is about this many pixels along its longer side, if its cells can be.
const USUAL_PIXELS: usize = 640;
const LARGEST_CELL: usize = 44;
/// Cells smaller than this show no chequers and no dots on the trail.
const ROOMY_CELL: f64 = 9.0;
/// Past these, more lines, tokens or names would only hide each other and swell the file.
const MOST_LINKS: usize = 100_000;
const MOST_TOKENS: usize = 5_000;
const MOST_NAMES: usize = 40;
const NAME_SIZE: f64 = 11.0;

/// Draws with (0, 0) at the board's top left corner.
pub struct Layers<'a> {
    pub scene: &'a Scene<'a>,
    pub frame: Frame,
    pub terrain: Vec<u8>,
    pub heat: Vec<Option<u64>>,
    /// A cell's side in pixels, which is whole so that edges stay sharp.
    pub cell: f64,
}

impl<'a> Layers<'a> {
    pub fn new(scene: &'a Scene, frame: Frame) -> Self {
        let cell = USUAL_PIXELS.div_ceil(frame.columns.max(frame.rows)).min(LARGEST_CELL) as f64;
        Self { scene, terrain: frame.terrain(scene), heat: frame.heat(scene), frame, cell }
    }

    pub fn width(&self) -> f64 {
        self.frame.columns as f64 * self.cell
    }

    pub fn height(&self) -> f64 {
        self.frame.rows as f64 * self.cell
    }

    pub fn centre(&self, at: Point) -> Spot {
        let (column, row) = self.frame.place(at);
        Spot { x: (column as f64 + 0.5) * self.cell, y: (row as f64 + 0.5) * self.cell }
    }

    fn is_roomy(&self) -> bool {
        self.frame.scale == 1 && self.cell >= ROOMY_CELL
    }

    pub fn draw(&self, pen: &mut Pen) -> io::Result<()> {
        self.ground(pen)?;
        let (width, height) = (self.width(), self.height());
        pen.put(format_args!(
            r#"<clipPath id="board"><path d="M0 0H{width}V{height}H0z"/></clipPath>"#
        ))?;
        pen.group(format_args!(r#"clip-path="url(#board)""#), |pen| self.trail(pen))?;
        self.numbers(pen)?;
        self.tokens(pen)?;
        self.names(pen)
    }

    /// One path for each colour, of runs along the rows.
    fn ground(&self, pen: &mut Pen) -> io::Result<()> {
        let most = self.scene.heat.as_ref().map_or(0, Heat::most);
        let colour = |(&cost, &heat): (&u8, &Option<u64>)| match (cost, heat) {
            (WALL, _) => Some(palette::WALL),
            (_, Some(value)) => Some(palette::heat(value, most)),
            (1, None) => None,
            (cost, None) => Some(palette::mud(cost)),
        };
        let colours: Vec<_> = self.terrain.iter().zip(&self.heat).map(colour).collect();
        let mut paths = BTreeMap::<Colour, Vec<String>>::new();
        for (y, row) in colours.chunks(self.frame.columns).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(PartialEq::eq) {
                let length = run.len();
                if let Some(colour) = run[0] {
                    paths
                        .entry(colour)
                        .or_default()
                        .push(format!("M{x} {y}h{length}v1h-{length}z"));
                }
                x += length;
            }
        }
        let cells =
            format_args!(r#"transform="scale({})" shape-rendering="crispEdges""#, self.cell);
        pen.group(cells, |pen| {
            self.bare_ground(pen)?;
            // XML readers refuse very long attributes.
            paths.iter().try_for_each(|(colour, runs)| {
                let mut parts = runs.chunks(10_000).map(<[String]>::concat);
                parts.try_for_each(|d| pen.put(format_args!(r#"<path fill="{colour}" d="{d}"/>"#)))
            })
        })
    }

    fn bare_ground(&self, pen: &mut Pen) -> io::Result<()> {
        let Frame { columns, rows, area, .. } = self.frame;
        pen.block(Spot { x: 0.0, y: 0.0 }, columns as f64, rows as f64, palette::GROUND)?;
        if !self.is_roomy() {
            return Ok(());
        }
        // One dashed line a row.
        let inset = |row: usize| (row as i32 ^ area.min.x ^ area.min.y ^ 1) & 1;
        let lines: String =
            (0..rows).map(|row| format!("M{} {row}.5H{columns}", inset(row))).collect();
        let colour = palette::CHEQUER;
        pen.put(format_args!(
            r#"<path d="{lines}" stroke="{colour}" stroke-dasharray="1" stroke-linecap="butt"/>"#
        ))
    }

    fn trail(&self, pen: &mut Pen) -> io::Result<()> {
        let is_tour = matches!(self.scene.heat, Some(Heat::Tour(_)));
        let (colour, width) = match is_tour {
            true => (palette::INK, (self.cell * 0.04).max(0.5)),
            false => (
                palette::TRAIL,
                (self.cell * 0.12).clamp(2.0, 3.5) * crowding(self.scene.marks.len()),
            ),
        };
        let links = self.visible_links();
        let mut walk = String::new();
        let mut jumps = Vec::new();
        for (index, link) in links.iter().enumerate() {
            let to = self.centre(link.to);
            if let (Some(network), Some(before)) = (link.jump, index.checked_sub(1)) {
                jumps.push((self.arc(self.centre(links[before].to), to), network));
            }
            let is_line = index > 0 && link.jump.is_none();
            walk += &format!("{}{to}", if is_line { 'L' } else { 'M' });
        }
        if !walk.is_empty() {
            let opacity = format_args!(r#"opacity="{}""#, if is_tour { 0.55 } else { 1.0 });
            pen.group(opacity, |pen| pen.stroke(&walk, colour, width))?;
        }
        for (arc, network) in jumps.iter().take(MOST_TOKENS) {
            pen.dotted(arc, palette::network(*network), width)?;
        }
        if self.is_roomy() && !is_tour {
            for link in links.iter().filter(|link| self.frame.area.contains(link.to)) {
                pen.disc(self.centre(link.to), width * 1.15, colour, colour, 0.0)?;
            }
        }
        Ok(())
    }

    /// The trail without steps inside one cell, and thinned if it is still too long.
    fn visible_links(&self) -> Vec<Link> {
        let mut links = self.scene.trail.clone();
        links.dedup_by_key(|link| self.frame.place(link.to));
        let (stride, last) = (links.len().div_ceil(MOST_LINKS).max(1), links.last().copied());
        links.into_iter().step_by(stride).chain(last.filter(|_| stride > 1)).collect()
    }

    /// A curve that bows towards the middle of the board, so that it stays in the picture.
    fn arc(&self, from: Spot, to: Spot) -> String {
        let middle = Spot { x: (from.x + to.x) / 2.0, y: (from.y + to.y) / 2.0 };
        let (x, y) = ((to.y - from.y) * 0.25, (from.x - to.x) * 0.25);
        let inward = x * (self.width() / 2.0 - middle.x) + y * (self.height() / 2.0 - middle.y);
        let bend = if inward >= 0.0 { middle.shifted(x, y) } else { middle.shifted(-x, -y) };
        format!("M{from}Q{bend} {to}")
    }

    fn numbers(&self, pen: &mut Pen) -> io::Result<()> {
        let Some(most) = self.heat.iter().flatten().max() else { return Ok(()) };
        let is_tour = matches!(self.scene.heat, Some(Heat::Tour(_)));
        let room = self.cell * if is_tour { 0.8 } else { 1.0 };
        let size = room * (1.3 / most.to_string().len() as f64).min(0.45);
        if self.frame.scale > 1 || size < 8.0 {
            return Ok(());
        }
        let (size, ink) = (Px(size), palette::INK);
        pen.group(format_args!(r#"font-size="{size}" text-anchor="middle" fill="{ink}""#), |pen| {
            for (at, value) in crate::board::squares(self.frame.area).zip(&self.heat) {
                let Some(value) = value else { continue };
                if is_tour {
                    pen.disc(self.centre(at), self.cell * 0.32, palette::PAPER, ink, 0.0)?;
                }
                pen.text(self.centre(at), &value.to_string())?;
            }
            Ok(())
        })
    }

    fn radius(&self, crowding: f64) -> f64 {
        (self.cell * 0.42).max(8.5 * crowding).min(15.0)
    }

    /// The wormholes, blockers and marks in view, in the order of drawing, with their names.
    pub fn standing(&self) -> impl Iterator<Item = (Point, Token, Option<&str>)> + Clone {
        let board = self.scene.board;
        let wormholes = board.wormholes.iter().map(|wormhole| {
            (
                wormhole.at,
                Token::Wormhole(wormhole.network, wormhole.access),
                wormhole.name.as_deref(),
            )
        });
        let blockers = board.blockers.iter().map(|&at| (at, Token::Blocker, None));
        let marks = |are_ends: bool| {
            let marks = self.scene.marks.iter().rev();
            let marks = marks.filter(move |mark| (mark.role >= Role::End) == are_ends);
            marks.map(|mark| (mark.at, Token::Mark(mark.role), mark.name))
        };
        let all = wormholes.chain(blockers).chain(marks(false)).chain(marks(true));
        all.filter(|(at, ..)| self.frame.area.contains(*at))
    }

    fn tokens(&self, pen: &mut Pen) -> io::Result<()> {
        let count = self.standing().count();
        let crowding = crowding(count);
        let mut dots = BTreeMap::<Colour, BTreeSet<(i64, i64)>>::new();
        for (at, token, _) in self.standing() {
            match token {
                Token::Mark(Role::Start | Role::End) => {
                    self.dots(pen, std::mem::take(&mut dots))
                        .and_then(|()| pen.token(token, self.centre(at), self.radius(1.0)))?
                }
                _ if count <= MOST_TOKENS => {
                    pen.token(token, self.centre(at), self.radius(crowding))?
                }
                _ => _ = dots.entry(token.colour()).or_default().insert(self.frame.place(at)),
            }
        }
        self.dots(pen, dots)
    }

    /// A crowd of tokens, as one dot for each cell that has any.
    fn dots(&self, pen: &mut Pen, dots: BTreeMap<Colour, BTreeSet<(i64, i64)>>) -> io::Result<()> {
        let cells = format_args!(r#"transform="scale({}) translate(.5 .5)""#, self.cell);
        for (colour, places) in dots {
            let path: String = places.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
            pen.group(cells, |pen| pen.stroke(&path, colour, 0.9))?;
        }
        Ok(())
    }

    /// Each name goes above its square, or below at the top edge.
    fn names(&self, pen: &mut Pen) -> io::Result<()> {
        let named = self.standing().filter_map(|(at, _, name)| Some((self.centre(at), name?)));
        if named.clone().count() > MOST_NAMES {
            return Ok(());
        }
        let rise = self.radius(1.0) + NAME_SIZE;
        for (at, name) in named {
            let name = shortened(name, 30);
            let half = text_width(&name, NAME_SIZE) / 2.0 + 6.0;
            let x = at.x.min(self.width() - half).max(half);
            let y = if at.y < rise + NAME_SIZE { at.y + rise } else { at.y - rise };
            pen.plate(Spot { x, y }, &name, NAME_SIZE)?;
        }
        Ok(())
    }
}

/// 1 for a few things, and less as they multiply, so that they leave each other room.
fn crowding(count: usize) -> f64 {
    (60.0 / count.max(1) as f64).sqrt().clamp(0.2, 1.0)
}
