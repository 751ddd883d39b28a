//! The traces behind the claims about add_worker.

use poolbook::RunState;
use poolbook::scenario::{Scenario, Status};

use crate::support::{play, scenario, snapshot};

#[test]
fn lost_cas_retries_the_inner_loop() {
    let played = play("lost-cas-retries-the-inner-loop");
    let trace = &played.trace;
    let order = ["t2 reserves", "t1 loses-cas", "t1 at-limit", "t1 queues A", "t2 starts w1"];
    assert!(trace.in_order(&order));
    assert_eq!(trace.count("t1 restarts"), 0);
    assert_eq!(played.steps.last().unwrap().stats.largest, 1);
    snapshot("lost-cas-retries-the-inner-loop", trace);
}

#[test]
fn the_loser_of_a_cas_takes_the_next_slot_if_there_is_one() {
    let (_, schedule) = scenario("lost-cas-retries-the-inner-loop");
    let roomier: Scenario = "pool core=2 max=2 \n race execute A | execute B".parse().unwrap();
    let trace = roomier.replay(&schedule).unwrap().trace;
    assert!(trace.in_order(&["t2 reserves", "t1 loses-cas", "t1 reserves", "t1 starts w1"]));
    assert!(trace.in_order(&["t1 starts w1", "t2 starts w2"]));
    assert_eq!(trace.count("* queues"), 0);
}

#[test]
fn state_change_restarts_the_outer_loop() {
    let played = play("state-change-restarts-the-outer-loop");
    let trace = &played.trace;
    let order = ["t2 shuts-down", "t1 loses-cas", "t1 restarts", "t1 reserves", "w1 runs A"];
    assert!(trace.in_order(&order));
    assert_eq!(trace.matching("t1 starts")[0].state(), RunState::Shutdown);
    assert_eq!(played.steps.last().unwrap().stats.state, RunState::Terminated);
    let events = [
        "queues",
        "shuts-down",
        "loses-cas",
        "restarts",
        "reserves",
        "starts",
        "runs",
        "terminates",
    ];
    snapshot("state-change-restarts-the-outer-loop", trace.only(&events));
    snapshot("figures/state-change-restarts-the-outer-loop", trace.only(&events).svg());
}

#[test]
fn shutdown_after_the_cas_rolls_back() {
    let trace = play("shutdown-after-the-cas-rolls-back").trace;
    let order = ["t1 reserves", "t2 shuts-down", "t1 too-late", "t1 rolls-back", "t1 terminates"];
    assert!(trace.in_order(&order));
    assert_eq!((trace.count("* starts"), trace.count("t1 rejected A")), (0, 1));
    let events = ["reserves", "shuts-down", "too-late", "rolls-back", "terminates", "rejected"];
    snapshot("shutdown-after-the-cas-rolls-back", trace.only(&events));
    snapshot("figures/shutdown-after-the-cas-rolls-back", trace.only(&events).svg());
}

#[test]
fn failed_start_gives_the_slot_back() {
    let played = play("failed-start-gives-the-slot-back");
    let trace = &played.trace;
    assert_eq!(trace.count("main spawn-fails"), 2);
    assert!(trace.matching("main spawn-fails").iter().all(|record| record.workers() == 0));
    assert!(trace.in_order(&["main takes-back A", "main rejected A", "w1 runs B"]));
    snapshot("failed-start-gives-the-slot-back", trace);
}

#[test]
fn roll_back_rescues_the_queue() {
    let played = play("roll-back-rescues-the-queue");
    let trace = &played.trace;
    let order = ["t2 accepted B", "t3 shuts-down", "t1 rolls-back", "t1 starts w1", "w1 runs B"];
    assert!(trace.in_order(&order));
    assert_eq!(played.status("A"), Some(Status::Rejected));
    let events = ["reserves", "queues", "shuts-down", "rolls-back", "starts", "rejected", "runs"];
    snapshot("roll-back-rescues-the-queue", trace.only(&events));
    snapshot("figures/roll-back-rescues-the-queue", trace.only(&events).svg());
}

#[test]
fn prestart_stops_at_core() {
    let played = play("prestart-stops-at-core");
    let steps: Vec<_> = played.steps.iter().map(|step| (step.ok, step.stats.workers)).collect();
    assert_eq!(steps, [(true, 0), (true, 1), (true, 3), (false, 3)]);
    snapshot("prestart-stops-at-core", played.trace.only(&["starts", "at-limit"]));
}

#[test]
fn a_slot_reserved_before_max_falls_is_filled_and_then_culled() {
    let text = "pool core=1 max=2 queue=handoff
                execute A
                race execute B | set max=1
                finish B";
    let played = text.parse::<Scenario>().unwrap().replay("t1:reserves t2 t1").unwrap();
    let order = ["t1 reserves", "t2 sets-limits", "t1 starts w2", "w2 finishes B", "w2 retires"];
    assert!(played.trace.in_order(&order));
    assert_eq!(played.trace.count("w2 waits"), 0);
}

#[test]
fn a_worker_that_shutdown_never_saw_leaves_by_itself() {
    let scenario: Scenario = "pool core=1 max=1 \n race prestart | shutdown".parse().unwrap();
    let trace = scenario.replay("t1:reserves t2 t1").unwrap().trace;
    assert!(trace.in_order(&["t2 shuts-down", "t1 starts w1", "w1 leaves", "w1 terminates"]));
    assert_eq!(trace.count("* interrupts") + trace.count("w1 waits"), 0);
}
