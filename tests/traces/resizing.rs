//! The traces behind the claims about changing a live pool's settings.

use poolbook::scenario::Status;
use poolbook::{ConfigError, ThreadPool, sim};

use crate::support::{play, seconds, snapshot, what_if};

const WAITS: &[&str] = &["sets-limits", "sets-keep-alive", "wakes", "waits", "retires"];

#[test]
fn raising_core_starts_workers_for_the_queue() {
    let played = play("raising-core-starts-workers-for-the-queue");
    let workers: Vec<_> = played.steps.iter().map(|step| step.stats.workers).collect();
    assert_eq!(workers, [0, 1, 1, 3]);
    assert_eq!(played.status("C"), Some(Status::Running));
    let shown = ["starts", "runs", "queues", "sets-limits"];
    snapshot("raising-core-starts-workers-for-the-queue", played.trace.only(&shown));
}

#[test]
fn raising_core_with_nothing_queued_starts_nobody() {
    let played = what_if("raising-core-starts-workers-for-the-queue", "A B C", "A");
    assert_eq!(played.steps.last().unwrap().stats.workers, 1);
}

#[test]
fn lowering_core_waits_for_the_keep_alive() {
    let played = play("lowering-core-waits-for-the-keep-alive");
    assert_eq!(seconds(&played, "main sets-limits"), 600);
    assert_eq!(seconds(&played, "* retires"), 660);
    snapshot("lowering-core-waits-for-the-keep-alive", played.trace.only(WAITS));
}

#[test]
fn setting_core_again_and_again_keeps_the_surplus_alive() {
    let again = "advance 30s\nset core=1\n".repeat(20);
    let played = what_if("lowering-core-waits-for-the-keep-alive", "advance 60s", &again);
    assert_eq!((played.trace.count("w1 wakes"), played.trace.count("* times-out")), (21, 0));
    assert_eq!(played.steps.last().unwrap().stats.workers, 2);
}

#[test]
fn lowering_max_culls_without_waiting() {
    let played = play("lowering-max-culls-without-waiting");
    let story = ["main sets-limits", "w1 retires", "w2 finishes B", "w2 retires", "w3 waits"];
    assert!(played.trace.in_order(&story));
    assert_eq!(played.trace.count("* times-out") + played.trace.count("* sees-interrupt"), 0);
    assert_eq!(played.steps[3].stats.workers, 2, "above max until B ends");
    let shown = ["finishes", "sets-limits", "interrupts", "spares", "waits", "retires"];
    snapshot("lowering-max-culls-without-waiting", played.trace.only(&shown));
}

#[test]
fn shorter_keep_alive_restarts_the_wait() {
    let played = play("shorter-keep-alive-restarts-the-wait");
    assert_eq!(seconds(&played, "w1 retires"), 70);
    snapshot("shorter-keep-alive-restarts-the-wait", played.trace.only(WAITS));
}

#[test]
fn longer_keep_alive_leaves_the_wait_alone() {
    let played = play("longer-keep-alive-leaves-the-wait-alone");
    assert_eq!(seconds(&played, "w1 retires"), 10);
    snapshot("longer-keep-alive-leaves-the-wait-alone", played.trace.only(WAITS));
}

#[test]
fn invalid_settings_change_nothing() {
    let played = play("invalid-settings-change-nothing");
    let accepted: Vec<_> = played.steps[1..].iter().map(|step| step.ok).collect();
    assert_eq!(accepted, [false, false, false, false, true, true, false]);
    assert_eq!(played.trace.count("main sets-limits"), 1);
    snapshot("invalid-settings-change-nothing", played.trace);
}

#[test]
fn racing_setters_keep_core_within_max() {
    let found = sim::explore(|| {
        let pool = ThreadPool::fixed(4).unwrap();
        pool.set_core_size(1).unwrap();
        let (one, two) = (pool.clone(), pool.clone());
        let core = sim::spawn("t1", move || one.set_core_size(3).is_ok());
        let max = sim::spawn("t2", move || two.set_max_size(2).is_ok());
        (core.join(), max.join(), pool.core_size(), pool.max_size())
    });
    assert!(found.complete && found.violations.is_empty());
    let mut outcomes: Vec<_> = found.outcomes.iter().map(|outcome| outcome.value).collect();
    outcomes.sort();
    assert_eq!(outcomes, [(false, true, 1, 2), (true, false, 3, 4)]);
}

#[test]
fn a_fixed_pool_grows_max_first_and_shrinks_core_first() {
    let pool = ThreadPool::fixed(2).unwrap();
    assert!(matches!(pool.set_core_size(8), Err(ConfigError::CoreAboveMax { .. })));
    pool.set_max_size(8).and_then(|()| pool.set_core_size(8)).unwrap();
    assert!(matches!(pool.set_max_size(2), Err(ConfigError::CoreAboveMax { .. })));
    pool.set_sizes(2, 2).unwrap();
    assert_eq!((pool.core_size(), pool.max_size()), (2, 2));
}

#[test]
fn the_task_count_can_fall() {
    let steps = play("remove-frees-a-queue-slot").steps;
    assert_eq!((steps[2].stats.task_count(), steps[3].stats.task_count()), (3, 2));
}
