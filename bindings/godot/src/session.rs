//! What one `LeapGrid` has to itself: a search, and how its last query ended.

use crate::answers::Answer;
use crate::failure::{Failure, Fallback, Result, Status, reported, require};
use crate::frame::Frame;
use crate::locks::lock;
use crate::map::{Mover, View};
use leapgrid_core::{Flow, Grid, Search, Step};
use std::sync::{Arc, Mutex};

#[derive(Default)]
pub struct Session {
    pub search: Search,
    pub status: Status,
    pub message: String,
    pub last_path: LastPath,
    /// What `find_flow` had done when it gave up.
    pub unfinished_flow: Option<Flow>,
}

#[derive(Default)]
pub struct LastPath {
    pub is_found: bool,
    pub steps: Answer<Step>,
    pub goal: Option<usize>,
}

impl Session {
    pub fn end_with(&mut self, status: Status, message: &str) {
        self.status = status;
        message.clone_into(&mut self.message);
    }

    pub fn end_in(&mut self, failure: &Failure) {
        self.end_with(failure.status, &failure.message);
    }
}

/// All of a `LeapGrid` but the Godot object, so that a crowd can keep it too.
pub struct Handle {
    pub mover: Arc<Mover>,
    pub session: Mutex<Session>,
}

impl Handle {
    pub fn frame(&self) -> Frame {
        self.mover.map.frame
    }

    /// Runs the body of a method, and keeps its failure for `get_status`.
    pub fn run<T: Fallback>(&self, method: &str, body: impl FnOnce(&Self) -> Result<T>) -> T {
        reported(method, || body(self).inspect_err(|failure| lock(&self.session).end_in(failure)))
    }

    /// The session, for a query. Its status is `Ok` unless the query fails or says otherwise.
    pub fn begin_query<T>(&self, body: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let session = &mut lock(&self.session);
        session.end_with(Status::Ok, "");
        body(session)
    }

    pub fn query<T>(&self, body: impl FnOnce(&mut Session, &Grid) -> Result<T>) -> Result<T> {
        self.begin_query(|session| self.mover.view(|view| body(session, view.grid)))
    }

    /// The mover of another grid that is to take part in a query of this one.
    pub fn mover_of(&self, other: &Self) -> Result<Arc<Mover>> {
        let board = |View { grid, frame, .. }: View| (frame, grid.wrap(), grid.piece().layout());
        let is_alike = self.mover.view(board) == other.mover.view(board);
        require(is_alike, "the other grid has another region, wrap or layout")?;
        Ok(other.mover.clone())
    }
}
