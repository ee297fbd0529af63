//! The edges that a solution of the program uses, between nodes or between groups of them.

use super::basis::Basis;
use super::linear_program::LinearProgram;
use crate::base::{Grow, Meter, Result, Rng, paced};

const VALUE_BITS: u32 = 20;
/// The value of an edge that is used whole.
pub const WHOLE: i32 = 1 << VALUE_BITS;
/// Values this close are the same.
pub const TOLERANCE: i32 = WHOLE >> 14;

#[derive(Clone, Copy, Debug)]
pub struct SupportEdge {
    pub ends: [usize; 2],
    pub value: i32,
}

/// Each group is left by edges of value 2 in all, as a node is.
#[derive(Debug, Default)]
pub struct Support {
    pub groups: usize,
    pub group_of_node: Vec<u32>,
    pub edges: Vec<SupportEdge>,
}

impl Support {
    /// Reads the solution, with each node a group of its own.
    pub fn read(
        &mut self,
        program: &LinearProgram,
        basis: &Basis,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.spend(program.edges.len() as u64 / 4)?;
        self.groups = program.nodes;
        paced::tabulate(&mut self.group_of_node, program.nodes, 1, meter, |node| node as u32)?;
        self.edges.clear();
        for (edge, variable) in program.edges.iter().zip(&basis.variables[program.max_rows..]) {
            let value = variable.value.round_to(VALUE_BITS).clamp(0, WHOLE.into()) as i32;
            if value > TOLERANCE {
                let value = if value < WHOLE - TOLERANCE { value } else { WHOLE };
                self.edges.try_push(SupportEdge { ends: edge.nodes(), value })?;
            }
        }
        Ok(())
    }

    pub fn is_integral(&self) -> bool {
        self.edges.iter().all(|edge| edge.value == WHOLE)
    }
}

/// Merges groups that an edge of value 1 joins.
#[derive(Debug, Default)]
pub struct Shrinker {
    size: usize,
    /// The value between every two groups. All zeros between calls.
    values: Vec<i32>,
    /// The groups that each has or had an edge to, in rows of `size`, and their numbers.
    neighbours: Vec<u16>,
    degrees: Vec<u16>,
    merged_into: Vec<u16>,
    numbers: Vec<u32>,
}

impl Shrinker {
    pub fn reset(&mut self, nodes: usize, meter: &mut Meter) -> Result<()> {
        paced::fill(&mut self.values, nodes * nodes, 0, meter)?;
        meter.grow(&mut self.neighbours, nodes * nodes, 0)
    }

    /// Merges two such groups wherever a third has a value of 1 to the pair, which hides no
    /// subtour. With `rng` it also merges some others, for a chance of combs with larger teeth.
    pub fn shrink(
        &mut self,
        from: &Support,
        to: &mut Support,
        mut rng: Option<&mut Rng>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.load(from, meter)?;
        let mut has_merged = true;
        while std::mem::take(&mut has_merged) {
            meter.spend(2 * from.edges.len() as u64)?;
            for a in 0..self.size {
                let mut is_bold = rng.as_mut().is_some_and(|rng| rng.below(6) == 0);
                while let Some(b) = self.partner(a, std::mem::take(&mut is_bold)) {
                    self.merge(a, b);
                    has_merged = true;
                }
            }
            rng = None;
        }
        self.write(from, to)
    }

    /// Merges the two nodes of each target of a directed graph, which forgets the directions.
    pub fn merge_pairs(
        &mut self,
        from: &Support,
        to: &mut Support,
        meter: &mut Meter,
    ) -> Result<()> {
        self.load(from, meter)?;
        (0..self.size).step_by(2).for_each(|node| self.merge(node, node + 1));
        self.write(from, to)
    }

    fn load(&mut self, from: &Support, meter: &mut Meter) -> Result<()> {
        self.size = from.groups;
        paced::fill(&mut self.degrees, self.size, 0, meter)?;
        paced::tabulate(&mut self.merged_into, self.size, 1, meter, |group| group as u16)?;
        from.edges.iter().for_each(|edge| self.add(edge.ends[0], edge.ends[1], edge.value));
        Ok(())
    }

    fn around(&self, a: usize) -> impl Iterator<Item = (usize, i32)> + '_ {
        let neighbours = self.neighbours[a * self.size..][..self.degrees[a].into()].iter();
        let values =
            neighbours.map(move |&b| (b.into(), self.values[a * self.size + usize::from(b)]));
        values.filter(|&(_, value)| value > 0)
    }

    fn add(&mut self, a: usize, b: usize, value: i32) {
        for (a, b) in [(a, b), (b, a)] {
            if self.values[a * self.size + b] == 0 {
                self.neighbours[a * self.size + usize::from(self.degrees[a])] = b as u16;
                self.degrees[a] += 1;
            }
            self.values[a * self.size + b] += value;
        }
    }

    /// Removes the edges of a group, and hands each to `visit`.
    fn detach(&mut self, a: usize, mut visit: impl FnMut(&mut Self, usize, i32)) {
        for index in 0..std::mem::take(&mut self.degrees[a]).into() {
            let b = usize::from(self.neighbours[a * self.size + index]);
            self.values[b * self.size + a] = 0;
            if let value @ 1.. = std::mem::take(&mut self.values[a * self.size + b]) {
                visit(self, b, value);
            }
        }
    }

    fn partner(&self, a: usize, is_bold: bool) -> Option<usize> {
        let has_witness = |b: usize| {
            let pair = |c, value| value + self.values[a * self.size + c];
            let strongest = self.around(b).filter(|it| it.0 != a).map(|(c, value)| pair(c, value));
            let own = self.around(a).filter(|it| it.0 != b).map(|it| it.1);
            strongest.chain(own).any(|value| value >= WHOLE - TOLERANCE)
        };
        let tight = self.around(a).filter(|&(_, value)| (value - WHOLE).abs() <= TOLERANCE);
        tight.map(|(b, _)| b).find(|&b| is_bold || has_witness(b))
    }

    fn merge(&mut self, a: usize, b: usize) {
        self.merged_into[b] = a as u16;
        self.detach(b, |shrinker, c, value| {
            if c != a {
                shrinker.add(a, c, value);
            }
        });
    }

    fn write(&mut self, from: &Support, to: &mut Support) -> Result<()> {
        to.groups = 0;
        self.numbers.try_resize(self.size, 0)?;
        for group in (0..self.size).filter(|&group| usize::from(self.merged_into[group]) == group) {
            self.numbers[group] = to.groups as u32;
            to.groups += 1;
        }
        to.group_of_node.clear();
        to.group_of_node.try_extend(from.group_of_node.iter().map(|&group| {
            let mut group = group as usize;
            while usize::from(self.merged_into[group]) != group {
                group = self.merged_into[group].into();
            }
            self.numbers[group]
        }))?;
        to.edges.clear();
        to.edges.try_reserve(from.edges.len())?;
        for a in 0..self.size {
            self.detach(a, |shrinker, b, value| {
                let ends = [shrinker.numbers[a] as usize, shrinker.numbers[b] as usize];
                to.edges.push_reserved(SupportEdge { ends, value });
            });
        }
        Ok(())
    }
}
