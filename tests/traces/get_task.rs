//! The traces behind the claims about get_task.

use std::time::Duration;

use poolbook::RunState;
use poolbook::scenario::{Scenario, Status};
use poolbook::sim::Explorer;
use poolbook::trace::Trace;

use crate::support::{play, scenario, snapshot};

#[test]
fn core_threads_are_not_special() {
    let played = play("core-threads-are-not-special");
    let trace = &played.trace;
    assert!(trace.in_order(&["main starts w1", "main starts w2", "w1 times-out", "w1 retires"]));
    assert_eq!(trace.count("w2 retires"), 0);
    assert_eq!(played.steps.last().unwrap().stats.workers, 1);
    snapshot("core-threads-are-not-special", trace);
}

#[test]
fn shutdown_drains_the_queue() {
    let played = play("shutdown-drains-the-queue");
    let trace = &played.trace;
    let order = ["main shuts-down", "main rejected D", "w1 runs B", "w1 runs C", "w1 leaves"];
    assert!(trace.in_order(&order));
    assert_eq!(["A", "B", "C"].map(|task| played.status(task)), [Some(Status::Done); 3]);
    assert_eq!(played.steps.last().unwrap().stats.state, RunState::Terminated);
    snapshot("shutdown-drains-the-queue", trace);
}

#[test]
fn simultaneous_time_outs_stop_at_core() {
    let played = play("simultaneous-time-outs-stop-at-core");
    let trace = &played.trace;
    assert!(trace.in_order(&["w2 times-out", "w1 retires", "w2 loses-cas", "w2 waits"]));
    assert_eq!((trace.count("* retires"), trace.count("* replaces")), (1, 0));
    assert_eq!(played.steps.last().unwrap().stats.workers, 1);
    snapshot("simultaneous-time-outs-stop-at-core", trace);
    let race: Trace =
        trace.records().iter().filter(|record| !record.time().is_zero()).cloned().collect();
    let events = ["times-out", "reads-ctl", "retires", "loses-cas", "waits"];
    snapshot("figures/simultaneous-time-outs-stop-at-core", race.only(&events).svg());
}

#[test]
fn last_worker_stays_for_a_queued_task() {
    let trace = play("last-worker-stays-for-a-queued-task").trace;
    assert!(trace.in_order(&["w1 times-out", "t2 queues B", "w1 runs B"]));
    assert_eq!((trace.count("* retires"), trace.count("* starts")), (0, 1));
    let events = ["times-out", "queues", "checks-queue", "runs"];
    snapshot("last-worker-stays-for-a-queued-task", trace.only(&events));
    snapshot("figures/last-worker-stays-for-a-queued-task", trace.only(&events).svg());
}

#[test]
fn leaving_worker_is_replaced_for_a_queued_task() {
    let trace = play("leaving-worker-is-replaced-for-a-queued-task").trace;
    assert!(trace.in_order(&["t2 accepted B", "w1 retires", "w1 starts w2", "w2 runs B"]));
    assert_eq!(trace.count("t2 starts"), 0);
    let events = ["times-out", "queues", "checks-queue", "retires", "starts", "runs"];
    snapshot("leaving-worker-is-replaced-for-a-queued-task", trace.only(&events));
    snapshot("figures/leaving-worker-is-replaced-for-a-queued-task", trace.only(&events).svg());
}

#[test]
fn a_task_that_meets_the_keep_alive_runs_under_every_schedule() {
    let (scenario, _) = scenario("last-worker-stays-for-a-queued-task");
    let found = scenario.explore(&Explorer::new()).unwrap();
    assert!(found.complete && found.violations.is_empty() && !found.outcomes.is_empty());
    assert!(found.outcomes.iter().all(|ending| ending.value.tasks[1].1 == Status::Running));
}

#[test]
fn core_timeout_empties_the_pool() {
    let trace = play("core-timeout-empties-the-pool").trace;
    let retirements: Vec<_> = trace
        .matching("* retires")
        .iter()
        .map(|record| (record.time().as_secs(), record.workers()))
        .collect();
    assert_eq!(retirements, [(150, 1), (150, 0)]);
    assert!(trace.in_order(&["w2 retires", "w3 runs A"]));
    snapshot("core-timeout-empties-the-pool", trace);
}

#[test]
fn a_keep_alive_of_zero_drains_the_queue_before_retiring() {
    let text = "pool core=0 max=1 keep-alive=0s \n execute A B C \n finish A B C";
    let trace = text.parse::<Scenario>().unwrap().play().unwrap().trace;
    assert!(trace.in_order(&["w1 runs A", "w1 runs B", "w1 runs C", "w1 retires"]));
    assert_eq!(trace.count("* waits"), 0);
}

#[test]
fn an_interrupt_starts_the_keep_alive_again() {
    let text = "pool core=0 max=1 keep-alive=60s
                execute A
                finish A
                advance 50s
                set keep-alive=40s
                advance 60s";
    let trace = text.parse::<Scenario>().unwrap().play().unwrap().trace;
    assert_eq!(trace.matching("w1 retires")[0].time(), Duration::from_secs(90));
}
