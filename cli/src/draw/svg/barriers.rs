//! The lines between the cells of a picture: thin walls, one-way edges, tolls and seams.

use super::canvas::Canvas;
use super::palette::{self, Colour};
use super::pen::{Pen, Spot};
use crate::draw::sides::Barrier;
use std::io;

pub fn draw(pen: &mut Pen, canvas: &Canvas) -> io::Result<()> {
    let width = (canvas.cell * 0.1).clamp(1.0, 4.0);
    for sides in canvas.sides.chunk_by(|one, next| one.barrier == next.barrier) {
        let shapes = sides.iter().map(|side| {
            let (near, far) = (canvas.centre(side.at), canvas.centre_beyond(side.at, side.offset));
            shape(side.barrier, near, far, canvas.side())
        });
        pen.strokes(shapes, colour(sides[0].barrier), width)?;
    }
    Ok(())
}

/// For the key: the side between two small cells, with this middle.
pub fn draw_sample(pen: &mut Pen, barrier: Barrier, middle: Spot) -> io::Result<()> {
    let path = shape(barrier, middle.shifted(-9.0, 0.0), middle.shifted(9.0, 0.0), 14.0);
    pen.stroke(&path, colour(barrier), 2.5)
}

fn colour(barrier: Barrier) -> Colour {
    match barrier {
        Barrier::Seam => palette::SEAM,
        Barrier::Toll => palette::TOLL,
        Barrier::WayIn | Barrier::WayOut => palette::ONE_WAY,
        Barrier::Wall => palette::WALL,
    }
}

/// The side between two centres. A one-way side has a peak that points the way that is open.
fn shape(barrier: Barrier, near: Spot, far: Spot, length: f64) -> String {
    let scale = length / near.distance(far);
    let (x, y) = ((far.x - near.x) * scale, (far.y - near.y) * scale);
    let middle = near.towards(far, 0.5);
    let spot = |along: f64, out: f64| middle.shifted(x * out - y * along, y * out + x * along);
    let line = |from: f64, to: f64| format!("M{}L{}", spot(from, 0.0), spot(to, 0.0));
    let peaked = |out: f64| {
        format!("{}L{}L{}L{}", line(-0.5, -0.2), spot(0.0, out), spot(0.2, 0.0), spot(0.5, 0.0))
    };
    match barrier {
        Barrier::Seam => line(-0.25, 0.25),
        Barrier::Toll | Barrier::Wall => line(-0.5, 0.5),
        Barrier::WayIn => peaked(-0.25),
        Barrier::WayOut => peaked(0.25),
    }
}
