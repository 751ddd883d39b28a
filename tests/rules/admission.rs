//! Where a new task goes, and what becomes of one that is refused.

use poolbook::{FutureState, Policy, Queue, Reason, ThreadPool, sim};

use crate::kit::*;

/// Below core a task starts a worker, even beside an idle one. Otherwise it is queued, if that
/// takes no waiting. Otherwise it starts a worker, up to max. Otherwise it is rejected.
#[test]
fn rule_09_core_then_queue_then_max_then_reject() {
    sim::run(|| {
        let pool = sized(2, 3, Queue::bounded(1)).build().unwrap();
        pool.execute(|| ()).unwrap();
        sim::settle();
        let steps = [(); 5].map(|()| {
            let is_accepted = pool.execute(nap(secs(1))).is_ok();
            sim::settle();
            let stats = pool.stats();
            (is_accepted, stats.workers, stats.active, stats.queued)
        });
        let accepted = [(true, 2, 1, 0), (true, 2, 2, 0), (true, 2, 2, 1), (true, 3, 3, 1)];
        assert_eq!((&steps[..4], steps[4]), (&accepted[..], (false, 3, 3, 1)));
    });
}

/// After queuing a task, the submitter looks again. If the pool has been shut down and the task
/// can be taken back, it is rejected. Otherwise, if there is no worker, one is started.
#[test]
fn rule_10_the_submitter_looks_again_after_queuing() {
    let race = |schedule| {
        let test = || {
            let pool = sized(0, 1, Queue::unbounded()).build().unwrap();
            let (one, two) = (pool.clone(), pool.clone());
            let submitter = sim::spawn("t1", move || one.execute(|| ()).is_ok());
            sim::spawn("t2", move || two.shutdown());
            pool.join().unwrap();
            (submitter.join(), sim::trace().count("t1 takes-back"), pool.stats().completed)
        };
        sim::replay(schedule, test).unwrap()
    };
    assert_eq!(race("t1:queues t2 t1"), (false, 1, 0));
    assert_eq!(race("t1 t2"), (true, 0, 1));
}

/// Behind an unbounded queue max means nothing, and core 0 gives one worker. Behind a bounded one,
/// a task that makes the pool grow overtakes those that are queued.
#[test]
fn rule_11_the_queue_decides_whether_max_matters() {
    sim::run(|| {
        let pool = sized(0, 9, Queue::unbounded()).build().unwrap();
        (0..50).for_each(|_| _ = pool.execute(nap(secs(1))).unwrap());
        pool.close().unwrap();
        assert_eq!(pool.stats().largest, 1);

        let (pool, order) = (sized(1, 2, Queue::bounded(1)).build().unwrap(), Log::new());
        for number in 1..=3 {
            let start = order.task(number);
            pool.execute(move || (start(), nap(secs(1))()).1).unwrap();
        }
        pool.close().unwrap();
        assert_eq!(order.take(), [1, 3, 2]);
    });
}

/// A hand-off queue takes a task only if a worker is already waiting. That the last task has
/// finished is not enough.
#[test]
fn rule_12_a_hand_off_needs_a_waiting_worker() {
    let found = sim::explore(|| {
        let pool = sized(1, 1, Queue::hand_off()).build().unwrap();
        let submitter = sim::spawn("t1", move || {
            pool.submit(|| ()).unwrap().get().unwrap();
            (pool.execute(|| ()).is_ok(), pool)
        });
        sim::settle();
        submitter.join().0
    });
    assert!(found.complete && found.violations.is_empty());
    assert_eq!(found.outcomes.len(), 2, "the second task may be accepted, or rejected");
}

/// A factory may refuse a thread, or panic. Either way the count is rolled back, and termination
/// is tried again. (Java can then leave a task queued for ever, or both queue it and throw: D2.)
#[test]
fn rule_13_a_failed_start_is_rolled_back() {
    for factory in [no_threads, |_| fail("the factory")] {
        let test = move || {
            let pool = sized(1, 1, Queue::unbounded()).thread_factory(factory).build().unwrap();
            assert!(matches!(pool.execute(|| ()).unwrap_err().reason(), Reason::NoThread(_)));
            assert_eq!(sim::trace().records().last().unwrap().workers(), 0);

            let (one, two) = (pool.clone(), pool.clone());
            sim::spawn("t1", move || assert!(!one.prestart_core_thread()));
            sim::spawn("t2", move || two.shutdown());
            pool.join().unwrap();
            sim::trace()
        };
        let trace = sim::replay("t1:reserves t2 t1", test).unwrap();
        assert!(trace.in_order(&["t2 shuts-down", "t1 spawn-fails", "t1 terminates"]));
    }
}

/// A pool with a busy worker, and a full queue whose task logs "old".
fn full(policy: Policy, log: &Log<&'static str>) -> ThreadPool {
    let hook_log = log.clone();
    let pool = sized(1, 1, Queue::bounded(1)).policy(policy);
    let pool = pool.after_execute(move |_, _, _| hook_log.push("hook")).build().unwrap();
    pool.execute(nap(secs(1))).unwrap();
    pool.execute(log.task("old")).unwrap();
    pool
}

/// Abort returns an error and Discard does nothing. CallerRuns runs the task on the submitter,
/// without hooks and uncounted. DiscardOldest drops the head of the queue and tries again. After
/// a shutdown, all but Abort just drop the new task.
#[test]
fn rule_14_the_four_policies() {
    let outcome = |policy, is_shut_down| {
        sim::run(move || {
            let log = Log::new();
            let pool = full(policy, &log);
            if is_shut_down {
                pool.shutdown();
            }
            let is_ok = pool.execute(log.task("new")).is_ok();
            pool.close().unwrap();
            assert_eq!(pool.stats().completed, 2);
            (is_ok, log.take().join(" "))
        })
    };
    let untouched = String::from("hook old hook");
    assert_eq!(outcome(Policy::Abort, false), (false, untouched.clone()));
    assert_eq!(outcome(Policy::Abort, true), (false, untouched.clone()));
    assert_eq!(outcome(Policy::Discard, false), (true, untouched.clone()));
    assert_eq!(outcome(Policy::CallerRuns, false), (true, "new hook old hook".into()));
    assert_eq!(outcome(Policy::DiscardOldest, false), (true, "hook new hook".into()));
    for policy in [Policy::Discard, Policy::CallerRuns, Policy::DiscardOldest] {
        assert_eq!(outcome(policy, true), (true, untouched.clone()));
    }
}

/// No policy gives a dropped task's future a value, or cancels it. (In Java it stays pending for
/// ever. Here the drop itself resolves it: D1.)
#[test]
fn rule_15_a_policy_leaves_the_future_to_the_task() {
    sim::run(|| {
        let kept = Log::new();
        let keeper = kept.clone();
        let keep = Policy::custom(move |_, rejected| {
            keeper.push(rejected.into_task());
            Ok(())
        });
        let future = full(keep, &Log::new()).submit(|| ()).unwrap();
        sim::advance(secs(60));
        assert_eq!(future.state(), FutureState::Pending);
        drop(kept.take());
        assert_eq!(future.state(), FutureState::Dropped);
    });
}
