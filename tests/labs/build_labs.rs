//! The grader, proved on the six build labs.

use crate::desk::{Desk, reference, slip, solution, without};

/// The starter earns nothing. The book's answer and one written differently earn everything.
#[track_caller]
fn with_both_ends_checked(lab: &str) -> (Desk, String) {
    let (desk, different) = (Desk::start(lab), solution(lab));
    desk.grade().is_zero("This failure is expected");
    desk.hand_in(&reference(lab)).grade().is_full_marks();
    desk.hand_in(&different).grade().is_full_marks();
    (desk, different)
}

#[test]
#[ignore = "builds the lab several times"]
fn ctl() {
    let (desk, right) = with_both_ends_checked("ctl");
    desk.hand_in(&without("ctl", "plain-increment"))
        .grade()
        .loses(&["stale-cas-fails", "in-a-pool"]);

    let loop_of_cas =
        "while !self.replace(seen, change(seen)) {\n            seen = self.load();\n        }";
    let load_then_store = slip(&right, loop_of_cas, "self.word.store(change(seen).0);");
    desk.hand_in(&load_then_store).grade().loses(&[
        "no-lost-update",
        "only-forward",
        "advance-keeps-count",
        "in-a-pool",
    ]);
}

#[test]
#[ignore = "builds the lab several times"]
fn execute() {
    let (desk, right) = with_both_ends_checked("execute");
    desk.hand_in(&without("execute", "recheck"))
        .grade()
        .loses(&["races-shutdown"])
        .says("not-stranded");
    desk.hand_in(&without("execute", "zero-workers")).grade().loses(&[
        "never-no-worker",
        "races-shutdown",
        "no-thread",
    ]);

    let forgets_to_terminate = slip(&right, "self.try_terminate();", "");
    desk.hand_in(&forgets_to_terminate)
        .grade()
        .loses(&["races-shutdown"])
        .says("Broken: terminates");
}

#[test]
#[ignore = "builds the lab several times"]
fn add_worker() {
    let (desk, right) = with_both_ends_checked("add-worker");
    desk.hand_in(&without("add-worker", "rescue")).grade().loses(&["rescues-the-queue"]);
    desk.hand_in(&without("add-worker", "roll-back")).grade().loses(&[
        "races-shutdown",
        "rolls-back",
        "rescues-the-queue",
    ]);

    let cas = "if self.ctl.try_add_worker(seen) {\n                return true;\n            }";
    let gives_up = slip(&right, cas, "return self.ctl.try_add_worker(seen);");
    desk.hand_in(&gives_up).grade().loses(&["retries-a-lost-cas"]);
    let reads_again = slip(&right, "try_add_worker(seen)", "try_add_worker(self.ctl.load())");
    desk.hand_in(&reads_again).grade().loses(&[
        "last-slot",
        "races-shutdown",
        "rolls-back",
        "rescues-the-queue",
    ]);
}

#[test]
#[ignore = "builds the lab several times"]
fn worker_lock() {
    let (desk, right) = with_both_ends_checked("worker-lock");
    desk.hand_in(&without("worker-lock", "kept-idle")).grade().loses(&["stays-idle"]);
    desk.hand_in(&without("worker-lock", "try-lock")).grade().loses(&[
        "not-reentrant",
        "spares-the-busy",
        "stays-idle",
    ]);

    // No event lies between these two operations, or anywhere else in the file.
    let looks_then_takes =
        slip(&right, "*state = State::Held;", "drop(state);\n*self.state.lock() = State::Held;");
    desk.hand_in(&looks_then_takes)
        .grade()
        .loses(&["one-holder", "waits-its-turn", "stays-idle"])
        .says(":+");
}

#[test]
#[ignore = "builds the lab several times"]
fn get_task() {
    let (desk, right) = with_both_ends_checked("get-task");
    desk.hand_in(&without("get-task", "plain-decrement"))
        .grade()
        .loses(&["above-max", "one-retires"])
        .says("core-floor");

    let any_wait_counts =
        slip(&right, "last_wait == Some(GaveUp::TimedOut)", "last_wait.is_some()");
    desk.hand_in(&any_wait_counts).grade().loses(&["looks-again"]);
    let ignores_interrupts = "Err(GaveUp::Interrupted) => {}\nErr(why) =>";
    let stays_timed_out = slip(&right, "Err(why) =>", ignores_interrupts);
    desk.hand_in(&stays_timed_out).grade().loses(&["looks-again"]);
    let loser_forgets = slip(&right, "continue;", "last_wait = None;\ncontinue;");
    desk.hand_in(&loser_forgets).grade().loses(&["both-retire"]);
}

#[test]
#[ignore = "builds the lab several times"]
fn try_terminate() {
    let (desk, right) = with_both_ends_checked("try-terminate");
    desk.hand_in(&without("try-terminate", "cascade")).grade().loses(&["cascade"]);

    let wakes_nobody = slip(&right, "self.main.lock().wake_waiters();", "");
    desk.hand_in(&wakes_nobody).grade().loses(&["hook-then-waiters"]);
    let no_cas = slip(
        &reference("try-terminate"),
        "self.ctl.try_start_tidying(ctl)",
        "self.ctl.advance_to(RunState::Tidying);\ntrue",
    );
    desk.hand_in(&no_cas).grade().loses(&["terminates-once", "races-execute"]);
}

#[test]
#[ignore = "builds a lab"]
fn all_that_the_handouts_promise_is_there() {
    let source = format!("{}\nmod promised {{\n{}}}", solution("execute"), solution("promised"));
    let results = Desk::start("execute").hand_in(&source).grade_with(&["--only", "below-core"]);
    assert_eq!(results.0["score"], 10, "{}", results.complaints());
}
