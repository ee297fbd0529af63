//! Lists a range's squares while there is room, and counts the rest for a limited time.

use crate::base::{Error, ErrorKind, Meter, Result, push_paced};
use crate::search::Step;

pub(in crate::search) const TOO_MANY_TO_COUNT: Error = Error::new(
    ErrorKind::TooLarge,
    c"the range does not fit its buffer, and has too many squares to count",
);

pub(in crate::search) struct Tally<'a> {
    steps: &'a mut Vec<Step>,
    room: usize,
    pub count: usize,
    /// The work allowed after the room has run out, and the meter's reading when it is spent.
    counting_work: u64,
    deadline: Option<u64>,
    pub is_overdue: bool,
}

impl<'a> Tally<'a> {
    pub fn new(steps: &'a mut Vec<Step>, room: usize, counting_work: u64) -> Self {
        Self { steps, room, count: 0, counting_work, deadline: None, is_overdue: false }
    }

    pub fn add(&mut self, step: Step, meter: &mut Meter) -> Result<()> {
        self.count += 1;
        if self.count <= self.room {
            return push_paced(self.steps, step, meter);
        }
        let deadline = *self.deadline.get_or_insert(meter.deadline_after(self.counting_work));
        self.is_overdue = meter.spent() > deadline;
        Ok(())
    }
}
