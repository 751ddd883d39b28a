//! A worker as other threads see it, and the two ways to interrupt one.
//!
//! Chapter: book/src/worker-lock.md

use super::interrupt::Interrupter;
use super::worker_lock::WorkerLock;
use super::{Main, Pool};
use crate::sync::AtomicU64;
use crate::trace::event::{Event, WorkerId};

// Aligned so that two busy workers never write to one cache line.
#[repr(align(128))]
// ANCHOR: worker
pub(crate) struct Worker {
    pub(crate) id: WorkerId,
    pub(crate) lock: WorkerLock,
    pub(crate) interrupter: Interrupter,
    /// Counted here, not in the pool, so that finishing a task touches nothing shared.
    pub(crate) completed: AtomicU64,
}
// ANCHOR_END: worker

impl Worker {
    pub(super) fn new(id: WorkerId, pool: &Pool) -> Self {
        Self {
            id,
            lock: WorkerLock::new(),
            interrupter: Interrupter::new(Some(pool.number)),
            completed: AtomicU64::new(0),
        }
    }
}

impl Pool {
    // ANCHOR: interrupt_idle
    /// Wakes the workers that are between tasks, so that they look at the pool again.
    /// Whoever has a `&Main` holds the main lock, so there is one interrupter at a time.
    pub(super) fn interrupt_idle_workers(&self, main: &Main) {
        for worker in &main.workers {
            self.interrupt_if_idle(worker);
        }
    }

    pub(super) fn interrupt_if_idle(&self, worker: &Worker) {
        match worker.lock.try_lock() {
            Some(_kept_idle) => {
                self.trace(Event::FindsIdle(worker.id));
                self.interrupt(worker);
            }
            None => self.trace(Event::Spares(worker.id)),
        }
    }
    // ANCHOR_END: interrupt_idle

    // ANCHOR: interrupt_all
    /// Interrupts busy workers too. One that has not started will see STOP for itself.
    pub(super) fn interrupt_workers(&self, main: &Main) {
        for worker in &main.workers {
            if worker.lock.has_started() {
                self.interrupt(worker);
            } else {
                self.trace(Event::TooEarly(worker.id));
            }
        }
    }
    // ANCHOR_END: interrupt_all

    #[track_caller]
    fn interrupt(&self, worker: &Worker) {
        worker.interrupter.interrupt();
        self.trace(Event::Interrupts(worker.id));
    }
}
