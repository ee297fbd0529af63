//! The offers that pass through wormholes. Each network is a node with a label of its own.

use super::label::{Label, Link};
use super::labels::Node;
use super::mender::Mender;
use super::queue::Task;
use crate::base::Result;
use crate::graph::{Jumps, Network};

/// The work of visiting one wormhole of a network.
const WORK_PER_GATE: u64 = 2;

impl Mender<'_, '_> {
    /// `None` if it has no wormholes left.
    fn find_network(&self, number: u32) -> Option<Network> {
        self.graph.jumps()?.find(number)
    }

    /// Makes a square's offers to the networks of its near gates, and suspects any of them whose
    /// label came from a better offer than it now makes.
    pub fn update_networks_at(&mut self, index: usize) -> Result<()> {
        self.graph.jumps().map_or(Ok(()), |jumps| self.update_networks_of_gates(jumps, index))
    }

    fn update_networks_of_gates(&mut self, jumps: Jumps, index: usize) -> Result<()> {
        let cell = self.graph.cell_at(index as u32);
        self.graph.gates_at(cell, self.direction, &mut self.agenda.gates, self.meter)?;
        for nth in 0..self.agenda.gates.len() {
            let (gate, link) = (self.agenda.gates[nth], Link::of_jump(index as u32));
            let number = jumps.network_number(gate.slot);
            let (known, offer) =
                (self.store.draft.network(number), self.passed_on(index).after(gate.cost, link));
            if known.link == link && offer > known {
                self.agenda.suspect_networks.insert(number, self.meter)?;
            }
            self.offer_to_network(number, offer)?;
        }
        Ok(())
    }

    pub fn offer_to_network(&mut self, number: u32, offer: Label) -> Result<()> {
        let known = self.store.draft.network(number);
        if offer < known && offer.cost <= self.max_cost {
            self.relabel_network(number, known, offer)?;
        }
        Ok(())
    }

    fn relabel_network(&mut self, number: u32, known: Label, label: Label) -> Result<()> {
        self.store.set_jump(Node::Network(number), label, self.meter)?;
        if label.distance() < known.distance() {
            self.agenda.open.push(queued_cost(label), Task::LeaveNetwork(number), self.meter)?;
        }
        Ok(())
    }

    pub fn best_offer_to_network(&mut self, number: u32) -> Result<Label> {
        let (graph, mut best) = (self.graph, Label::NONE);
        let Some(network) = self.find_network(number) else { return Ok(best) };
        for gate in graph.near_gates_of(network, self.direction) {
            self.meter.spend(WORK_PER_GATE)?;
            let Some(gate) = gate else { continue };
            let index = graph.index(gate.at);
            best = best.min(self.passed_on(index).after(gate.cost, Link::of_jump(index as u32)));
        }
        Ok(best)
    }

    /// Gives a suspect its best offer if that is as cheap as its label, and else takes the label.
    pub fn examine_network(&mut self, number: u32) -> Result<()> {
        let known = self.store.draft.network(number);
        if known.is_none() {
            return self.agenda.lost_networks.insert(number, self.meter);
        }
        let best = self.best_offer_to_network(number)?;
        if best.distance() <= known.distance() {
            return self.relabel_network(number, known, best);
        }
        self.store.set_jump(Node::Network(number), Label::NONE, self.meter)?;
        self.agenda.lost_networks.insert(number, self.meter)?;
        self.each_far_gate(number, |mender, index, _| {
            if mender.store.draft.square(index).link == Link::of_jump(number) {
                mender.suspect(index);
            }
            Ok(())
        })
    }

    /// Makes a network's offers, if its cost is still the one with which it was queued.
    pub fn leave_network(&mut self, number: u32, cost: u32) -> Result<()> {
        let label = self.store.draft.network(number);
        if label.is_none() || queued_cost(label) != cost {
            return Ok(());
        }
        self.each_far_gate(number, |mender, index, cost| {
            mender.offer(index, label.after(cost, Link::of_jump(number)))
        })
    }

    /// Gives the square of each far gate, and the cost of getting there from the network.
    fn each_far_gate(
        &mut self,
        number: u32,
        mut each: impl FnMut(&mut Self, usize, u64) -> Result<()>,
    ) -> Result<()> {
        let graph = self.graph;
        let Some(network) = self.find_network(number) else { return Ok(()) };
        for gate in graph.far_gates(network, self.direction) {
            self.meter.spend(WORK_PER_GATE)?;
            gate.map_or(Ok(()), |gate| each(self, graph.index(gate.at), gate.cost))?;
        }
        Ok(())
    }

    /// The best offer of the networks that have a far gate on a square.
    pub fn best_offer_by_jump(&mut self, index: usize) -> Result<Label> {
        let cell = self.graph.cell_at(index as u32);
        let Some(jumps) = self.graph.jumps().filter(|_| self.takes_offers(cell)) else {
            return Ok(Label::NONE);
        };
        self.graph.far_gates_at(cell, self.direction, &mut self.agenda.gates, self.meter)?;
        let offers = self.agenda.gates.iter().map(|gate| {
            let number = jumps.network_number(gate.slot);
            self.store.draft.network(number).after(gate.cost, Link::of_jump(number))
        });
        Ok(offers.min().unwrap_or_default())
    }
}

/// A network's cost may be past 32 bits.
fn queued_cost(label: Label) -> u32 {
    label.cost.try_into().unwrap_or(u32::MAX)
}
