//! What the explorer may forget. A thread's past stands for its stack, but most of what a thread
//! has seen is soon dead, and two states that differ only in dead values go on in the same ways.
//!
//! These rules are claims about the pool's code. A search of every operation uses none of them.
//!
//! Chapter: book/src/explorer.md

use super::state::{digest, mix};
use crate::trace::event::Event::*;
use crate::trace::tracer::Report;

/// Digests of what a thread has seen. Code is deterministic, so these stand for its stack.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Past {
    /// Up to its last event.
    path: u64,
    /// Its last reading of ctl, for as long as it may act on it.
    ctl: u64,
    /// Since its last event.
    lately: u64,
    /// Whether this is a worker between tasks, with only the pool's code on its stack.
    is_in_pool: bool,
}

impl Past {
    pub(super) fn see(&mut self, what: u64) {
        self.lately = mix(self.lately, what);
    }

    pub(super) fn pass(&mut self, report: &Report<'_>, is_scenario: bool) {
        let place = digest((report.at.file(), report.at.line()));
        let said = digest((report.event, place));
        let Self { path, ctl, .. } = *self;
        (self.path, self.ctl) = match report.event {
            // Here a worker's stack holds nothing but what the event says.
            Begins(..)
            | Takes(_)
            | Locks(_)
            | Runs(_)
            | Finishes(_)
            | Panics(_)
            | Unlocks
            | Waits(..)
            | TimesOut
            | Wakes
            | Leaves
            | Retires { .. }
            | Dies
            | Exits { .. }
            | Reviews { .. }
            | Replaces
            | KeepsServing(_)
            | Ends => {
                self.is_in_pool = !matches!(report.event, Runs(_));
                (said, 0)
            }
            // A reader's own code may have kept anything that it has seen.
            _ if !is_scenario && !self.is_in_pool => (digest((*self, said)), 0),
            Arrives(_) | Accepted(_) | Rejected(_) | Tells(..) if is_scenario => (said, 0),

            // From here on, the event says all that the thread keeps of what it has seen lately.
            // `try_terminate` asks of the count only whether it is 0.
            ReadsCtl { state, workers } if report.at.file().ends_with("try_terminate.rs") => {
                (mix(path, place), digest((state, workers == 0)))
            }
            ReadsCtl { .. } => (mix(path, place), said),
            ChecksQueue { .. } => (mix(path, said), ctl),
            Queues(_)
            | HandsOff(_)
            | NoRoom { .. }
            | TakesBack(_)
            | Reserves(..)
            | AtLimit(..)
            | WantsNoWorker
            | TooLate
            | LosesCas
            | Starts(..)
            | RollsBack
            | ShutsDown
            | Stops
            | Tidies
            | Terminates => (mix(path, said), 0),
            // Once it has dealt with a worker, it does not matter how.
            FindsIdle(_) | Cascades(_) => (path, said),
            Interrupts(worker) | Spares(worker) | TooEarly(worker) => (mix(path, worker.0), 0),
            ReadsLimits { .. } => (mix(path, self.lately), ctl),
            _ => (digest((*self, said)), ctl),
        };
        self.lately = 0;
    }
}
