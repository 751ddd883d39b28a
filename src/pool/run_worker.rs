//! A worker's loop: get a task, look busy, run it between the hooks, and again.
//!
//! Chapter: book/src/run-worker.md

use std::sync::Arc;

use super::Pool;
use super::panic::{contain, drop_quietly};
use super::task::Task;
use super::worker::Worker;
use super::worker_exit::{Exit, Next};
use crate::trace::event::Event;

impl Pool {
    /// The whole life of a worker's thread.
    pub(super) fn worker_main(&self, worker: &Arc<Worker>, mut first_task: Option<Task>) {
        worker.interrupter.adopt_this_thread();
        worker.lock.open();
        self.trace(Event::Begins(worker.id, first_task.as_ref().map(Task::id)));
        loop {
            // Tasks and hooks are contained further in. This is for a user's queue that panics.
            let exit = contain(|| self.run_worker(worker, first_task.take()));
            if self.process_worker_exit(worker, exit.unwrap_or(Exit::Abrupt)) == Next::Leave {
                return;
            }
        }
    }

    // ANCHOR: run_worker
    fn run_worker(&self, worker: &Worker, mut first_task: Option<Task>) -> Exit {
        while let Some(task) = first_task.take().or_else(|| self.get_task(worker)) {
            let busy = worker.lock.lock();
            self.trace(Event::Locks(task.id()));
            self.settle_interrupt(worker);
            let survived = self.run_between_hooks(task);
            worker.completed.fetch_add(1);
            drop(busy);
            if !survived {
                return Exit::Abrupt;
            }
            self.trace(Event::Unlocks);
        }
        Exit::Normal
    }
    // ANCHOR_END: run_worker

    // ANCHOR: settle_interrupt
    /// A task starts with its flag set if the pool is stopping, and clear if not.
    fn settle_interrupt(&self, worker: &Worker) {
        let mut stopping = self.read_ctl().is_stopping();
        // A flag that is set now was meant for the idle worker, or for the last task...
        if !stopping && worker.interrupter.clear() {
            self.trace(Event::ClearsFlag);
            // ...unless `shutdown_now` set it since we looked.
            stopping = self.read_ctl().is_stopping();
        }
        if stopping {
            worker.interrupter.interrupt();
            self.trace(Event::SetsFlag);
        }
    }
    // ANCHOR_END: settle_interrupt

    // ANCHOR: run_between_hooks
    /// False if the task or a hook panicked.
    fn run_between_hooks(&self, task: Task) -> bool {
        let id = task.id();
        if self.before_execute(&task).is_err() {
            self.trace(Event::Skips(id));
            drop_quietly(task);
            return false;
        }
        self.trace(Event::Runs(id));
        let panic = contain(|| task.run_here()).err();
        self.trace(if panic.is_some() { Event::Panics(id) } else { Event::Finishes(id) });
        self.after_execute(id, panic.as_ref()).is_ok() && panic.is_none()
    }
    // ANCHOR_END: run_between_hooks
}
