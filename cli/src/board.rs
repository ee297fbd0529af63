//! The board that the options and the map describe.

use crate::args::{BoardArgs, Setting, WormholeArgs, WormholeCost};
use crate::failure::{Failure, Result};
use crate::input::{self, Landmarks, Map, NamedWormhole, Place, WALL, read_map};
use crate::output;
use crate::words::printable;
use leapgrid_core::{Access, Grid, Piece, Point, Rect, Wormhole};
use serde::Serialize;
use std::fmt;

pub struct Board {
    pub grid: Grid,
    pub blockers: Vec<Point>,
    /// Each has its index here as its id in the grid.
    pub wormholes: Vec<NamedWormhole>,
    pub landmarks: Landmarks,
    /// Costs row by row; empty if all are 1.
    terrain: Vec<u8>,
    water: Option<Water>,
}

/// Water joins only water, whatever the piece. So a query sees the land or the water as walls.
struct Water {
    squares: Vec<bool>,
    /// The terrain that the grid does not have now.
    other_terrain: Vec<u8>,
    is_afloat: bool,
}

impl Board {
    pub fn of(setting: &Setting, default_piece: Piece) -> Result<Self> {
        Self::new(&setting.board, &setting.wormholes, default_piece)
    }

    pub fn new(args: &BoardArgs, wormholes: &WormholeArgs, default_piece: Piece) -> Result<Self> {
        Self::on_map(load_map(args)?, args, wormholes, default_piece)
    }

    /// Options go before the map where both speak.
    pub fn on_map(
        mut map: Map,
        args: &BoardArgs,
        wormholes: &WormholeArgs,
        default_piece: Piece,
    ) -> Result<Self> {
        map.piece = args.piece.or(map.piece);
        map.corners = args.corners.unwrap_or(map.corners);
        let mut board = Self::of_map(map, default_piece)?;
        let blockers = args.blockers.iter().map(|place| board.locate("the blocker", place));
        board.blockers = blockers.collect::<Result<_>>()?;
        if !board.blockers.is_empty() {
            board.bounds_for("blocker")?;
        }
        board.add_wormholes(wormholes)?;
        Ok(board)
    }

    /// The map's wormholes are not yet in the grid.
    pub fn of_map(map: Map, default_piece: Piece) -> Result<Self> {
        let mut grid = Grid::new(map.piece.unwrap_or(default_piece), map.bounds)?;
        grid.set_corners(map.corners);
        if !map.terrain.is_empty() {
            grid.set_terrain(None, &map.terrain)?;
        }
        for (network, cost) in map.network_costs {
            grid.set_wormhole_cost(network, cost)?;
        }
        let Map { wormholes, landmarks, terrain, water, .. } = map;
        let water = (!water.is_empty()).then(|| Water {
            other_terrain: water.iter().map(|&is_water| u8::from(is_water)).collect(),
            squares: water,
            is_afloat: false,
        });
        Ok(Self { grid, blockers: Vec::new(), wormholes, landmarks, terrain, water })
    }

    fn add_wormholes(&mut self, args: &WormholeArgs) -> Result<()> {
        args.wormholes.iter().try_for_each(|wormhole| self.check("the wormhole", wormhole.at))?;
        self.wormholes.extend_from_slice(&args.wormholes);
        let numbered = self.wormholes.iter().zip(0..);
        let wormholes: Vec<Wormhole> = numbered
            .map(|(&NamedWormhole { at, network, access, .. }, id)| Wormhole {
                at,
                id,
                network,
                access,
            })
            .collect();
        self.grid.add_wormholes(&wormholes)?;

        // A network's own cost goes before the one for all, in whatever order they were given.
        if let Some(all) = args.costs.iter().rfind(|cost| cost.network.is_none()) {
            for wormhole in &wormholes {
                self.grid.set_wormhole_cost(wormhole.network, all.cost)?;
            }
        }
        for &WormholeCost { network, cost } in &args.costs {
            network.map_or(Ok(()), |network| self.grid.set_wormhole_cost(network, cost))?;
        }
        Ok(())
    }

    /// The square that the user means, which must be on the board.
    pub fn locate(&self, what: impl fmt::Display, place: &Place) -> Result<Point> {
        let at = self
            .landmarks
            .find(place)
            .map_err(|reason| Failure::error(format!("{what}: {reason}")))?;
        self.check(what, at).map(|()| at)
    }

    /// Locates the start of a query, and takes to the land or the water that it is in.
    pub fn start_at(&mut self, place: &Place) -> Result<Point> {
        let start = self.locate("the start", place)?;
        self.set_afloat(self.is_water(start))?;
        Ok(start)
    }

    pub fn set_afloat(&mut self, is_afloat: bool) -> Result<()> {
        let Some(water) = self.water.as_mut().filter(|water| water.is_afloat != is_afloat) else {
            return Ok(());
        };
        water.is_afloat = is_afloat;
        std::mem::swap(&mut self.terrain, &mut water.other_terrain);
        Ok(self.grid.set_terrain(None, &self.terrain)?)
    }

    pub fn is_water(&self, at: Point) -> bool {
        let map = self.water.as_ref().zip(self.grid.bounds());
        map.is_some_and(|(water, bounds)| water.squares[index_in(bounds, at)])
    }

    /// The library would refuse a square off the board too, but could not say which.
    pub fn check(&self, what: impl fmt::Display, at: Point) -> Result<()> {
        match self.grid.bounds() {
            Some(bounds @ Rect { min, max }) if !bounds.contains(at) => Err(Failure::error(
                format!("{what} {at} is off the board, which runs from {min} to {max}"),
            )),
            _ => Ok(()),
        }
    }

    pub fn bounds_for(&self, what: &str) -> Result<Rect> {
        let advice = "needs a board with bounds: give --map, --size or --bounds";
        self.grid.bounds().ok_or_else(|| Failure::error(format!("a {what} {advice}")))
    }

    pub fn has_terrain(&self) -> bool {
        !self.terrain.is_empty()
    }

    /// The cost of landing on a square of the board.
    pub fn cost(&self, at: Point) -> u8 {
        match self.grid.bounds() {
            Some(bounds) if self.has_terrain() => self.terrain[index_in(bounds, at)],
            _ => 1,
        }
    }

    pub fn is_wall(&self, at: Point) -> bool {
        self.cost(at) == WALL
    }

    pub fn describe(&self, wormhole: Wormhole) -> WormholeReport<'_> {
        WormholeReport {
            index: wormhole.id,
            name: self.wormholes[wormhole.id as usize].name.as_deref(),
            at: wormhole.at,
            network: wormhole.network,
            access: match wormhole.access {
                Access::EntryOnly => "entry_only",
                Access::ExitOnly => "exit_only",
                _ => "both",
            },
        }
    }
}

fn load_map(args: &BoardArgs) -> Result<Map> {
    let Some(path) = &args.map else {
        if !args.reading.is_empty() {
            return Err(Failure::error("--wall, --cost, --layer and --level need a --map"));
        }
        return Ok(Map {
            bounds: args.size.or(corners("--bounds", &args.bounds)?),
            ..Map::default()
        });
    };
    let map = input::load(path, |bytes| read_map(bytes, &args.reading, path.parent()))?;
    output::notes(path, &map.notes);
    Ok(map)
}

/// The rectangle of an option that takes two corners, if it was given.
pub fn corners(option: &str, points: &[Point]) -> Result<Option<Rect>> {
    match *points {
        [min, max] if min.x <= max.x && min.y <= max.y => Ok(Some(Rect::new(min, max))),
        [min, max] => Err(Failure::error(format!(
            "{option} {min} {max} is reversed: the lowest x and y come first"
        ))),
        _ => Ok(None),
    }
}

/// Where a square comes, row by row, in a rectangle that fits in memory.
pub fn index_in(area: Rect, at: Point) -> usize {
    at.y.abs_diff(area.min.y) as usize * area.width() as usize + at.x.abs_diff(area.min.x) as usize
}

/// Row by row.
pub fn squares(Rect { min, max }: Rect) -> impl Iterator<Item = Point> + Clone {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Point::new(x, y)))
}

#[derive(Serialize)]
pub struct WormholeReport<'a> {
    index: u64,
    name: Option<&'a str>,
    #[serde(serialize_with = "crate::output::json::point")]
    at: Point,
    network: u32,
    access: &'static str,
}

impl fmt::Display for WormholeReport<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => write!(formatter, "wormhole \"{}\" at {}", printable(name), self.at)?,
            None => write!(formatter, "wormhole {} at {}", self.index + 1, self.at)?,
        }
        match self.network {
            0 => Ok(()),
            network => write!(formatter, " in network {network}"),
        }
    }
}
