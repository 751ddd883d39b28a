//! The traces behind the claims about futures, cancellation and batches.

use std::time::Duration;

use poolbook::scenario::Status;
use poolbook::{ThreadPool, interrupt, sim};

use crate::support::{play, scenario, snapshot};

#[test]
fn panic_in_a_future_keeps_the_worker() {
    let played = play("panic-in-a-future-keeps-the-worker");
    assert!(played.trace.in_order(&["w1 resolves A", "w1 finishes A", "w1 runs B"]));
    assert_eq!((played.status("A"), played.trace.count("* dies")), (Some(Status::Panicked), 0));
    assert!(!played.steps.last().unwrap().ok, "the cancel comes too late");
    snapshot("panic-in-a-future-keeps-the-worker", &played.trace);
}

#[test]
fn cancel_ends_the_future_not_the_task() {
    let played = play("cancel-ends-the-future-not-the-task");
    let trace = &played.trace;
    assert!(trace.in_order(&["main cancels A", "w1 sees-interrupt A", "w1 finishes A"]));
    assert_eq!(trace.count("* resolves A"), 0);
    assert_eq!(trace.matching("w1 runs B")[0].time(), Duration::from_secs(600));
    snapshot("cancel-ends-the-future-not-the-task", trace);
}

#[test]
fn cancelled_future_keeps_its_queue_slot() {
    let played = play("cancelled-future-keeps-its-queue-slot");
    let order = [
        "main cancels B",
        "main rejected C",
        "main purges B",
        "main queues D",
        "w1 finds-cancelled D",
    ];
    assert!(played.trace.in_order(&order));
    assert_eq!(played.steps.last().unwrap().stats.completed, 2);
    let events = ["queues", "cancels", "rejected", "purges", "finds-cancelled", "finishes"];
    snapshot("cancelled-future-keeps-its-queue-slot", played.trace.only(&events));
}

#[test]
fn cancel_races_the_start() {
    let found = scenario("cancel-races-the-start").0.explore(&sim::Explorer::new()).unwrap();
    assert!(found.complete && found.violations.is_empty());
    let fates: Vec<_> = found.outcomes.iter().map(|outcome| outcome.value.tasks[1].1).collect();
    assert_eq!(fates, [Status::Interrupted, Status::Cancelled]);
}

#[test]
fn a_dropped_task_resolves_its_future() {
    let trace = play("a-dropped-task-resolves-its-future").trace;
    assert!(trace.in_order(&["main discards B", "main resolves B", "main accepted B"]));
    let events = ["runs", "finds-no-room", "discards", "resolves"];
    snapshot("a-dropped-task-resolves-its-future", trace.only(&events));
}

#[test]
fn invoke_any_takes_the_first_success() {
    let trace = sim::run(|| {
        // ANCHOR: invoke_any
        let mirror = |seconds, answer| {
            move || {
                interrupt::sleep(Duration::from_secs(seconds)).map_or(Err("stopped"), |()| answer)
            }
        };
        let mirrors = [mirror(9, Ok("slow")), mirror(1, Err("down")), mirror(2, Ok("quick"))];
        let pool = ThreadPool::fixed(2).unwrap();
        assert_eq!(pool.invoke_any(mirrors).unwrap(), Ok("quick"));
        // ANCHOR_END: invoke_any
        assert_eq!(sim::elapsed(), Duration::from_secs(3));
        sim::settle();
        assert_eq!(pool.stats().active, 0);
        sim::trace()
    });
    assert!(trace.in_order(&["w2 resolves #2", "w2 resolves #3", "main cancels #1"]));
    let events = ["queues", "runs", "cancels", "finishes"];
    snapshot("invoke-any-takes-the-first-success", trace.only(&events));
}
