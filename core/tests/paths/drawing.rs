//! Random values, built on `Dice::between` alone, so that the fuzzer can draw them from its input too.

use crate::Dice;
use leapgrid_core::{Access, Point, Rect, Wormhole};

pub const KING: &str = "0,1+1,1";

impl Dice {
    /// True so many times in 100.
    pub fn chance(&mut self, percent: i32) -> bool {
        self.between(0, 99) < percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() as i32 - 1) as usize]
    }

    pub fn point(&mut self, area: Rect) -> Point {
        Point::new(self.between(area.min.x, area.max.x), self.between(area.min.y, area.max.y))
    }

    pub fn points(&mut self, most: i32, area: Rect) -> Vec<Point> {
        (0..self.between(0, most)).map(|_| self.point(area)).collect()
    }

    /// A piece of up to `kinds` random leaps.
    pub fn compound(&mut self, kinds: i32, reach: i32) -> String {
        let leaps = (0..self.between(1, kinds))
            .map(|_| format!("{},{}", self.between(0, reach), self.between(1, reach)));
        leaps.collect::<Vec<_>>().join("+")
    }

    /// Often one with a solver of its own.
    pub fn piece(&mut self) -> String {
        let compound = self.compound(3, 4);
        self.pick(&[KING, KING, KING, "0,1", "1,2", "1,1", "2,3", &compound, &compound]).into()
    }

    pub fn wormhole(&mut self, area: Rect, networks: i32) -> Wormhole {
        let access = self.pick(&[Access::Both, Access::Both, Access::EntryOnly, Access::ExitOnly]);
        let (id, network) = (self.between(0, 40) as u64, self.between(-1, networks - 2) as u32);
        Wormhole { at: self.point(area), id, network, access }
    }
}

pub fn square_around(centre: Point, radius: i32) -> Rect {
    let corner = |by: i32| Point::new(centre.x.saturating_add(by), centre.y.saturating_add(by));
    Rect::new(corner(-radius), corner(radius))
}
