//! One call of an update: it takes in what has changed, and then mends or starts afresh.

use super::Flow;
use super::changes::{Changes, effects_of_marks};
use super::labels::{Board, Format};
use super::mender::{BATCH, Mender, Stage, Workspace};
use super::overtime::Overtime;
use super::thresholds::{Thresholds, most_suspects};
use crate::base::{Meter, Result};
use crate::graph::MoveGraph;
use crate::mover::{GridView, Version};
use crate::search::{FieldOptions, Goal};

/// The squares that a new flow's arrays grow by between two pauses, and the work of that.
const GROWTH: usize = 1 << 10;
const WORK_PER_GROWTH: u64 = 64;
/// A flow keeps the memory of its open list if that is so small, or half a byte a square.
const SMALL_QUEUE_BYTES: usize = 1 << 14;
/// A field solver is tried only with so much effort for each square, since it cannot be paused.
const AMPLE_EFFORT_PER_SQUARE: u64 = 8;

/// The arguments of an update.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub grid: GridView<'a>,
    /// The grid's, under the marks.
    pub graph: &'a MoveGraph<'a>,
    pub goals: &'a [Goal],
    pub options: FieldOptions,
}

/// The state of the grid, and the options, that the draft and its agenda are right for.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    version: Version,
    options: FieldOptions,
}

impl Request<'_> {
    fn basis(&self) -> Basis {
        Basis { version: self.grid.version(), options: self.options }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Finished,
    /// Have a field solver write [`Flow::field_costs`], and then call [`Flow::adopt_field`].
    WantsField,
}

impl Flow {
    /// The effort to allow the next update, given the caller's. It is more only for an update that
    /// edits keep from finishing.
    pub(crate) fn effort(&self, effort: u64) -> u64 {
        self.overtime.effort(effort)
    }

    /// Whether so much effort is enough to let a field solver find a fresh flow.
    pub(crate) fn can_afford_field(effort: u64, graph: &MoveGraph) -> bool {
        effort / AMPLE_EFFORT_PER_SQUARE >= graph.area() as u64
    }

    /// Updates the flow. After `GaveUp` the next call carries on, if the meter was made resumable.
    /// Only with `has_field_solver` may it leave a fresh flow to the caller.
    pub(crate) fn mend(
        &mut self,
        request: Request,
        has_field_solver: bool,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        request.grid.check_all_on_board(request.goals.iter().map(|goal| goal.at))?;
        self.make_room(request.graph, meter)?;
        self.workspace.store.catch_up(meter)?;
        // Any failure but a pause may tear the draft. It then has no basis, and will begin afresh.
        let basis = self.basis.take();
        if !self.take_changes(request, basis, meter)? {
            self.start_afresh(request);
        }
        self.finish(request, has_field_solver && !self.was_field_cut_short, meter)
    }

    /// Where a field solver is to write the cost of every square.
    pub(crate) fn field_costs(&mut self) -> &mut Vec<u32> {
        // Unless the field is adopted, the next update builds the draft again, and mends it itself.
        (self.ready_squares, self.was_field_cut_short) = (0, true);
        &mut self.workspace.store.draft.costs
    }

    /// Finishes an update with the costs in [`Self::field_costs`].
    pub(crate) fn adopt_field(&mut self, request: Request, meter: &mut Meter) -> Result<()> {
        self.workspace.agenda.unseeded_goals = 0;
        Mender::new(request.graph, request.options, &mut self.workspace, meter)
            .link_whole_field(request.grid.wormholes())?;
        self.ready_squares = request.graph.area();
        // Squares that wait for a jump have dependants but no label, so no edit may come between.
        self.finish(request, false, meter).map(|_| ()).inspect_err(|_| self.basis = None)
    }

    /// Gives the arrays the board's size. It may pause.
    fn make_room(&mut self, graph: &MoveGraph, meter: &mut Meter) -> Result<()> {
        let Workspace { store, agenda, .. } = &mut self.workspace;
        let format = Format::of(graph.shape(), graph.piece());
        if format != store.draft.format {
            (self.basis, self.ready_squares, self.expected_size) = (None, 0, 0);
            store.drop_all_but_answer();
            agenda.reserve(format.area)?;
            store.reserve(format)?;
        }
        if self.ready_squares == 0 {
            store.draft.costs.clear();
            store.draft.links.clear();
        }
        while self.ready_squares < format.area {
            meter.pause()?;
            let squares = format.area.min(self.ready_squares + GROWTH);
            agenda.grow(squares)?;
            store.grow(squares)?;
            self.ready_squares = squares;
            meter.spend(WORK_PER_GROWTH)?;
        }
        Ok(())
    }

    /// Puts what has changed since the last call on the agenda. Returns false if the flow has to
    /// start afresh instead.
    fn take_changes(
        &mut self,
        request: Request,
        basis: Option<Basis>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Request { grid, graph, goals, options } = request;
        let goals = goals.iter().map(|goal| (graph.index(graph.cell(goal.at)) as u32, goal.cost));
        let has_new_goals = self.workspace.goals.replace(goals, meter)?;
        let has_new_marks = self.marks.replace(effects_of_marks(graph), meter)?;
        let Some(Basis { version, options: old }) = basis else { return Ok(false) };
        let has_turned = old.direction != options.direction;
        if options.max_cost < old.max_cost {
            self.expected_size = 0;
        }
        if has_new_goals || has_turned || old.max_cost != options.max_cost {
            self.overtime = Overtime::default();
        } else if has_new_marks || version != grid.version() {
            self.overtime.note_change();
        }
        let Some(edits) = grid.edits_since(version) else { return Ok(false) };
        if has_turned || (has_new_goals && !self.can_mend_goals()) || self.hoards_jumps(graph) {
            return Ok(false);
        }
        if self.workspace.agenda.is_clearing {
            return Ok(true);
        }
        let budget = most_suspects(self.size());
        let mut changes =
            Changes::new(Mender::new(graph, options, &mut self.workspace, meter), budget);
        changes.take_edits(grid, edits)?;
        if has_new_marks {
            changes.take_marks(&self.marks)?;
        }
        if has_new_goals {
            changes.take_goals()?;
        }
        if old.max_cost != options.max_cost {
            changes.take_limit(old.max_cost, options.max_cost)?;
        }
        Ok(changes.are_worth_mending())
    }

    /// Whether the draft has begun from the old goals, and one of them still stands.
    fn can_mend_goals(&self) -> bool {
        let Workspace { goals, agenda, .. } = &self.workspace;
        !agenda.is_clearing && agenda.unseeded_goals == 0 && !goals.is_all_new()
    }

    /// Whether most labels of jumps are left over from wormholes that have gone.
    fn hoards_jumps(&self, graph: &MoveGraph) -> bool {
        let wormholes = graph.jumps().map_or(0, |jumps| jumps.wormhole_count());
        self.workspace.store.draft.jumps.len() > 4 * wormholes + 64 + self.size() / 256
    }

    /// About how many squares a fresh flow would reach.
    fn size(&self) -> usize {
        self.expected_size.max(self.workspace.store.count)
    }

    fn start_afresh(&mut self, Request { graph, options, .. }: Request) {
        let Workspace { goals, store, agenda } = &mut self.workspace;
        let (shape, piece) = (*graph.shape(), *graph.piece());
        store.begin_draft(Board { shape, piece, direction: options.direction });
        agenda.start_afresh(goals.items().len(), graph.least_move());
    }

    fn finish(
        &mut self,
        request: Request,
        has_field_solver: bool,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        let outcome = loop {
            match self.work(request, has_field_solver, meter)? {
                Some(outcome) => break outcome,
                None => self.start_afresh(request),
            }
        };
        if outcome == Outcome::Finished {
            self.publish(request, meter)?;
        }
        Ok(outcome)
    }

    /// Works through the agenda, or gives `None` as soon as starting afresh is quicker. It may pause.
    fn work(
        &mut self,
        request: Request,
        has_field_solver: bool,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>> {
        let size = self.size();
        let mut mender = Mender::new(request.graph, request.options, &mut self.workspace, meter);
        let (limits, mut spreads) = (Thresholds::new(&mender, size, has_field_solver), 0);
        loop {
            mender.meter.pause().inspect_err(|_| self.basis = Some(request.basis()))?;
            let stage = mender.work()?;
            self.overtime.note_work(BATCH, mender.store.count);
            spreads += if stage == Stage::Lowering { BATCH } else { 0 };
            match stage {
                Stage::Finished => return Ok(Some(Outcome::Finished)),
                Stage::Clearing if limits.prefers_field && !mender.agenda.is_clearing => {
                    return Ok(Some(Outcome::WantsField));
                }
                Stage::Raising if mender.agenda.spent_on_suspects > limits.raising_work => {
                    return Ok(None);
                }
                Stage::Lowering if spreads > limits.spreads => {
                    self.expected_size = self.expected_size.max(spreads);
                    return Ok(None);
                }
                _ => {}
            }
        }
    }

    fn publish(&mut self, request: Request, meter: &mut Meter) -> Result<()> {
        let Workspace { store, agenda, .. } = &mut self.workspace;
        store.publish(meter)?;
        agenda.open.shrink_to(SMALL_QUEUE_BYTES.max(request.graph.area() / 2));
        (self.basis, self.expected_size) = (Some(request.basis()), store.count);
        (self.overtime, self.was_field_cut_short) = (Overtime::default(), false);
        Ok(())
    }
}
