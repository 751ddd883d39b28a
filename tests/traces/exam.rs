//! The exam's answers, each from a run of its question.

use poolbook::sim::Explorer;

use crate::support::{play, scenario, snapshot};

/// Asserts every way in which the question's scenario can end.
#[track_caller]
fn answer(name: &str, expected: &[&str]) {
    let name = format!("exam-{name}");
    let (question, _) = scenario(&name);
    let found = question.explore(&Explorer::new()).unwrap();
    assert!(found.complete && found.violations.is_empty());
    let endings: Vec<_> = found.outcomes.iter().map(|outcome| outcome.value.to_string()).collect();
    assert_eq!(endings, expected);
    if question.has_race() {
        let lines = found.outcomes.iter().map(|it| format!("{}\n    {}\n", it.value, it.schedule));
        snapshot(&name, lines.collect::<String>());
    } else {
        let shown = ["starts", "queues", "runs", "rejected", "discards", "returns", "purges"];
        let more = ["waits", "retires", "dies", "leaves", "sees-interrupt", "cancels"];
        snapshot(&name, play(&name).trace.only(&[&shown[..], &more].concat()));
    }
}

#[test]
fn overtaking() {
    answer(
        "overtaking",
        &[
            "RUNNING, 4 workers, A running, B running, C queued, D queued, E running, F running, G rejected",
        ],
    );
}

#[test]
fn zero_core() {
    answer("zero-core", &["RUNNING, 1 worker, A done, B running, C queued"]);
}

#[test]
fn idle_below_core() {
    answer("idle-below-core", &["RUNNING, 3 workers, A done, B done, C done"]);
}

#[test]
fn discard_oldest() {
    answer(
        "discard-oldest",
        &["SHUTDOWN, 1 worker, A done, B discarded, C discarded, D running, E queued, F discarded"],
    );
}

#[test]
fn who_retires() {
    answer("who-retires", &["RUNNING, 2 workers, A done, B done, C running"]);
    assert_eq!(play("exam-who-retires").trace.count("w1 retires"), 1);
}

#[test]
fn lowering_core() {
    answer("lowering-core", &["RUNNING, 3 workers"]);
}

#[test]
fn lowering_max() {
    answer("lowering-max", &["RUNNING, 1 worker, A done, B queued, C done, D running"]);
}

#[test]
fn two_panics() {
    answer("two-panics", &["RUNNING, 1 worker, A panicked, B panicked, C running"]);
    let trace = play("exam-two-panics").trace;
    assert_eq!((trace.count("* starts"), trace.count("w2 runs C")), (2, 1));
}

#[test]
fn stubborn_task() {
    answer("stubborn-task", &["STOP, 1 worker, A running, B interrupted, C returned"]);
}

#[test]
fn cancelled_slot() {
    answer("cancelled-slot", &["RUNNING, 1 worker, A running, B cancelled, C rejected, D queued"]);
}

#[test]
fn panic_while_draining() {
    answer("panic-while-draining", &["SHUTDOWN, 1 worker, A panicked, B running"]);
}

#[test]
fn two_first_tasks() {
    answer(
        "two-first-tasks",
        &[
            "RUNNING, 1 worker, A queued, B running",
            "RUNNING, 1 worker, A running, B queued",
            "RUNNING, 2 workers, A running, B running",
        ],
    );
}

#[test]
fn three_fates() {
    answer(
        "three-fates",
        &[
            "TERMINATED, 0 workers, A interrupted",
            "TERMINATED, 0 workers, A rejected",
            "TERMINATED, 0 workers, A returned",
        ],
    );
}

#[test]
fn timing_out_together() {
    answer("timing-out-together", &["RUNNING, 1 worker, A done, B done, C done"]);
}

#[test]
fn remove_against_worker() {
    answer(
        "remove-against-worker",
        &["SHUTDOWN, 1 worker, A done, B running", "TERMINATED, 0 workers, A done, B removed"],
    );
}
