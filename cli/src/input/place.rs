//! Squares that go by a name: a symbol in a map's rows, or an object of a level editor.

use crate::words::{listed, printable, quoted};
use leapgrid_core::Point;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::str::FromStr;

/// A square as the user gives it, which only the map can tell from a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    At(Point),
    Named(String),
}

impl Place {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::At(_) => None,
            Self::Named(name) => Some(name),
        }
    }
}

impl FromStr for Place {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Named(text.trim().to_owned()), Self::At))
    }
}

/// The names on a map, each with its first square and the number of squares that bear it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Landmarks(BTreeMap<String, (Point, u64)>);

impl Landmarks {
    pub(super) fn add(&mut self, name: &str, first: Point, count: u64) {
        self.0.entry(name.trim().to_owned()).or_insert((first, 0)).1 += count;
    }

    /// Gives the name to this square alone.
    pub(super) fn set(&mut self, name: &str, at: Point) {
        self.0.insert(name.trim().to_owned(), (at, 1));
    }

    /// The names that stand for one square.
    pub fn unique(&self) -> impl Iterator<Item = (&str, Point)> + Clone {
        let unique = self.0.iter().filter(|(name, (_, count))| *count == 1 && !name.is_empty());
        unique.map(|(name, &(at, _))| (name.as_str(), at))
    }

    pub fn find(&self, place: &Place) -> Result<Point, String> {
        let name = match place {
            Place::At(at) => return Ok(*at),
            Place::Named(name) => name,
        };
        match self.0.get(name).filter(|_| !name.is_empty()) {
            Some(&(at, 1)) => Ok(at),
            Some((_, count)) => {
                Err(format!("{} is on the map {count} times; give X,Y instead", quoted(name)))
            }
            None => {
                let names = match self.unique().next() {
                    Some(_) => listed(self.unique().map(|(name, _)| quoted(name))),
                    None => "there are none".to_owned(),
                };
                Err(format!(
                    "invalid value '{}': a point is two 32-bit integers, such as \"3 -4\", or a \
                     name or symbol that is on the map once ({names})",
                    printable(name)
                ))
            }
        }
    }
}
