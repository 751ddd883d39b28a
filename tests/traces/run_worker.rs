//! The traces behind the claims about a worker's loop, its hooks and its exit.

use std::sync::mpsc;

use poolbook::scenario::Status;
use poolbook::{Queue, RunState, TaskError, ThreadPool, sim};

use crate::support::{play, seconds, snapshot, what_if};

#[test]
fn panic_replaces_the_worker() {
    let played = play("panic-replaces-the-worker");
    let story = ["w1 dies", "w1 starts w2", "main shuts-down", "w2 dies", "w2 starts w3"];
    assert!(played.trace.in_order(&story));
    assert_eq!(played.trace.count("w3 starts"), 0);
    let stats = played.steps.last().unwrap().stats;
    assert_eq!((stats.state, stats.completed, stats.largest), (RunState::Terminated, 3, 1));
    let shown = ["starts", "runs", "panics", "dies", "shuts-down", "terminates"];
    snapshot("panic-replaces-the-worker", played.trace.only(&shown));
}

#[test]
fn a_surplus_worker_is_replaced_too() {
    let played = play("a-surplus-worker-is-replaced-too");
    assert!(played.trace.in_order(&["w2 dies", "w2 starts w3"]));
    assert_eq!(played.trace.count("w3 runs"), 0);
    assert_eq!(seconds(&played, "w3 retires"), 60);
    let shown = ["starts", "panics", "dies", "waits", "retires"];
    snapshot("a-surplus-worker-is-replaced-too", played.trace.only(&shown));
}

#[test]
fn a_worker_without_a_successor_stays() {
    let played = play("a-worker-without-a-successor-stays");
    assert!(played.trace.in_order(&["w1 dies", "w1 keeps-serving", "w1 runs B"]));
    assert_eq!(played.steps.last().unwrap().stats.workers, 1);
    let shown = ["runs", "queues", "panics", "dies", "replaces", "keeps-serving"];
    snapshot("a-worker-without-a-successor-stays", played.trace.only(&shown));
}

#[test]
fn a_cleared_interrupt_is_restored() {
    let played = play("a-cleared-interrupt-is-restored");
    let story = ["w1 locks B", "t2 interrupts w1", "w1 clears-flag", "w1 sets-flag", "w1 runs B"];
    assert!(played.trace.in_order(&story));
    assert_eq!(played.status("B"), Some(Status::Interrupted));
    let shown = ["locks", "stops", "interrupts", "clears-flag", "sets-flag", "sees-interrupt"];
    snapshot("a-cleared-interrupt-is-restored", played.trace.only(&shown).timeline());
}

#[test]
fn submitted_tasks_that_panic_cost_no_thread() {
    let played = what_if("panic-replaces-the-worker", "execute", "submit");
    assert_eq!((played.trace.count("* starts"), played.trace.count("* dies")), (1, 0));
    assert_eq!(played.status("C"), Some(Status::Panicked));
}

#[test]
fn a_panicking_before_hook_empties_the_queue_one_thread_at_a_time() {
    let trace = sim::run(|| {
        let pool = ThreadPool::builder().max_size(1).queue(Queue::bounded(10));
        let pool = pool.before_execute(|_, _| panic!("a broken hook")).build().unwrap();
        let futures: Vec<_> = (0..3).map(|_| pool.submit(|| ()).unwrap()).collect();
        assert!(futures.iter().all(|future| future.get() == Err(TaskError::Dropped)));
        sim::settle();
        assert_eq!(pool.stats().completed, 3);
        sim::trace()
    });
    assert_eq!(["* runs", "* skips", "* starts"].map(|event| trace.count(event)), [0, 3, 4]);
}

#[test]
fn a_hook_may_call_the_pool_and_counts_as_busy() {
    let (report, seen) = mpsc::channel();
    let pool = ThreadPool::builder().max_size(1).queue(Queue::bounded(1));
    let pool = pool.after_execute(move |pool, _, _| report.send(pool.stats()).unwrap());
    let pool = pool.build().unwrap();
    pool.execute(|| ()).unwrap();
    let stats = seen.recv().unwrap();
    assert_eq!((stats.active, stats.completed), (1, 0));
    pool.close().unwrap();
}
