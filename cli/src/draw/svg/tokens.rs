//! What stands on the squares of a picture, and its names.

use super::canvas::{Canvas, Standing, crowding};
use super::palette::Colour;
use super::pen::{Pen, Spot, Token, escaped, text_width};
use crate::draw::Role;
use crate::words::shortened;
use leapgrid_core::Point;
use std::collections::BTreeMap;
use std::io;

/// Past these, more tokens or names would only hide each other and swell the file.
const MOST_TOKENS: usize = 5_000;
const MOST_DOTS: usize = 30_000;
const MOST_NAMES: usize = 40;
const NAME_SIZE: f64 = 11.0;

pub fn draw(pen: &mut Pen, canvas: &Canvas) -> io::Result<()> {
    let is_end = |(_, token, _): &Standing| matches!(token, Token::Mark(Role::Start | Role::End));
    let others = canvas.standing().filter(|standing| !is_end(standing));
    match others.clone().count() {
        count @ ..=MOST_TOKENS => draw_each(pen, canvas, others, radius(canvas, count))?,
        count => draw_dots(pen, canvas, others.step_by(count.div_ceil(MOST_DOTS)))?,
    }
    draw_each(pen, canvas, canvas.standing().filter(is_end), radius(canvas, 1))?;
    draw_names(pen, canvas)
}

/// Shades the squares that a large piece covers at its start and its end.
pub fn draw_footprints(pen: &mut Pen, canvas: &Canvas) -> io::Result<()> {
    let (board, side) = (canvas.scene.board, canvas.cell);
    if board.grid.piece().size() == (1, 1) || canvas.frame.scale > 1 {
        return Ok(());
    }
    for mark in canvas.scene.marks.iter().filter(|mark| mark.role >= Role::End) {
        let covered = board.footprint(mark.at).filter(|&at| canvas.frame.area.contains(at));
        let corners = covered.map(|at| canvas.centre(at).shifted(-side / 2.0, -side / 2.0));
        let path: String =
            corners.map(|corner| format!("M{corner}h{side}v{side}h-{side}z")).collect();
        let colour = Token::Mark(mark.role).colour();
        pen.put(format_args!(r#"<path d="{path}" fill="{colour}" opacity=".3"/>"#))?;
    }
    Ok(())
}

fn radius(canvas: &Canvas, count: usize) -> f64 {
    let of_square = canvas.cell * if canvas.is_tour() { 0.32 } else { 0.42 };
    of_square.max(8.5 * crowding(count)).min(15.0)
}

/// A name is also its token's tooltip, for when there is no room to write it.
fn draw_each<'a>(
    pen: &mut Pen,
    canvas: &Canvas,
    mut tokens: impl Iterator<Item = Standing<'a>>,
    radius: f64,
) -> io::Result<()> {
    tokens.try_for_each(|(at, token, name)| {
        let Some(name) = name else { return pen.token(token, canvas.centre(at), radius) };
        pen.put(format_args!("<g><title>{}</title>", escaped(&shortened(name, 200))))?;
        pen.token(token, canvas.centre(at), radius)?;
        pen.put(format_args!("</g>"))
    })
}

/// A crowd, as one dot for each cell that has any of it.
fn draw_dots<'a>(
    pen: &mut Pen,
    canvas: &Canvas,
    tokens: impl Iterator<Item = Standing<'a>>,
) -> io::Result<()> {
    let mut dots = BTreeMap::<Colour, BTreeMap<(i64, i64), Point>>::new();
    for (at, token, _) in tokens {
        dots.entry(token.colour()).or_default().insert(canvas.frame.place(at), at);
    }
    dots.iter().try_for_each(|(&colour, cells)| {
        let path: String = cells.values().map(|&at| format!("M{}h0", canvas.centre(at))).collect();
        pen.stroke(&path, colour, (canvas.cell * 0.7).max(1.6))
    })
}

/// Each name goes above its square, or below at the top edge, but never over the answer's numbers.
fn draw_names(pen: &mut Pen, canvas: &Canvas) -> io::Result<()> {
    let mut named = canvas.standing().filter_map(|(at, _, name)| Some((canvas.centre(at), name?)));
    if canvas.number_size().is_some() || named.clone().count() > MOST_NAMES {
        return Ok(());
    }
    let rise = radius(canvas, 1) + NAME_SIZE;
    named.try_for_each(|(at, name)| {
        let name = shortened(name, 30);
        let half = text_width(&name, NAME_SIZE) / 2.0 + 6.0;
        let x = at.x.min(canvas.width() - half).max(half);
        let y = if at.y < rise + NAME_SIZE { at.y + rise } else { at.y - rise };
        pen.plate(Spot { x, y }, &name, NAME_SIZE)
    })
}
