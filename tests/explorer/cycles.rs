//! Threads that go round for ever are reported, and threads that only wait their turn are not.

use std::time::Duration;

use poolbook::sim::{self, Explorer, Invariant};
use poolbook::{Queue, Task, TaskId, TaskQueue, ThreadPool};

use crate::values;

/// Says that its task is due, and keeps it for as long as `holds_on` says.
struct Grudging<F>(Option<Task>, F);

impl<F: FnMut() -> bool + Send + 'static> TaskQueue for Grudging<F> {
    fn push(&mut self, task: Task) -> Result<(), Task> {
        self.0 = Some(task);
        Ok(())
    }

    fn pop(&mut self) -> Option<Task> {
        self.0.take_if(|_| !self.1())
    }

    fn next_due_in(&self) -> Option<Duration> {
        self.0.as_ref().map(|_| Duration::ZERO)
    }

    fn len(&self) -> usize {
        self.0.iter().len()
    }

    fn iter(&self) -> Box<dyn Iterator<Item = &Task> + '_> {
        Box::new(self.0.iter())
    }

    fn remove(&mut self, id: TaskId) -> Option<Task> {
        self.0.take_if(|task| task.id() == id)
    }

    fn remove_where(&mut self, chosen: &mut dyn FnMut(&Task) -> bool) -> Vec<Task> {
        self.0.take_if(|task| chosen(task)).into_iter().collect()
    }
}

/// A pool whose one worker is about to be offered a task.
fn offered_a_task(holds_on: impl FnMut() -> bool + Send + 'static) -> (ThreadPool, TaskId) {
    let queue = Queue::custom(Grudging(None, holds_on));
    let pool = ThreadPool::builder().core_size(1).max_size(1).queue(queue).build().unwrap();
    pool.prestart_core_thread();
    sim::settle();
    let (same, task) = (pool.clone(), Task::new(|| ()));
    let id = task.id();
    sim::spawn("t1", move || same.execute(task).is_ok()).join();
    (pool, id)
}

#[test]
fn a_worker_that_goes_round_for_ever_is_reported_with_its_cycle() {
    let test = || {
        let _pool = offered_a_task(|| true);
        sim::settle();
    };
    let found = Explorer::new().max_operations(10_000).explore(test);
    let [violation] = &found.violations[..] else { panic!("{:?}", found.violations) };
    assert_eq!((found.complete, violation.invariant), (true, Invariant::ComesToRest));
    assert_eq!(
        violation.message,
        "The turns `w1:waits` lead back to the same state, so w1 can go round for ever."
    );
    assert!(violation.schedule.ends_with("w1:waits"), "{}", violation.schedule);
    assert!(violation.trace.records().len() < 50);
}

#[test]
fn a_cycle_that_lasts_only_while_another_thread_is_kept_waiting_is_none() {
    let found = values(&Explorer::new().max_operations(10_000), || {
        let (pool, id) = offered_a_task(|| true);
        pool.remove(id).is_some()
    });
    assert_eq!(found, [true]);
}

/// The count is hidden from the search, so after one lap it takes the state for the same.
#[test]
fn a_cycle_that_does_not_last_is_not_reported_and_the_search_is_not_called_complete() {
    let found = sim::explore(|| {
        let mut refusals = 0..20;
        let _pool = offered_a_task(move || refusals.next().is_some());
        sim::settle();
    });
    assert!(found.violations.is_empty() && !found.complete);
}

/// Only its digest shows that the queue is left as it was.
#[test]
fn a_thread_that_edits_the_queue_for_ever_is_reported_with_a_schedule_that_replays() {
    let test = || {
        let pool = ThreadPool::fixed(1).unwrap();
        sim::spawn("t1", move || {
            loop {
                pool.purge();
            }
        });
        sim::settle();
    };
    let found = Explorer::new().max_operations(10_000).explore(test);
    let [violation] = &found.violations[..] else { panic!("{:?}", found.violations) };
    assert_eq!(violation.invariant, Invariant::ComesToRest);
    let Err(sim::Error::Violation(again)) = sim::replay(&violation.schedule, test) else {
        panic!("{} does not replay", violation.schedule)
    };
    assert_eq!(again.invariant, Invariant::ComesToRest);
}

#[test]
fn a_thread_that_edits_the_queue_while_it_polls_gives_way_in_a_replay_as_in_the_search() {
    let test = || {
        let pool = ThreadPool::fixed(1).unwrap();
        let same = pool.clone();
        let poller = sim::spawn("t1", move || {
            let is_shut_down = |_| {
                same.purge();
                same.is_shutdown()
            };
            (0..1000).position(is_shut_down).map(|polls| polls > 0)
        });
        sim::spawn("t2", move || pool.shutdown()).join();
        poller.join()
    };
    let found = sim::explore(test);
    let values: Vec<_> = found.outcomes.iter().map(|outcome| outcome.value).collect();
    assert_eq!(values, [Some(false), Some(true)], "it never runs out of tries");
    for outcome in found.outcomes {
        assert_eq!(sim::replay(&outcome.schedule, test).unwrap(), outcome.value);
    }
}
