//! Shutting down, waiting for the end, and looking at a pool from outside.

use poolbook::RunState::*;
use poolbook::{Cancel, FutureState, Queue, Task, ThreadPool, WaitError, interrupt, sim};

use crate::kit::*;

/// A task that takes this long, whatever it is told.
fn stubborn(seconds: u64) -> impl FnOnce() + Send {
    move || while interrupt::sleep(secs(seconds)).is_err() {}
}

/// The state only moves forward. Both kinds of shutdown may be repeated, may be called from a
/// task, and do not wait.
#[test]
fn rule_20_states_only_move_forward() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let own = pool.clone();
        let states = pool.submit(move || {
            let gently = || (own.shutdown(), own.state()).1;
            let now = || (own.shutdown_now(), own.state()).1;
            [own.state(), gently(), gently(), now(), gently(), now()]
        });
        assert_eq!(states.unwrap().get(), Ok([Running, Shutdown, Shutdown, Stop, Stop, Stop]));
        pool.join().unwrap();
        pool.shutdown();
        pool.shutdown_now();
        assert_eq!(pool.state(), Terminated);
    });
}

/// `shutdown` refuses new tasks, and finishes those it has accepted.
#[test]
fn rule_21_shutdown_finishes_what_was_accepted() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let futures = [(); 3].map(|()| pool.submit(|| interrupt::sleep(secs(1))).unwrap());
        pool.shutdown();
        assert!(pool.execute(|| ()).is_err());
        assert_eq!(futures.map(|future| future.get()), [const { Ok(Ok(())) }; 3]);
    });
}

/// `shutdown_now` interrupts the workers, and returns the queued tasks without cancelling them. A
/// task already handed to a worker is not returned: it runs, with its flag set.
#[test]
fn rule_21_shutdown_now_interrupts_and_returns() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let running = pool.submit(|| interrupt::sleep(FOR_EVER)).unwrap();
        let queued = [1, 2].map(|n| pool.submit(move || n).unwrap());
        sim::settle();
        let returned = pool.shutdown_now();
        assert!(running.get().unwrap().is_err());
        assert!(returned.iter().map(Task::id).eq(queued.iter().map(|future| future.id())));
        assert_eq!(queued[0].state(), FutureState::Pending);
        returned.into_iter().for_each(Task::run);
        assert_eq!(queued.map(|future| future.get()), [Ok(1), Ok(2)]);

        let pool = sized(1, 1, Queue::hand_off()).build().unwrap();
        pool.prestart_core_thread();
        sim::settle();
        let handed_over = pool.submit(interrupt::is_interrupted).unwrap();
        assert!(pool.shutdown_now().is_empty());
        assert_eq!(handed_over.get(), Ok(true));
    });
}

/// The terminated hook runs once, on whichever thread ends the pool: the caller's own, if the
/// pool was never used. In it the pool is terminating, and its getters work. (Java holds its main
/// lock there, and this pool does not: D4.)
#[test]
fn rule_22_the_terminated_hook_runs_once_on_the_last_thread() {
    for (is_used, thread) in [(false, "main"), (true, "w1")] {
        sim::run(move || {
            let pool = sized(1, 1, Queue::hand_off()).terminated(|pool| {
                sim::note(&format!("{} {}", pool.is_terminating(), pool.stats().state));
            });
            let pool = pool.build().unwrap();
            if is_used {
                pool.execute(nap(secs(1))).unwrap();
            }
            pool.close().unwrap();
            pool.shutdown_now();
            assert_eq!(sim::trace().count("* notes"), 1);
            assert_eq!(sim::trace().count(&format!("{thread} notes true TIDYING")), 1);
        });
    }
}

/// Waiting for termination does not start a shutdown. A time-out of zero only looks, and the wait
/// can be interrupted.
#[test]
fn rule_23_await_termination_only_waits() {
    sim::run(|| {
        let pool = ThreadPool::single();
        assert!(matches!(pool.await_termination(NOW), Err(WaitError::TimedOut)));
        assert_eq!(sim::elapsed(), NOW);
        assert!(matches!(pool.await_termination(secs(5)), Err(WaitError::TimedOut)));
        assert_eq!((sim::elapsed(), pool.state()), (secs(5), Running));
        interrupt::current().interrupt();
        assert!(matches!(pool.await_termination(FOR_EVER), Err(WaitError::Interrupted)));
    });
}

/// That the pool has terminated does not mean that its threads have exited.
#[test]
fn rule_23_threads_may_outlive_termination() {
    for_real(|| {
        let (pool, (open, gate)) = (ThreadPool::single(), std::sync::mpsc::channel());
        pool.execute(|| at_thread_exit(move || gate.recv().unwrap())).unwrap();
        pool.shutdown();
        pool.await_termination(FOR_EVER).unwrap();
        open.send(()).expect("the worker's thread is still there to listen");
    });
}

/// `close` shuts down and waits without limit. If it is interrupted it calls `shutdown_now`, once,
/// goes on waiting, and returns with the flag set. (From its own worker it is an error: D7.)
#[test]
fn rule_24_an_interrupted_close_stops_the_pool_and_still_waits() {
    sim::run(|| {
        let pool = ThreadPool::single();
        pool.execute(stubborn(10)).unwrap();
        let queued = pool.submit(|| ()).unwrap();
        let closer = interrupt::current();
        sim::spawn("t1", move || {
            for _ in 0..2 {
                nap(secs(1))();
                closer.interrupt();
            }
        });
        pool.close().unwrap();
        assert!(interrupt::clear() && pool.is_terminated());
        assert_eq!((sim::elapsed(), sim::trace().count("main stops")), (secs(11), 1));
        assert_eq!(queued.state(), FutureState::Dropped);
    });
}

/// `remove` finds only queued tasks, and `purge` takes out the cancelled ones, which hold their
/// places until then. (Tasks are known by id, so there is no wrapper to be mistaken: D9.)
#[test]
fn rule_25_remove_and_purge_free_places_in_the_queue() {
    sim::run(|| {
        let pool = sized(1, 1, Queue::bounded(1)).build().unwrap();
        let running = pool.execute(nap(secs(1))).unwrap();
        let queued = pool.execute(|| ()).unwrap();
        assert!(pool.remove(running).is_none());
        assert!(pool.remove(queued).is_some() && pool.remove(queued).is_none());

        let future = pool.submit(|| ()).unwrap();
        assert_eq!(pool.purge(), 0);
        future.cancel(Cancel::LetRun);
        assert!(pool.execute(|| ()).is_err());
        assert_eq!(pool.purge(), 1);
        assert!(pool.execute(|| ()).is_ok());
    });
}

/// Either of them may be what completes termination.
#[test]
fn rule_25_remove_and_purge_may_terminate_the_pool() {
    for purges in [false, true] {
        let test = move || {
            // The task trusts a reserved slot whose thread never starts, and so lies there alone.
            let pool = sized(1, 1, Queue::unbounded()).thread_factory(no_threads).build().unwrap();
            let (one, two) = (pool.clone(), pool.clone());
            sim::spawn("t1", move || one.prestart_core_thread());
            let future = sim::spawn("t2", move || two.submit(|| ()).unwrap()).join();
            sim::settle();
            pool.shutdown();
            future.cancel(Cancel::LetRun);
            assert_eq!(pool.state(), Shutdown);
            assert!(if purges { pool.purge() == 1 } else { pool.remove(&future).is_some() });
            pool.state()
        };
        assert_eq!(sim::replay("t1:reserves t2 t1", test).unwrap(), Terminated);
    }
}

/// Active workers are those whose lock is held, or who have yet to start. Completed tasks include
/// those that panicked, and cancelled ones that a worker took. The task count is completed, active
/// and queued together, so it can fall. The largest size never does. At the end the size is 0.
#[test]
fn rule_26_what_the_statistics_count() {
    sim::run(|| {
        let pool = ThreadPool::fixed(2).unwrap();
        pool.prestart_all_core_threads();
        assert_eq!(pool.stats().active, 2);
        sim::settle();
        assert_eq!(pool.stats().active, 0);

        (0..2).for_each(|_| _ = pool.execute(nap(secs(1))).unwrap());
        pool.execute(|| fail("a task")).unwrap();
        pool.submit(|| ()).unwrap().cancel(Cancel::LetRun);
        let last = pool.execute(|| ()).unwrap();
        sim::settle();
        assert_eq!(pool.stats().task_count(), 5);
        pool.remove(last);
        assert_eq!(pool.stats().task_count(), 4);

        pool.close().unwrap();
        let stats = pool.stats();
        assert_eq!((stats.workers, stats.largest, stats.completed), (0, 2, 4));
    });
}

/// As text, a pool is Running, Shutting down or Terminated, with its size and its active, queued
/// and completed counts.
#[test]
fn rule_27_the_text_form() {
    sim::run(|| {
        let pool = ThreadPool::fixed(2).unwrap();
        (0..5).for_each(|_| _ = pool.execute(nap(secs(1))).unwrap());
        assert_eq!(pool.to_string(), "Running: 2 workers, 2 active, 3 queued, 0 completed");
        pool.shutdown();
        sim::advance(secs(1));
        assert_eq!(pool.to_string(), "Shutting down: 2 workers, 2 active, 1 queued, 2 completed");
        pool.join().unwrap();
        assert_eq!(pool.to_string(), "Terminated: 0 workers, 0 active, 0 queued, 5 completed");
    });
}
