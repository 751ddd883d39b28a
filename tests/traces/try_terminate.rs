//! The traces behind the claims about try_terminate.

use poolbook::RunState;
use poolbook::scenario::{Scenario, Status};

use crate::support::{play, snapshot};

#[test]
fn cascade_passes_from_worker_to_worker() {
    let trace = play("cascade-passes-from-worker-to-worker").trace;
    assert!(trace.in_order(&["main shuts-down", "w1 takes D", "w2 waits", "w3 waits"]));
    assert!(trace.in_order(&["w1 interrupts w2", "w2 interrupts w3", "w3 terminates"]));
    assert_eq!(trace.count("* interrupts"), 2);
    snapshot("cascade-passes-from-worker-to-worker", &trace);
    snapshot(
        "figures/cascade-passes-from-worker-to-worker",
        trace.only(&["takes", "waits", "leaves", "interrupts", "terminates"]).svg(),
    );
}

#[test]
fn cascade_may_wake_nobody() {
    let trace = play("cascade-may-wake-nobody").trace;
    assert!(trace.in_order(&["w2 leaves", "w2 cascades w1", "w2 spares w1", "w1 terminates"]));
    assert_eq!(trace.count("* interrupts"), 0);
    let events = ["runs", "finishes", "leaves", "cascades", "spares", "terminates"];
    snapshot("cascade-may-wake-nobody", trace.only(&events));
}

#[test]
fn unused_pool_terminates_at_once() {
    let played = play("unused-pool-terminates-at-once");
    assert_eq!(played.steps[1].stats.state, RunState::Terminated);
    assert!(played.trace.in_order(&["main calls-hook", "main terminates", "main rejected A"]));
    assert_eq!(played.trace.count("* starts"), 0);
    snapshot("unused-pool-terminates-at-once", &played.trace);
}

#[test]
fn no_workers_is_not_the_end() {
    let played = play("no-workers-is-not-the-end");
    let trace = &played.trace;
    let death = trace.matching("w1 dies")[0];
    assert_eq!((death.state(), death.workers()), (RunState::Shutdown, 0));
    assert!(trace.in_order(&["w1 dies", "w1 starts w2", "w2 finishes B", "w2 terminates"]));
    assert_eq!(played.status("B"), Some(Status::Done));
    let events = ["queues", "shuts-down", "dies", "starts", "runs", "leaves", "terminates"];
    snapshot("no-workers-is-not-the-end", trace.only(&events));
}

#[test]
fn two_workers_see_a_count_of_zero_and_one_runs_the_hook() {
    let text = "pool core=2 max=2 \n execute A B \n shutdown \n race finish A B";
    let schedule = "t1 w1:exits w2:exits w1:checks-queue w2:checks-queue w1 w2";
    let trace = text.parse::<Scenario>().unwrap().replay(schedule).unwrap().trace;
    assert!(trace.in_order(&["w1 tidies", "w2 loses-cas"]));
    assert_eq!(trace.count("* calls-hook"), 1);
}

#[test]
fn a_sleeper_waits_for_as_long_as_the_first_worker_is_busy() {
    let text = "pool core=3 max=3
                execute A B C D
                shutdown
                race finish B C
                finish D
                finish A";
    let schedule = "t1 w2:checks-queue w3:checks-queue w2 w3";
    let played = text.parse::<Scenario>().unwrap().replay(schedule).unwrap();
    let order = ["w3 waits", "w2 leaves", "w2 spares w1", "w1 finishes A", "w1 interrupts w3"];
    assert!(played.trace.in_order(&order));
    assert_eq!(played.trace.count("* interrupts"), 1);
    assert_eq!(played.steps.last().unwrap().stats.state, RunState::Terminated);
}
