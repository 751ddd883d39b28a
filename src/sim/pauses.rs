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
        Event::Cascades(_) => false,
        // A pool that is shut down stays so, and a stale count costs only a CAS or a nudge. That
        // leaves a count of 0, which ends the pool, and a worker about to miss the step to STOP.
        Event::ReadsCtl { state, workers } if state != RunState::Running.name() => {
            let is_in = |file| report.at.file().ends_with(file);
            (workers == 0 && is_in("try_terminate.rs")) || is_in("run_worker.rs")
        }
        event => event.level() <= finest,
    }
}
// ANCHOR_END: pauses
