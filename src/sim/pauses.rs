//! After which events a search lets another thread move. Each pause multiplies the states.
//!
//! Like those of `past`, these rules are claims about the pool's code, and tests compare their
//! outcomes with those of a search that pauses at every operation.
//!
//! Chapter: book/src/explorer.md

use crate::RunState;
use crate::trace::event::{Event, Level};
use crate::trace::tracer::Report;

// ANCHOR: pauses
pub(super) fn is_worth_a_pause(report: &Report<'_>, finest: Level) -> bool {
    match report.event {
        // The thread has only taken a lock, which it could as well have taken later.
        Event::FindsIdle(_) | Event::Cascades(_) => false,
        // A pool that is shut down stays so, and whoever acts on a stale count loses a CAS and
        // reads again. Only a worker about to run a task is hurt by missing the step to STOP.
        Event::ReadsCtl { state, .. } if state != RunState::Running.name() => {
            report.at.file().ends_with("run_worker.rs")
        }
        event => event.level() <= finest,
    }
}
// ANCHOR_END: pauses
