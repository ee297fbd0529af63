//! The key below a picture, which explains only what the picture shows.

use super::barriers;
use super::canvas::Canvas;
use super::palette::{self, Colour};
use super::pen::{Pen, Spot, Token, text_width};
use crate::draw::sides::Barrier;
use crate::draw::{Heat, Obstacle, Role};
use crate::input::WALL;
use leapgrid_core::Access;
use std::collections::BTreeMap;
use std::io;

pub const TEXT_SIZE: f64 = 12.0;
const LINE_HEIGHT: f64 = 22.0;
const SAMPLE: f64 = 16.0;
const RAMP_BLOCKS: u64 = 24;
const RAMP_BLOCK: f64 = 3.0;

enum Sample {
    Ground(Colour),
    Token(Token),
    Barrier(Barrier),
    Jump(u32),
    Ramp,
}

impl Sample {
    fn width(&self) -> f64 {
        match self {
            Self::Ramp => RAMP_BLOCKS as f64 * RAMP_BLOCK,
            _ => SAMPLE,
        }
    }

    /// `left` is the middle of its left edge.
    fn draw(&self, pen: &mut Pen, left: Spot) -> io::Result<()> {
        match *self {
            Self::Ground(colour) => pen.block(left.shifted(2.0, -7.0), 14.0, 14.0, colour),
            Self::Token(token) => pen.token(token, left.shifted(SAMPLE / 2.0, 0.0), SAMPLE / 2.0),
            Self::Barrier(barrier) => {
                barriers::draw_sample(pen, barrier, left.shifted(SAMPLE / 2.0, 0.0))
            }
            Self::Jump(network) => {
                pen.dotted(&format!("M{left}h{SAMPLE}"), palette::network(network), 2.5)
            }
            Self::Ramp => (0..RAMP_BLOCKS).try_for_each(|block| {
                let corner = left.shifted(block as f64 * RAMP_BLOCK, -6.0);
                let rest = (RAMP_BLOCKS - block) as f64 * RAMP_BLOCK;
                pen.block(corner, rest, 12.0, palette::heat(block, RAMP_BLOCKS - 1))
            }),
        }
    }
}

pub struct Key {
    entries: Vec<(Spot, Sample, String)>,
    pub height: f64,
}

impl Key {
    /// Lays the entries out in lines of at most `width` pixels.
    pub fn new(canvas: &Canvas, width: f64) -> Self {
        let mut next = Spot { x: 0.0, y: LINE_HEIGHT / 2.0 };
        let mut entries = Vec::new();
        for (sample, label) in contents(canvas) {
            let length = sample.width() + 6.0 + text_width(&label, TEXT_SIZE);
            if next.x > 0.0 && next.x + length > width {
                next = Spot { x: 0.0, y: next.y + LINE_HEIGHT };
            }
            entries.push((next, sample, label));
            next.x += (length + 14.0).round();
        }
        Self { entries, height: next.y + LINE_HEIGHT / 2.0 }
    }

    pub fn draw(&self, pen: &mut Pen, corner: Spot) -> io::Result<()> {
        self.entries.iter().try_for_each(|(at, sample, label)| {
            let left = corner.shifted(at.x, at.y);
            sample.draw(pen, left)?;
            pen.text(left.shifted(sample.width() + 6.0, 0.0), label)
        })
    }
}

fn contents(canvas: &Canvas) -> Vec<(Sample, String)> {
    let mut tokens = BTreeMap::new();
    for (_, token, _) in canvas.standing() {
        let (rank, label, token) = match token {
            Token::Mark(Role::Start) => (0, "start", token),
            Token::Mark(Role::End) => (1, "end", token),
            Token::Mark(Role::Goal) => (2, "goal", token),
            Token::Mark(Role::Target(_)) => (3, "target", Token::Mark(Role::Target(None))),
            Token::Obstacle(Obstacle::Blocker) => (4, "blocker", token),
            Token::Wormhole(_, Access::EntryOnly) => (6, "entry", token),
            Token::Wormhole(_, Access::ExitOnly) => (7, "exit", token),
            Token::Wormhole(..) => (5, "wormhole", token),
            Token::Obstacle(Obstacle::PassOnly) => (8, "pass only", token),
            Token::Obstacle(Obstacle::EndOnly) => (9, "end only", token),
            Token::Obstacle(Obstacle::Toll) => (10, "toll", token),
            Token::Obstacle(Obstacle::Wall) => (11, "marked wall", token),
        };
        tokens.entry(rank).or_insert_with(|| (Sample::Token(token), label.to_owned()));
    }
    let mut contents: Vec<_> = tokens.into_values().collect();
    let jump = canvas.scene.links().find_map(|link| link.jump);
    contents.extend(jump.map(|network| (Sample::Jump(network), "jump".to_owned())));
    contents.extend(barriers(canvas));
    if canvas.water.iter().zip(&canvas.heat).any(|(&is_water, heat)| is_water && heat.is_none()) {
        contents.push((Sample::Ground(palette::WATER), "water".to_owned()));
    }
    if canvas.terrain.iter().zip(&canvas.water).any(|(&cost, &is_water)| cost == WALL && !is_water)
    {
        contents.push((Sample::Ground(palette::WALL), "wall".to_owned()));
    }
    contents.extend(costly_ground(canvas));
    contents.extend(canvas.scene.heat.map(|heat| match heat {
        Heat::Tour(path) => (Sample::Ramp, format!("visit 1 to {}", path.len())),
        Heat::Clues(_) => (Sample::Ramp, format!("clues up to {}", canvas.most)),
        _ => (Sample::Ramp, format!("cost 0 to {}", canvas.most)),
    }));
    contents
}

fn barriers(canvas: &Canvas) -> Vec<(Sample, String)> {
    let mut kinds: Vec<_> = canvas
        .sides
        .iter()
        .map(|side| match side.barrier {
            Barrier::Seam => (Barrier::Seam, "seam"),
            Barrier::Toll => (Barrier::Toll, "toll to cross"),
            Barrier::WayIn | Barrier::WayOut => (Barrier::WayOut, "one way"),
            Barrier::Wall => (Barrier::Wall, "thin wall"),
        })
        .collect();
    kinds.dedup();
    kinds.into_iter().rev().map(|(kind, label)| (Sample::Barrier(kind), label.to_owned())).collect()
}

/// The cheapest and the dearest that the answer's own colours leave in sight.
fn costly_ground(canvas: &Canvas) -> Vec<(Sample, String)> {
    let bare = canvas.terrain.iter().zip(&canvas.heat).filter(|(_, heat)| heat.is_none());
    let costs = bare.map(|(&cost, _)| cost).filter(|&cost| cost > 1);
    let mut ends: Vec<u8> = costs.clone().min().into_iter().chain(costs.max()).collect();
    ends.dedup();
    ends.iter().map(|&cost| (Sample::Ground(palette::mud(cost)), format!("costs {cost}"))).collect()
}
