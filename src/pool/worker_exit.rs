//! The way out: a worker settles its accounts, and sees to it that it will not be missed.
//!
//! Chapter: book/src/run-worker.md

use std::sync::Arc;

use super::Pool;
use super::add_worker::NotStarted;
use super::limits::Bound;
use super::worker::Worker;
use crate::trace::event::Event;

// ANCHOR: exit
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    /// `get_task` sent the worker away, and has already taken it off the count.
    Normal,
    /// A task or a hook panicked. The worker is still counted.
    Abrupt,
}
// ANCHOR_END: exit

/// What a worker's thread does after its exit.
#[derive(PartialEq, Eq)]
pub(super) enum Next {
    Leave,
    KeepServing,
}

impl Pool {
    // ANCHOR: process_worker_exit
    pub(super) fn process_worker_exit(&self, worker: &Arc<Worker>, exit: Exit) -> Next {
        let abrupt = exit == Exit::Abrupt;
        if abrupt {
            self.ctl.remove_worker();
            self.trace(Event::Dies);
        }
        let mut main = self.main.lock();
        main.completed += worker.completed.swap(0);
        main.workers.retain(|other| other.id != worker.id);
        drop(main);
        self.trace(Event::Exits { abrupt });

        self.try_terminate();
        self.trace(Event::Reviews { abrupt });
        if self.needs_replacement(exit) { self.replace(worker) } else { Next::Leave }
    }
    // ANCHOR_END: process_worker_exit

    // ANCHOR: needs_replacement
    fn needs_replacement(&self, exit: Exit) -> bool {
        let ctl = self.read_ctl();
        !ctl.is_stopping() && (exit == Exit::Abrupt || ctl.workers() < self.minimum_workers())
    }

    fn minimum_workers(&self) -> usize {
        let limits = self.read_limits();
        let minimum = if limits.core_timeout { 0 } else { limits.core };
        // A task queued while we were deciding to leave: its submitter saw us, and started nobody.
        if minimum == 0 && !self.queue.is_empty() { 1 } else { minimum }
    }
    // ANCHOR_END: needs_replacement

    // ANCHOR: replace
    /// `add_worker`, except that if no thread can start, this thread fills the slot itself.
    fn replace(&self, worker: &Arc<Worker>) -> Next {
        if !self.reserve_slot(None, Bound::Max) {
            return Next::Leave;
        }
        self.trace(Event::Replaces);
        match self.start_worker(&mut None) {
            Ok(()) => Next::Leave,
            Err(NotStarted::NoThread(_)) => {
                self.main.lock().workers.push(worker.clone());
                self.trace(Event::KeepsServing(worker.id));
                Next::KeepServing
            }
            Err(why) => {
                self.add_worker_failed(&why);
                Next::Leave
            }
        }
    }
    // ANCHOR_END: replace
}
