//! The cheapest route through a few targets that are far apart.
//!
//! By the triangle inequality, more targets make it no cheaper, so it is a bound. It is strong
//! where 1-trees and local search are weak: when the targets lie along lines or in tight clumps.

use super::formula::DistanceFormula;
use super::held_karp::HeldKarp;
use super::sites::Sites;
use super::table::Table;
use super::{END, FIRST_TARGET, START};
use crate::base::{Grow, Meter, Point, Result, paced};

const SAMPLED: usize = 10;
/// A sort key is a leg, a distance along it and a site.
const SITE_BITS: u32 = 20;
const LEG_SHIFT: u32 = 60;

#[derive(Debug, Default)]
pub struct Outline {
    /// The start, the sampled targets in order, and the end.
    corners: [Point; FIRST_TARGET + SAMPLED],
    cost: u64,
    /// One number a site.
    keys: Vec<u64>,
    spare: Vec<u64>,
}

impl Outline {
    /// Returns the bound.
    pub fn draw(
        &mut self,
        sites: &Sites,
        formula: &impl DistanceFormula,
        (table, held_karp): (&mut Table, &mut HeldKarp),
        meter: &mut Meter,
    ) -> Result<i64> {
        let points = &sites.points;
        let mut sample = [points[START]; FIRST_TARGET + SAMPLED];
        sample[END] = points[END];
        paced::fill(&mut self.keys, points.len(), u64::MAX, meter)?;
        for taken in START..sample.len() - 1 {
            let mut furthest = (0, START);
            paced::each(points.len(), 3, meter, |site| {
                let gap = &mut self.keys[site];
                *gap = formula.distance(sample[taken], points[site]).min(*gap);
                furthest = furthest.max((*gap, site));
            })?;
            sample[taken + 1] = points[furthest.1];
        }
        table.measure(formula, &sample, sites.has_free_end, meter)?;
        let mut visits = [0; SAMPLED];
        let cost = held_karp.solve(table, &mut visits, meter)?;
        let order = [START as u32].into_iter().chain(visits).chain([END as u32]);
        self.corners.iter_mut().zip(order).for_each(|(at, site)| *at = sample[site as usize]);
        self.cost = cost as u64;
        Ok(cost)
    }

    /// If every target is close to a leg of the outline, sorts `visits` along it.
    pub fn follow(
        &mut self,
        sites: &Sites,
        formula: &impl DistanceFormula,
        visits: &mut [u32],
        meter: &mut Meter,
    ) -> Result<()> {
        // A leaper cannot quite keep to a line.
        let tolerance = self.cost / 1024 + 4;
        let corners = &self.corners[..self.corners.len() - usize::from(sites.has_free_end)];
        let mut lengths = [0; SAMPLED + 1];
        for (length, leg) in lengths.iter_mut().zip(corners.windows(2)) {
            *length = formula.distance(leg[0], leg[1]);
        }
        self.keys.clear();
        for (site, &at) in sites.points.iter().enumerate().skip(FIRST_TARGET) {
            meter.spend(corners.len() as u64)?;
            let mut behind = formula.distance(corners[0], at);
            let mut best = (u64::MAX, 0);
            for (leg, (&corner, length)) in (0..).zip(corners[1..].iter().zip(lengths)) {
                let ahead = formula.distance(at, corner);
                let key = leg << LEG_SHIFT | behind << SITE_BITS | site as u64;
                (best, behind) = (best.min((behind + ahead - length, key)), ahead);
            }
            if best.0 > tolerance {
                return Ok(());
            }
            self.keys.push_reserved(best.1);
        }
        paced::sort(&mut self.keys, &mut self.spare, meter)?;
        paced::each(visits.len(), 1, meter, |at| {
            visits[at] = self.keys[at] as u32 % (1 << SITE_BITS)
        })
    }
}
