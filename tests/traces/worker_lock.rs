//! The traces behind the claims about the Worker lock.

use poolbook::scenario::Status;
use poolbook::{Pool, Queue, Task, ThreadPool, interrupt, sim};

use crate::support::{play, scenario, snapshot};

#[test]
fn shutdown_spares_busy_workers() {
    let played = play("shutdown-spares-busy-workers");
    let trace = &played.trace;
    assert!(trace.in_order(&["main spares w1", "main interrupts w2", "w2 leaves", "w1 finishes"]));
    assert_eq!(trace.count("* interrupts w1"), 0);
    assert_eq!(played.status("A"), Some(Status::Done));
    snapshot("shutdown-spares-busy-workers", trace);
}

#[test]
fn late_interrupt_misses_the_task() {
    let played = play("late-interrupt-misses-the-task");
    let trace = &played.trace;
    let order = ["w1 takes A", "t2 interrupts w1", "w1 locks A", "w1 clears-flag", "w1 runs A"];
    assert!(trace.in_order(&order));
    assert_eq!(played.status("A"), Some(Status::Running));
    let events =
        ["takes", "shuts-down", "finds-idle", "interrupts", "locks", "clears-flag", "runs"];
    snapshot("late-interrupt-misses-the-task", trace.only(&events));
    snapshot("figures/late-interrupt-misses-the-task", trace.only(&events).svg());
}

#[test]
fn a_worker_cannot_start_its_task_while_it_is_being_interrupted() {
    let (scenario, _) = scenario("late-interrupt-misses-the-task");
    // w1's second turn is all that it can do while t2 has its lock.
    let played = scenario.replay("t1 w1:takes t2:finds-idle w1 t2 w1").unwrap();
    assert!(played.trace.in_order(&["t2 finds-idle w1", "t2 interrupts w1", "w1 locks A"]));
    assert_eq!(played.status("A"), Some(Status::Running));
}

#[test]
fn interrupt_is_refused_before_the_worker_starts() {
    let played = play("interrupt-is-refused-before-the-worker-starts");
    let trace = &played.trace;
    assert!(trace.in_order(&["t2 too-early w1", "w1 begins", "w1 sets-flag", "w1 runs A"]));
    assert_eq!(trace.count("* interrupts"), 0);
    assert_eq!(played.status("A"), Some(Status::Interrupted));
    let events = ["starts", "stops", "too-early", "begins", "sets-flag", "runs", "sees-interrupt"];
    snapshot("interrupt-is-refused-before-the-worker-starts", trace.only(&events));
    snapshot("figures/interrupt-is-refused-before-the-worker-starts", trace.only(&events).svg());
}

/// Whether a task finds itself interrupted after it has done this to its own pool.
fn is_interrupted_after(action: fn(&Pool)) -> bool {
    sim::run(move || {
        let pool = ThreadPool::builder().max_size(1).queue(Queue::unbounded()).build().unwrap();
        let own_pool = pool.clone();
        let task = move || {
            action(&own_pool);
            interrupt::is_interrupted()
        };
        pool.submit(task).unwrap().get().unwrap()
    })
}

#[test]
fn a_task_interrupts_itself_only_by_shutdown_now() {
    assert!(!is_interrupted_after(Pool::shutdown));
    assert!(!is_interrupted_after(|pool| pool.set_core_size(0).unwrap()));
    assert!(is_interrupted_after(|pool| drop(pool.shutdown_now())));
}

#[test]
fn the_hooks_run_under_the_lock() {
    let trace = sim::run(|| {
        let pool = ThreadPool::builder().max_size(1).queue(Queue::unbounded());
        let pool = pool.before_execute(|pool, _| pool.shutdown());
        let pool = pool.after_execute(|pool, _, _| pool.shutdown()).build().unwrap();
        pool.execute(Task::new(|| ()).named("A")).unwrap();
        pool.join().unwrap();
        sim::trace()
    });
    assert!(trace.in_order(&["w1 spares w1", "w1 runs A", "w1 spares w1", "w1 unlocks"]));
    assert_eq!(trace.count("* interrupts"), 0);
}

#[test]
fn a_worker_that_has_not_begun_counts_as_active() {
    sim::run(|| {
        let pool = ThreadPool::single();
        pool.prestart_core_thread();
        assert_eq!(pool.stats().active, 1);
        sim::settle();
        assert_eq!(pool.stats().active, 0);
    });
}

#[test]
fn a_task_in_the_hand_is_neither_active_nor_queued() {
    let stats = sim::replay("t1 w1:takes t2", || {
        let pool = ThreadPool::single();
        pool.prestart_core_thread();
        sim::settle();
        let (one, two) = (pool.clone(), pool.clone());
        sim::spawn("t1", move || one.execute(|| ()).unwrap());
        let stats = sim::spawn("t2", move || two.stats()).join();
        pool.close().unwrap();
        (stats, pool.stats())
    });
    let (during, after) = stats.unwrap();
    assert_eq!((during.task_count(), after.completed), (0, 1));
}

#[test]
fn a_task_does_not_interrupt_itself() {
    let trace = play("a-task-does-not-interrupt-itself").trace;
    assert!(trace.in_order(&["w1 runs A", "w1 shuts-down", "w1 spares w1"]));
    assert_eq!(trace.count("* interrupts"), 0);
    snapshot("a-task-does-not-interrupt-itself", trace);
}
