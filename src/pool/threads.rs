//! The operating system's threads behind the workers: starting them, and seeing them really gone.
//!
//! Chapter: book/src/shutdown.md

use std::io;
use std::sync::Arc;

use super::factory::ThreadSettings;
use super::task::Task;
use super::worker::Worker;
use super::{Main, Pool};
use crate::sync::{self, JoinHandle, Mutex};
use crate::trace::event::{Event, WorkerId};

// ANCHOR: threads
#[derive(Default)]
pub(crate) struct Threads {
    pub(crate) started: u64,
    pub(crate) live: Vec<(WorkerId, JoinHandle)>,
    /// Each thread that ends joins the one that ended before it. So handles never pile up, and
    /// joining this one waits for every retired thread.
    pub(crate) last_retired: Option<JoinHandle>,
}
// ANCHOR_END: threads

impl Pool {
    /// Starts a thread in `worker_main`. It takes `first_task` only on success.
    pub(super) fn spawn_worker(
        &self,
        main: &mut Main,
        settings: ThreadSettings,
        first_task: &mut Option<Task>,
    ) -> io::Result<Arc<Worker>> {
        let worker = Arc::new(Worker::new(WorkerId(main.threads.started + 1), self));
        sync::announce(&worker);
        let task_id = first_task.as_ref().map(Task::id);

        // A spawn that fails drops its closure, so the task must not live only there.
        let parcel = Arc::new(Mutex::new(first_task.take()));
        let (pool, its_worker, its_parcel) = (self.share(), worker.clone(), parcel.clone());
        let thread = sync::spawn(settings.name, settings.stack_size, move || {
            let first_task = its_parcel.lock().take();
            drop(its_parcel);
            pool.worker_main(&its_worker, first_task);
            pool.retire_thread(its_worker.id);
        });
        let thread = thread.inspect_err(|_| *first_task = parcel.lock().take())?;

        main.threads.started += 1;
        main.threads.live.push((worker.id, thread));
        self.trace(Event::Starts(worker.id, task_id));
        Ok(worker)
    }

    fn retire_thread(&self, id: WorkerId) {
        self.trace(Event::Ends);
        let mut main = self.main.lock();
        // If our handle is not here, `join_threads` has it.
        let Some(place) = main.threads.live.iter().position(|(live, _)| *live == id) else {
            return;
        };
        let (_, mine) = main.threads.live.remove(place);
        let previous = main.threads.last_retired.replace(mine);
        drop(main);
        if let Some(previous) = previous {
            previous.join();
        }
    }

    /// Waits for every thread of a terminated pool.
    pub(super) fn join_threads(&self) {
        let _one_joiner = self.joining.lock();
        let mut main = self.main.lock();
        let mut threads: Vec<_> = main.threads.live.drain(..).map(|(_, thread)| thread).collect();
        threads.extend(main.threads.last_retired.take());
        drop(main);
        threads.into_iter().for_each(JoinHandle::join);
    }
}
