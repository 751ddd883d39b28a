//! The traces behind the claims about execute.

use poolbook::RunState;
use poolbook::scenario::{Scenario, Status};
use poolbook::sim::Explorer;

use crate::support::{play, scenario, snapshot};

#[test]
fn core_then_queue_then_max() {
    let played = play("core-then-queue-then-max");
    let trace = &played.trace;
    assert!(trace.in_order(&["w1 runs A", "main queues B", "main queues C", "w2 runs D"]));
    assert!(trace.in_order(&["w2 runs D", "main rejected E", "w1 runs B"]));
    assert_eq!(played.status("C"), Some(Status::Queued));
    snapshot("core-then-queue-then-max", trace);
}

#[test]
fn below_core_starts_a_worker_beside_an_idle_one() {
    let trace = play("below-core-starts-a-worker-beside-an-idle-one").trace;
    assert!(trace.in_order(&["w1 waits", "main starts w2", "w2 runs B"]));
    assert_eq!(trace.count("* queues"), 0);
    snapshot("below-core-starts-a-worker-beside-an-idle-one", trace);
}

#[test]
fn zero_core_still_runs_tasks() {
    let trace = play("zero-core-still-runs-tasks").trace;
    assert!(trace.in_order(&["main queues A", "main starts w1", "w1 runs A", "w1 runs C"]));
    assert!(trace.in_order(&["w1 retires", "main queues D", "main starts w2", "w2 runs D"]));
    assert!(trace.records().iter().all(|record| record.workers() <= 1));
    snapshot("zero-core-still-runs-tasks", trace.only(&["queues", "starts", "runs", "retires"]));
}

#[test]
fn recheck_takes_the_task_back() {
    let played = play("recheck-takes-the-task-back");
    let trace = &played.trace;
    assert!(trace.in_order(&["t2 terminates", "t1 queues A", "t1 takes-back A", "t1 rejected A"]));
    assert_eq!(played.steps.last().unwrap().stats.queued, 0);
    snapshot("recheck-takes-the-task-back", trace);
    snapshot(
        "figures/recheck-takes-the-task-back",
        trace
            .only(&["reads-ctl", "shuts-down", "terminates", "queues", "takes-back", "rejected"])
            .svg(),
    );
}

#[test]
fn against_shutdown_a_task_runs_or_is_rejected() {
    let found = scenario("recheck-takes-the-task-back").0.explore(&Explorer::new()).unwrap();
    assert!(found.complete && found.violations.is_empty());
    let endings: Vec<_> =
        found.outcomes.iter().map(|ending| (ending.value.state, ending.value.tasks[0].1)).collect();
    let expected =
        [(RunState::Shutdown, Status::Running), (RunState::Terminated, Status::Rejected)];
    assert_eq!(endings, expected);
}

#[test]
fn recheck_finds_the_task_gone() {
    let played = play("recheck-finds-the-task-gone");
    let trace = &played.trace;
    assert!(trace.in_order(&["w1 takes A", "t2 shuts-down", "t1 finds-gone A", "t1 accepted A"]));
    assert_eq!(played.status("A"), Some(Status::Done));
    let events = ["queues", "takes", "runs", "shuts-down", "finds-gone", "accepted", "finishes"];
    snapshot("recheck-finds-the-task-gone", trace.only(&events));
}

#[test]
fn a_task_that_is_gone_may_have_been_drained_and_not_run() {
    let scenario: Scenario = "pool core=0 max=1 \n race execute A | shutdown-now".parse().unwrap();
    let played = scenario.replay("t1:queues t2 t1").unwrap();
    assert!(played.trace.in_order(&["t2 returns A", "t1 finds-gone A", "t1 accepted A"]));
    assert_eq!(played.status("A"), Some(Status::Returned));
}

#[test]
fn submitters_that_each_see_no_worker_each_start_one() {
    let scenario: Scenario = "pool core=0 max=4 \n race execute A | execute B".parse().unwrap();
    let played = scenario.replay("t1:queues t1:reads-ctl t2 t1").unwrap();
    assert_eq!(played.steps.last().unwrap().stats.workers, 2);
}

#[test]
fn a_queue_that_never_fills_keeps_the_pool_at_core() {
    let scenario: Scenario = "pool core=2 max=100 \n execute A B C D E F G H I J".parse().unwrap();
    let stats = scenario.play().unwrap().steps.last().unwrap().stats;
    assert_eq!((stats.largest, stats.queued), (2, 8));
}

#[test]
fn first_to_call_is_not_first_served() {
    let trace = play("first-to-call-is-not-first-served").trace;
    assert!(trace.in_order(&["t1 executes B", "t2 executes C", "t2 queues C", "t1 rejected B"]));
    let events = ["executes", "reads-ctl", "queues", "finds-no-room", "rejected"];
    snapshot("figures/first-to-call-is-not-first-served", trace.only(&events).svg());
}
