//! The traces behind the claims about stopping a pool, and waiting for it.

use std::cell::Cell;
use std::sync::mpsc;
use std::time::Duration;

use poolbook::scenario::Status;
use poolbook::{RunState, Task, TaskError, ThreadPool, WaitError, interrupt, sim};

use crate::support::{play, seconds, snapshot, what_if};

const MINUTE: Duration = Duration::from_secs(60);

#[test]
fn shutdown_keeps_its_promises() {
    let played = play("shutdown-keeps-its-promises");
    assert_eq!(["A", "B", "C"].map(|task| played.status(task)), [Some(Status::Done); 3]);
    assert_eq!(played.trace.count("* interrupts"), 0);
    assert_eq!(seconds(&played, "w1 terminates"), 30);
    let shown = ["runs", "queues", "shuts-down", "spares", "leaves", "terminates"];
    snapshot("shutdown-keeps-its-promises", played.trace.only(&shown));
}

#[test]
fn shutdown_now_returns_the_queue() {
    let played = play("shutdown-now-returns-the-queue");
    assert_eq!(played.status("A"), Some(Status::Interrupted));
    assert!(played.trace.in_order(&["main returns B", "main returns C"]));
    assert_eq!(played.trace.count("* runs"), 1);
    assert_eq!(seconds(&played, "w1 terminates"), 0);
    let shown =
        ["runs", "queues", "stops", "interrupts", "returns", "sees-interrupt", "terminates"];
    snapshot("shutdown-now-returns-the-queue", played.trace.only(&shown));
}

#[test]
fn a_taken_task_is_not_returned() {
    let played = play("a-taken-task-is-not-returned");
    assert!(played.trace.in_order(&["w1 takes B", "t2 stops", "w1 runs B"]));
    assert_eq!(played.trace.count("* returns"), 0);
    assert_eq!(played.status("B"), Some(Status::Interrupted));
    let shown = ["takes", "stops", "returns", "sets-flag", "runs", "sees-interrupt"];
    snapshot("a-taken-task-is-not-returned", played.trace.only(&shown).timeline());
}

#[test]
fn remove_frees_a_queue_slot() {
    let played = play("remove-frees-a-queue-slot");
    let fates = ["A", "B", "C", "D", "E"].map(|task| played.status(task).unwrap());
    use Status::*;
    assert_eq!(fates, [Running, Removed, Queued, Queued, Rejected]);
    assert_eq!((played.steps[2].ok, played.steps[3].ok), (false, true));
    let shown = ["runs", "queues", "notes", "removes", "rejected"];
    snapshot("remove-frees-a-queue-slot", played.trace.only(&shown));
}

#[test]
fn shutdown_does_not_soften_shutdown_now() {
    let both = "on-interrupt=ignore\nshutdown-now\nshutdown";
    let played = what_if("shutdown-now-returns-the-queue", "takes=10s\nshutdown-now", both);
    assert_eq!(played.steps.last().unwrap().stats.state, RunState::Stop);
}

#[test]
fn waiting_does_not_shut_down() {
    sim::run(|| {
        let pool = ThreadPool::single();
        pool.submit(|| ()).unwrap().get().unwrap();
        assert!(matches!(pool.await_termination(MINUTE), Err(WaitError::TimedOut)));
        assert_eq!((sim::elapsed(), pool.state()), (MINUTE, RunState::Running));
    });
}

#[test]
fn a_task_that_closes_its_own_pool_gets_an_error() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let its_own = pool.clone();
        let refused = pool.submit(move || matches!(its_own.close(), Err(WaitError::WouldDeadlock)));
        assert_eq!(refused.unwrap().get(), Ok(true));
        pool.join().unwrap();
    });
}

#[test]
fn a_draining_task_cannot_add_a_subtask() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let its_own = pool.clone();
        let refused = pool.submit(move || its_own.execute(|| ()).is_err()).unwrap();
        pool.close().unwrap();
        assert_eq!(refused.get(), Ok(true));
    });
}

#[test]
fn dropping_the_last_handle_shuts_down_and_does_not_wait() {
    let trace = sim::run(|| {
        let pool = ThreadPool::single();
        pool.execute(Task::new(|| _ = interrupt::sleep(MINUTE)).named("A")).unwrap();
        pool.execute(Task::new(|| ()).named("B")).unwrap();
        sim::settle();
        drop(pool);
        sim::note("drop has returned");
        sim::advance(MINUTE);
        sim::trace()
    });
    assert!(trace.in_order(&["main shuts-down", "main notes", "w1 finishes B", "w1 terminates"]));
    let shown = ["runs", "shuts-down", "notes", "finishes", "terminates"];
    snapshot("dropping-shuts-down-and-does-not-wait", trace.only(&shown));
}

#[test]
fn an_interrupted_close_stops_the_pool_and_keeps_the_flag() {
    sim::run(|| {
        let pool = ThreadPool::single();
        pool.execute(|| _ = interrupt::sleep(Duration::MAX)).unwrap();
        let queued = pool.submit(|| ()).unwrap();
        interrupt::current().interrupt();
        pool.close().unwrap();
        assert!(pool.is_terminated() && interrupt::clear());
        assert_eq!(queued.get(), Err(TaskError::Dropped));
    });
}

#[test]
fn terminated_comes_before_the_threads_are_gone() {
    struct SlowToDrop(mpsc::Receiver<()>, mpsc::Sender<()>);
    impl Drop for SlowToDrop {
        fn drop(&mut self) {
            let _ = self.0.recv();
            // Gives a `join` that does not wait every chance to return first.
            (0..1000).for_each(|_| std::thread::yield_now());
            let _ = self.1.send(());
        }
    }
    thread_local!(static LOCAL: Cell<Option<SlowToDrop>> = const { Cell::new(None) });

    let ((gate, opened), (report, dropped)) = (mpsc::channel(), mpsc::channel());
    let pool = ThreadPool::single();
    pool.execute(move || LOCAL.set(Some(SlowToDrop(opened, report)))).unwrap();
    pool.shutdown();
    pool.await_termination(Duration::MAX).unwrap();
    assert!(dropped.try_recv().is_err());
    drop(gate);
    pool.join().unwrap();
    assert!(dropped.try_recv().is_ok());
}
