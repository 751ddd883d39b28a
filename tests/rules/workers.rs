//! What workers do around a task, and between tasks.

use poolbook::{FutureState, Queue, Task, ThreadPool, interrupt, sim};

use crate::kit::*;

/// The before-hook, the task and the after-hook run in that order, all on the worker, which counts
/// as active throughout.
#[test]
fn rule_16_hooks_surround_the_task_on_an_active_worker() {
    sim::run(|| {
        let pool = sized(1, 1, Queue::unbounded())
            .before_execute(|pool, _| sim::note(&format!("before {}", pool.stats().active)))
            .after_execute(|pool, _, _| sim::note(&format!("after {}", pool.stats().active)))
            .build()
            .unwrap();
        pool.execute(|| sim::note("task")).unwrap();
        sim::settle();
        assert!(sim::trace().in_order(&["w1 notes before 1", "w1 notes task", "w1 notes after 1"]));
        assert_eq!(pool.stats().active, 0);
    });
}

/// A panic in a bare task or in a hook ends the worker, and another replaces it. If the
/// before-hook panics, the task and the after-hook are skipped, yet the task counts as completed.
/// (Its future resolves: D1. The process's panic hook stands in for Java's uncaught handler.)
#[test]
fn rule_17_a_panic_replaces_the_worker() {
    for (culprit, expected) in
        [("before", "before"), ("task", "before task after"), ("after", "before task after")]
    {
        sim::run(move || {
            let log = Log::new();
            let step = |name| {
                let log = log.clone();
                move || {
                    log.push(name);
                    if name == culprit {
                        fail(name)
                    }
                }
            };
            let (before, after) = (step("before"), step("after"));
            let pool = sized(1, 1, Queue::unbounded())
                .before_execute(move |_, _| before())
                .after_execute(move |_, _, _| after())
                .build()
                .unwrap();
            pool.execute(step("task")).unwrap();
            sim::settle();
            assert_eq!(log.take().join(" "), expected);
            assert!(sim::trace().in_order(&["w1 dies", "w1 starts w2"]));
            assert_eq!((pool.stats().workers, pool.stats().completed), (1, 1));
        });
    }
}

/// Once the pool is stopping, a worker that dies is not replaced.
#[test]
fn rule_17_no_replacement_after_shutdown_now() {
    sim::run(|| {
        let pool = ThreadPool::single();
        pool.execute(|| interrupt::sleep(FOR_EVER).unwrap_or_else(|_| fail("stopped"))).unwrap();
        pool.shutdown_now();
        pool.join().unwrap();
        assert_eq!((sim::trace().count("w1 dies"), sim::trace().count("* starts")), (1, 1));
    });
}

/// A task starts with its interrupt flag clear. Setters and shutdown never interrupt a busy worker.
#[test]
fn rule_18_only_a_stop_interrupts_a_task() {
    sim::run(|| {
        let pool = sized(1, 2, Queue::unbounded()).build().unwrap();
        pool.execute(|| interrupt::current().interrupt()).unwrap();
        let sleeper = pool.submit(|| interrupt::sleep(secs(9))).unwrap();
        sim::settle();
        pool.set_sizes(0, 1).unwrap();
        pool.set_keep_alive(secs(1)).unwrap();
        pool.set_core_timeout(true).unwrap();
        pool.shutdown();
        assert_eq!(sleeper.get(), Ok(Ok(())));
    });
}

/// A worker that has not begun its loop cannot be interrupted. Under STOP, its task starts with
/// the flag set all the same.
#[test]
fn rule_18_a_task_that_starts_under_stop_has_its_flag_set() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let flag = pool.submit(interrupt::is_interrupted).unwrap();
        pool.shutdown_now();
        assert_eq!(flag.get(), Ok(true));
        assert!(sim::trace().in_order(&["main too-early w1", "w1 sets-flag"]));
    });
}

/// Workers that time out together never take the pool below core.
#[test]
fn rule_19_time_outs_stop_at_core() {
    for seed in 0..100 {
        let workers = sim::random(seed, || {
            let pool = sized(2, 5, Queue::hand_off()).build().unwrap();
            (0..5).for_each(|_| _ = pool.execute(nap(secs(1))).unwrap());
            sim::advance(secs(61));
            (pool.stats().workers, sim::trace().count("* starts"))
        });
        assert_eq!(workers.unwrap(), (2, 5), "seed {seed}");
    }
}

/// The last worker stays while anything is queued, even if it has timed out.
#[test]
fn rule_19_the_last_worker_stays_for_the_queue() {
    let test = || {
        let pool = sized(0, 1, Queue::unbounded()).build().unwrap();
        pool.execute(|| ()).unwrap();
        sim::settle();
        let (task, future) = Task::with_future(|| ());
        let submitter = pool.clone();
        sim::spawn("t1", || sim::advance(secs(60)));
        sim::spawn("t2", move || submitter.execute(task.named("B")).unwrap());
        sim::settle();
        assert_eq!(future.state(), FutureState::Succeeded);
        sim::trace()
    };
    let trace = sim::replay("t1 w1:times-out t2 w1", test).unwrap();
    assert!(trace.in_order(&["w1 times-out", "t2 queues B", "w1 runs B"]));
    assert_eq!(trace.count("* starts"), 1);
}
