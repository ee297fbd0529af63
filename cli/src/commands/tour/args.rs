//! The arguments of `leapgrid tour`. The comments are the text of `--help` and the man page.

use crate::args::{BoardArgs, LimitArgs, OutputArgs};
use clap::Args;
use leapgrid_core::Point;

/// Visit every square of a board exactly once
///
/// Prints the board as a table of visit numbers, or says why there is no tour. By default the
/// piece 0,3+2,2 tours a 10x10 board from a random start.
#[derive(Args)]
#[command(after_help = "Example: leapgrid tour --piece knight --size 8x8 --closed")]
pub struct Tour {
    /// Start here instead of on a random square
    #[arg(long, value_name = "POINT")]
    pub start: Option<Point>,
    /// Finish a half-played tour that begins with these squares
    #[arg(long, value_name = "POINT", num_args = 1.., conflicts_with = "start")]
    pub opening: Vec<Point>,
    /// End one leap from the start
    #[arg(long)]
    pub closed: bool,
    /// Repeat a run, or get another tour. Random by default if the start is, else 0
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Show the empty board, then each move with its candidates' ranks, and any repair
    #[arg(long)]
    pub debug: bool,
    /// Ask for the size and for debug mode, unless options give them
    #[arg(long)]
    pub interactive: bool,
    #[command(flatten)]
    pub board: BoardArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}
