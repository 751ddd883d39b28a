//! The traces behind the claims about interrupts.

use std::time::Duration;

use poolbook::interrupt::{self, Interrupted};
use poolbook::scenario::Status;
use poolbook::{RunState, Task, ThreadPool, sim};

use crate::support::{play, seconds, snapshot};

const BACK_OFF: Duration = Duration::from_secs(10);

#[test]
fn interrupts_are_only_requests() {
    let played = play("interrupts-are-only-requests");
    assert_eq!(played.status("B"), Some(Status::Interrupted));
    assert_eq!(played.status("A"), Some(Status::Done));
    assert_eq!(seconds(&played, "main interrupts w1"), 0);
    assert_eq!(seconds(&played, "w1 terminates"), 600);
    let shown = ["runs", "stops", "interrupts", "sees-interrupt", "leaves", "terminates"];
    snapshot("interrupts-are-only-requests", played.trace.only(&shown));
}

// ANCHOR: careless
fn careless() {
    for _ in 0..3 {
        if interrupt::is_interrupted() {
            return;
        }
        sim::note("calls the server: no answer");
        let _ = interrupt::sleep(BACK_OFF);
    }
}
// ANCHOR_END: careless

// ANCHOR: careful
fn careful() -> Result<(), Interrupted> {
    for _ in 0..3 {
        sim::note("calls the server: no answer");
        interrupt::sleep(BACK_OFF)?;
    }
    Ok(())
}
// ANCHOR_END: careful

/// Runs `task`, and calls `shutdown_now` four seconds later.
fn stopped_after_four_seconds(task: fn()) -> poolbook::trace::Trace {
    sim::run(move || {
        let pool = ThreadPool::single();
        pool.execute(Task::new(task).named("retry")).unwrap();
        sim::advance(Duration::from_secs(4));
        pool.shutdown_now();
        pool.join().unwrap();
        sim::trace()
    })
}

#[test]
fn a_swallowed_interrupt_is_gone() {
    let trace = stopped_after_four_seconds(careless);
    assert_eq!(trace.count("w1 notes"), 3);
    assert_eq!(trace.matching("w1 terminates")[0].time().as_secs(), 24);
    let shown = ["notes", "interrupts", "finishes", "terminates"];
    snapshot("a-swallowed-interrupt-is-gone", trace.only(&shown));
}

#[test]
fn an_interrupt_that_is_passed_up_ends_the_task() {
    let trace = stopped_after_four_seconds(|| _ = careful());
    assert_eq!(trace.count("w1 notes"), 1);
    assert_eq!(trace.matching("w1 terminates")[0].time().as_secs(), 4);
}

#[test]
fn interrupts_are_kept_but_not_counted() {
    sim::run(|| {
        interrupt::current().interrupt();
        interrupt::current().interrupt();
        assert!(interrupt::sleep(BACK_OFF).is_err());
        assert_eq!(sim::elapsed(), Duration::ZERO);
        assert!(interrupt::sleep(BACK_OFF).is_ok());
        assert_eq!(sim::elapsed(), BACK_OFF);
    });
}

#[test]
fn a_flag_left_set_does_not_reach_the_next_task() {
    let trace = sim::run(|| {
        let pool = ThreadPool::single();
        pool.execute(|| interrupt::current().interrupt()).unwrap();
        assert_eq!(pool.submit(interrupt::is_interrupted).unwrap().get(), Ok(false));
        assert_eq!(pool.state(), RunState::Running);
        sim::trace()
    });
    assert_eq!((trace.count("w1 runs"), trace.count("w1 clears-flag")), (2, 1));
}

#[test]
fn a_result_that_is_there_wins_over_an_interrupt() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let answer = pool.submit(|| 42).unwrap();
        sim::settle();
        interrupt::current().interrupt();
        assert_eq!(answer.get(), Ok(42));
        assert!(interrupt::is_interrupted());
    });
}

#[test]
fn a_task_run_by_hand_has_its_own_flag() {
    Task::new(|| interrupt::current().interrupt()).run();
    assert!(!interrupt::is_interrupted());

    interrupt::current().interrupt();
    Task::new(|| assert!(!interrupt::is_interrupted())).run();
    assert!(interrupt::clear());
}

#[test]
fn a_second_shutdown_now_interrupts_again() {
    sim::run(|| {
        let pool = ThreadPool::single();
        pool.execute(|| (0..2).for_each(|_| _ = interrupt::sleep(Duration::MAX))).unwrap();
        for expected in [RunState::Stop, RunState::Terminated] {
            sim::settle();
            pool.shutdown_now();
            sim::settle();
            assert_eq!(pool.state(), expected);
        }
    });
}
