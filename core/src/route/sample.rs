//! A few targets that are far apart, as a problem of their own.
//!
//! Where targets come in clusters, most of a route's cost is in the order of the clusters. Local
//! search hardly changes that, since a node's candidates are in its own cluster. In the sample a
//! cluster is a target or two, and a good order of the sample is the frame for an order of all.

use super::graph::{Formulation, Graph};
use super::table::Table;
use super::{END, FIRST_TARGET, MAX_CLUSTERED_NODES, START};
use crate::base::{Grow, Meter, Result, Rng, paced};

/// The fewest and the most sites of a sample.
const MIN_SITES: usize = 16;
const MAX_SITES: usize = 512;
/// The most distances that go into choosing it.
const MAX_DISTANCES: usize = 10_000_000;
/// On evenly spread targets, the mean distance at which sites were picked is twice the last one.
/// From three times on they are uneven, and from eight on the clusters can be counted.
const LOOSE_CONTRAST: i128 = 3;
const TIGHT_CONTRAST: i128 = 8;
/// Enough sites to show the large shapes of uneven targets.
const LOOSE_SITES: usize = 48;

/// Beyond this, the targets around a centre keep the order of the sites, along a curve. A random
/// one makes for more variety, but would take local search too long to untangle.
const MAX_SHUFFLED_SITES: usize = 4500;

/// How the targets lie.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    Even,
    Uneven,
    /// In about this many tight clusters.
    Clusters(usize),
}

impl Spread {
    /// The least sample that is worth ordering, if any is.
    pub fn sample_size(self) -> Option<usize> {
        match self {
            Self::Even => None,
            Self::Uneven => Some(LOOSE_SITES),
            Self::Clusters(count) => Some(count),
        }
    }
}

/// The sampled site that is nearest to a site.
#[derive(Clone, Copy, Debug)]
struct Centre {
    cost: i64,
    /// Its site in the sample.
    index: u32,
}

/// The place of a site's centre in the frame, how far along the frame the site lies, and the site.
type Key = (u32, i64, u32);

#[derive(Debug, Default)]
pub struct Sample {
    /// The end, the start, and then each target that is furthest from those before it.
    sites: Vec<u32>,
    centres: Vec<Centre>,
    table: Table,
    stages: Vec<u32>,
    /// An order of the sample's targets.
    frame: Vec<u32>,
    places: Vec<u32>,
    keys: Vec<Key>,
    spare: Vec<Key>,
}

impl Sample {
    /// Every cluster has a site where the distance to the next falls furthest below those before
    /// it.
    pub fn survey(&mut self, graph: &Graph, meter: &mut Meter) -> Result<Spread> {
        let mut sum = 0_i128;
        let mut best = (0, 0);
        self.restart(graph, meter)?;
        while self.sites.len() < Self::max_size(graph) {
            let size = self.sites.len();
            let radius = i128::from(self.pick(graph, meter)?.max(1));
            sum += radius;
            best = best.max(((sum << 8) / (radius * (size - START) as i128), size));
        }
        Ok(match best.0 >> 8 {
            TIGHT_CONTRAST.. => Spread::Clusters(best.1),
            LOOSE_CONTRAST.. => Spread::Uneven,
            _ => Spread::Even,
        })
    }

    fn max_size(graph: &Graph) -> usize {
        MAX_SITES.min(graph.sites() / 2).min(MAX_DISTANCES / graph.sites())
    }

    /// Whether the graph is neither too small nor too large, and allows every order.
    pub fn suits(graph: &Graph) -> bool {
        (2 * MIN_SITES..=MAX_CLUSTERED_NODES).contains(&graph.sites()) && graph.has_one_stage()
    }

    /// Goes back to a sample of the start and the end.
    pub fn restart(&mut self, graph: &Graph, meter: &mut Meter) -> Result<()> {
        self.sites.clear_for(MAX_SITES)?;
        self.sites.try_extend([END as u32, START as u32].into_iter())?;
        paced::tabulate(&mut self.centres, graph.sites(), 2, meter, |site| {
            let cost = if site < FIRST_TARGET { -1 } else { graph.leg(START, site) };
            Centre { cost, index: START as u32 }
        })
    }

    /// Adds the target that is furthest from the sample (Gonzalez, 1985), and returns how far.
    fn pick(&mut self, graph: &Graph, meter: &mut Meter) -> Result<i64> {
        let Self { sites, centres, .. } = self;
        let (mut radius, mut furthest): (i64, usize) = (-1, START);
        paced::each(centres.len(), 1, meter, |site| {
            if centres[site].cost > radius {
                (radius, furthest) = (centres[site].cost, site);
            }
        })?;
        let index = sites.len() as u32;
        sites.push_reserved(furthest as u32);
        centres[furthest] = Centre { cost: -1, index };
        paced::each(centres.len(), 2, meter, |site| {
            let cost = graph.leg(furthest, site);
            if cost < centres[site].cost {
                centres[site] = Centre { cost, index };
            }
        })?;
        Ok(radius)
    }

    /// Grows to about `size` sites. Returns their graph, and the frame to be put in order.
    pub fn grow(
        &mut self,
        graph: &Graph,
        size: usize,
        meter: &mut Meter,
    ) -> Result<(Graph<'_>, &mut [u32])> {
        while self.sites.len() < size.clamp(MIN_SITES, Self::max_size(graph)) {
            self.pick(graph, meter)?;
        }
        let Self { sites, table, stages, frame, .. } = self;
        let size = sites.len();
        table.reset(size, meter)?;
        paced::each(size * size, 2, meter, |cell| {
            let (from, to) = (cell / size, cell % size);
            table.set(from, to, graph.leg(sites[from] as usize, sites[to] as usize) as u64);
        })?;
        stages.try_fill(size, 0)?;
        frame.clear();
        frame.try_extend(FIRST_TARGET as u32..size as u32)?;
        match graph.formulation() {
            Formulation::Directed => Ok((Graph::directed(table, stages), frame)),
            formulation => Ok((Graph::symmetric(table, formulation), frame)),
        }
    }

    /// Orders all targets by their centres along the frame.
    pub fn expand(
        &mut self,
        graph: &Graph,
        visits: &mut Vec<u32>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { sites, centres, frame, places, keys, spare, .. } = self;
        places.try_fill(sites.len(), 0)?;
        (1..).zip(&*frame).for_each(|(place, &index)| places[index as usize] = place);
        let site_at = |place: usize| match place.checked_sub(1) {
            None => START,
            Some(visit) => frame.get(visit).map_or(END, |&index| sites[index as usize] as usize),
        };
        paced::tabulate(keys, centres.len() - FIRST_TARGET, 8, meter, |target| {
            let site = FIRST_TARGET + target;
            let Centre { cost, index } = centres[site];
            let place = places[index as usize] as usize;
            if centres.len() > MAX_SHUFFLED_SITES {
                return (place as u32, 0, site as u32);
            }
            let before = site_at(place.saturating_sub(1));
            let after = site_at(place + 1);
            let noise = (rng.next() % (cost + 2) as u64) as i64;
            (place as u32, graph.leg(before, site) - graph.leg(site, after) + noise, site as u32)
        })?;
        paced::sort(keys, spare, meter)?;
        paced::tabulate(visits, keys.len(), 1, meter, |at| keys[at].2)
    }
}
