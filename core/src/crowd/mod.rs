//! Many units that move at once and never collide.
//!
//! A [tick](tick) has four parts:
//! 1. [`checks`] refuses bad input, and [`roster`] matches the units with what the crowd remembers.
//! 2. [`ways`] gives each unit a guide: the costs of its [`group`], or a [`route`] of its own.
//! 3. [`pibt`] gives each a place, in the order of [`ranking`] and among the moves that [`steering`]
//!    offers. Those in a claimant's [lane](lanes) go first. Safety rests on [`collisions`] alone,
//!    however stale the guides are.
//! 4. The members move, and note their progress.

mod checks;
mod claim;
pub(crate) mod collisions;
mod detour;
mod ground;
mod group;
mod groups;
mod guide;
mod heading;
mod lanes;
mod member;
mod moves;
mod obstacles;
mod overtime;
mod packing;
mod per_grid;
pub(crate) mod pibt;
mod preference;
mod queues;
mod ranking;
mod roster;
mod route;
mod router;
mod scene;
mod scout;
mod steering;
pub(crate) mod swap;
mod tick;
mod traffic;
mod turn;
mod unit;
mod way_out;
mod ways;

pub(crate) use per_grid::PerGrid;
pub use unit::{CrowdError, Tick, Unit, UnitFlags};

use std::fmt;

/// What many units remember between the ticks of [`Search::step_crowd`](crate::Search::step_crowd):
/// their ways, their priorities, and who has arrived. It borrows no grid.
///
/// New crowds that are given the same calls agree. A crowd cannot be saved: in a lockstep game every
/// peer makes a new one at a join or a load.
#[derive(Default)]
#[doc(alias = "flock", alias = "avoidance", alias = "pibt")]
pub struct Crowd {
    board: Option<checks::Board>,
    tick: u64,
    roster: roster::Roster,
    ways: ways::Ways,
    reservations: collisions::Reservations,
    pibt: pibt::Pibt,
    packing: packing::Packing,
    queues: queues::Queues,
    lanes: lanes::Lanes,
}

impl Crowd {
    /// A crowd that knows no units. It costs nothing to make.
    pub fn new() -> Self {
        Self::default()
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Crowd");
        fields
            .field("tick", &self.tick)
            .field("units", &self.roster.members.len())
            .finish_non_exhaustive()
    }
}
