//! What the user set, and what is saved: the board's shape, terrain, edges and wormholes.
//! Nothing here knows how a piece moves.

mod change;
mod edges;
mod shape;
mod terrain;
mod wormholes;

pub(crate) use change::Change;
pub use edges::Edge;
pub(crate) use edges::{Edges, Sides};
pub use shape::Wrap;
pub(crate) use shape::{Block, Cell, Shape};
pub(crate) use terrain::Terrain;
pub use wormholes::{Access, Wormhole};
pub(crate) use wormholes::{Child, End, Node, Slot, Tree, Wormholes};
