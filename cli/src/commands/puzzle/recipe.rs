//! Numbers a shuffled tour, then takes away each clue that the solution stays unique without.
//!
//! A clue that is needed stays needed as others go, so one try of each leaves none to spare. The last
//! few tries take by far the longest, and a hundred times as long for one tour as for the next. So a
//! tour that proves hard is dropped for another, with a little more patience each time.

use leapgrid_core::{
    Clue, Error, ErrorKind, Grid, Point, Progress, Search, TourOptions, TourShape,
};

/// The effort for each clue: with the first tour, and by default with the last.
const FIRST_EFFORT: u64 = 20_000_000;
const LAST_EFFORT: u64 = 300_000_000;

/// A tour, and the clues that only it meets, by their numbers.
type Made = (Vec<Point>, Vec<Clue>);

pub struct Recipe<'a> {
    pub grid: &'a Grid,
    pub shape: TourShape,
    pub seed: u64,
    pub most_effort: Option<u64>,
}

impl Recipe<'_> {
    pub fn make(&self, search: &mut Search<impl Progress>) -> Result<Made, Error> {
        let (most, options) =
            (self.most_effort.unwrap_or(LAST_EFFORT), TourOptions::from(self.shape));
        let (mut effort, mut random) =
            (FIRST_EFFORT.min(most), fastrand::Rng::with_seed(self.seed));
        loop {
            let mut tour = Vec::new();
            search.set_seed(random.u64(..));
            search.set_effort(most);
            search.find_tours(self.grid, &[], options.shuffled(true), 1, &mut tour)?;
            search.set_effort(effort);
            match self.needed_clues(&tour, &mut random, search) {
                // With less spent, it was the time limit or the user that stopped the search.
                Err(_) if search.spent() >= effort && effort < most => {}
                clues => return Ok((tour, clues?)),
            }
            effort = effort.saturating_add(effort / 4).min(most);
        }
    }

    fn needed_clues(
        &self,
        tour: &[Point],
        random: &mut fastrand::Rng,
        search: &mut Search<impl Progress>,
    ) -> Result<Vec<Clue>, Error> {
        let mut clues: Vec<Clue> =
            tour.iter().zip(1..).map(|(&at, visit)| Clue::new(at, visit)).collect();
        // Unlike `shuffle`, this draws the same numbers on every platform.
        clues.sort_by_cached_key(|_| random.u64(..));
        for index in (0..clues.len()).rev() {
            let clue = clues.swap_remove(index);
            let count = search.count_tours(self.grid, &clues, self.shape.into(), 2)?;
            if !count.is_complete {
                return Err(Error::new(ErrorKind::GaveUp, c"a clue could not be settled"));
            } else if count.found > 1 {
                clues.push(clue);
            }
        }
        clues.sort_by_key(|clue| clue.visit);
        Ok(clues)
    }
}
