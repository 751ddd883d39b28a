//! The traces behind the claims about rejection policies.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use poolbook::scenario::Status;
use poolbook::{Policy, Queue, TaskError, ThreadPool, interrupt, sim};

use crate::support::{play, snapshot, what_if};

const FATES: &[&str] = &["runs", "queues", "shuts-down", "rejected", "caller-runs", "discards"];

#[test]
fn four_rejection_policies() {
    let played = play("four-rejection-policies");
    let fates = ["B", "C", "D", "E", "F"].map(|task| played.status(task).unwrap());
    use Status::*;
    assert_eq!(fates, [Discarded, Rejected, CallerRan, Discarded, Queued]);
    assert_eq!(played.trace.count("main accepted"), 5);
    assert_eq!(played.steps.last().unwrap().stats.completed, 0);
    snapshot("four-rejection-policies", played.trace.only(FATES));
}

#[test]
fn quiet_policies_drop_after_shutdown() {
    let played = play("quiet-policies-drop-after-shutdown");
    let fates = ["B", "C", "D"].map(|task| played.status(task).unwrap());
    assert_eq!(fates, [Status::Queued, Status::Discarded, Status::Discarded]);
    assert!(played.trace.in_order(&["main accepted C", "main accepted D"]));
    snapshot("quiet-policies-drop-after-shutdown", played.trace.only(FATES));
}

#[test]
fn discard_oldest_with_nothing_to_evict() {
    let played = play("discard-oldest-with-nothing-to-evict");
    assert_eq!(played.status("A"), Some(Status::Running));
    assert_eq!(played.status("B"), Some(Status::Discarded));
    let shown = ["runs", "finds-no-room", "at-limit", "discards"];
    snapshot("discard-oldest-with-nothing-to-evict", played.trace.only(&shown));
}

#[test]
fn discard_oldest_can_lose_both() {
    let trace = play("discard-oldest-can-lose-both").trace;
    assert!(trace.in_order(&["t1 discards B", "t2 shuts-down", "t1 discards C", "t1 accepted C"]));
    let shown = ["queues", "finds-no-room", "discards", "shuts-down", "accepted"];
    snapshot("discard-oldest-can-lose-both", trace.only(&shown).timeline());
}

#[test]
fn no_policy_hides_a_missing_thread() {
    for policy in ["discard", "discard-oldest", "caller-runs"] {
        let policy = format!("policy={policy}");
        let played = what_if("no-policy-hides-a-missing-thread", "policy=discard", &policy);
        assert_eq!(played.status("A"), Some(Status::Rejected));
    }
    let shown = ["spawn-fails", "queues", "takes-back", "rejected"];
    let trace = play("no-policy-hides-a-missing-thread").trace;
    snapshot("no-policy-hides-a-missing-thread", trace.only(&shown));
}

/// A simulated pool that can take nothing more.
fn saturated(policy: Policy) -> ThreadPool {
    let pool = ThreadPool::builder().max_size(1).queue(Queue::hand_off()).policy(policy);
    let pool = pool.build().unwrap();
    pool.execute(|| _ = interrupt::sleep(Duration::MAX)).unwrap();
    pool
}

#[test]
fn the_future_of_a_discarded_task_says_so() {
    sim::run(|| {
        let pool = saturated(Policy::Discard);
        assert_eq!(pool.submit(|| 42).unwrap().get(), Err(TaskError::Dropped));
        pool.shutdown_now();
    });
}

#[test]
fn a_task_that_its_caller_runs_panics_in_its_caller() {
    let pool = saturated(Policy::CallerRuns);
    let call = || pool.execute(|| panic!("in the caller"));
    assert!(panic::catch_unwind(call).is_err());
    let future = pool.submit(|| -> () { panic!("in a future") }).unwrap();
    assert!(matches!(future.get(), Err(TaskError::Panicked(_))));
    assert_eq!((pool.stats().workers, pool.stats().completed), (1, 0));
    pool.shutdown_now();
}

#[test]
fn a_policy_that_calls_execute_calls_itself() {
    sim::run(|| {
        let depth = Arc::new(AtomicUsize::new(0));
        let seen = depth.clone();
        let pool = saturated(Policy::custom(move |pool, rejected| {
            if depth.fetch_add(1, SeqCst) + 1 == 10 {
                return Err(rejected);
            }
            pool.execute(rejected.into_task()).map(drop)
        }));
        assert!(pool.execute(|| ()).is_err());
        assert_eq!(seen.load(SeqCst), 10);
        pool.shutdown_now();
    });
}
