//! Panics that fight back.

use std::panic;

use poolbook::{Queue, ScheduledPool, Task, TaskError, TaskQueue, ThreadPool};

use crate::kit::*;

/// A payload whose `Drop` panics with another, this many deep.
struct Bomb(u64);

impl Drop for Bomb {
    fn drop(&mut self) {
        if let Some(depth) = self.0.checked_sub(1) {
            explode(depth)
        }
    }
}

fn explode(depth: u64) {
    panic::resume_unwind(Box::new(Bomb(depth)))
}

const DEPTHS: [u64; 3] = [1, 3, u64::MAX];

#[test]
fn a_payload_whose_drop_panics_costs_only_its_task() {
    for_real(|| {
        for depth in DEPTHS {
            let pool = ThreadPool::single();
            pool.execute(move || explode(depth)).unwrap();
            let future = pool.submit(move || explode(depth)).unwrap();
            future.on_done(move || explode(depth));
            assert!(matches!(future.get(), Err(TaskError::Panicked(_))));
            assert_eq!(pool.submit(|| "alive").unwrap().get(), Ok("alive"));
            pool.close().unwrap();
            assert_eq!(pool.stats().completed, 3);

            let timers = ScheduledPool::new(1);
            let periodic = timers.schedule_at_fixed_rate(NOW, secs(1), move || explode(depth));
            assert!(matches!(periodic.unwrap().get(), Err(TaskError::Panicked(_))));
            timers.close().unwrap();
        }
    });
}

#[test]
fn hooks_and_the_factory_may_throw_such_payloads_too() {
    for_real(|| {
        for depth in DEPTHS {
            let pool = sized(1, 1, Queue::unbounded())
                .thread_factory(move |n| {
                    if n == 1 {
                        explode(depth);
                    }
                    Ok(Default::default())
                })
                .before_execute(move |_, task| task.name().map_or((), |_| explode(depth)))
                .after_execute(move |_, _, _| explode(depth))
                .terminated(move |_| explode(depth))
                .build()
                .unwrap();
            let log = Log::new();
            pool.execute(Task::new(log.task("skipped")).named("skipped")).unwrap();
            pool.execute(log.task("ran")).unwrap();
            pool.close().unwrap();
            assert_eq!((log.take(), pool.stats().completed), (vec!["ran"], 2));
        }
    });
}

#[test]
fn a_payload_whose_drop_calls_the_pool_deadlocks_nothing() {
    for_real(|| {
        let (pool, log) = (ThreadPool::single(), Log::new());
        let (own, follow_up) = (pool.clone(), log.task("ran"));
        let payload = on_drop(move || {
            own.execute(follow_up).unwrap();
            own.shutdown();
        });
        pool.execute(|| panic::resume_unwind(Box::new(payload))).unwrap();
        pool.join().unwrap();
        assert_eq!((log.take(), pool.stats().completed), (vec!["ran"], 2));
    });
}

/// Last in, first out. The first time that it has a task to give, it panics.
#[derive(Default)]
struct Flaky {
    tasks: Vec<Task>,
    has_panicked: bool,
}

impl TaskQueue for Flaky {
    fn push(&mut self, task: Task) -> Result<(), Task> {
        self.tasks.push(task);
        Ok(())
    }

    fn pop(&mut self) -> Option<Task> {
        if !self.tasks.is_empty() && !std::mem::replace(&mut self.has_panicked, true) {
            return fail("the queue");
        }
        self.tasks.pop()
    }

    fn len(&self) -> usize {
        self.tasks.len()
    }

    fn iter(&self) -> Box<dyn Iterator<Item = &Task> + '_> {
        Box::new(self.tasks.iter().rev())
    }

    fn remove_where(&mut self, chosen: &mut dyn FnMut(&Task) -> bool) -> Vec<Task> {
        self.tasks.extract_if(.., |task| chosen(task)).collect()
    }
}

#[test]
fn a_users_queue_that_panics_costs_only_a_worker() {
    for_real(|| {
        let pool = sized(0, 1, Queue::custom(Flaky::default())).build().unwrap();
        assert_eq!(pool.submit(|| "ran").unwrap().get(), Ok("ran"));
        pool.close().unwrap();
    });
}
