//! Races that the operating system schedules, thousands of times over.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, mpsc};
use std::time::{Duration, Instant};
use std::{hint, thread};

use poolbook::{Cancel, FutureState, Queue, ScheduledPool, Task, ThreadPool};

use crate::kit::*;

/// A task that adds one to the counter.
fn count(counter: &Arc<AtomicUsize>) -> impl FnOnce() + Send + use<> {
    let counter = counter.clone();
    move || _ = counter.fetch_add(1, SeqCst)
}

/// Two submitters race a shutdown, on pools of several shapes. A task that comes back is run by
/// hand, so each must have run exactly once.
fn submitters_against_shutdown(rounds: usize) {
    const EACH: usize = 4;
    let (under_way, has_begun) = mpsc::channel();
    let submitters = [(); 2].map(|()| {
        let ((order, orders), (reply, replies)) = (mpsc::channel(), mpsc::channel());
        let under_way = under_way.clone();
        thread::spawn(move || {
            for (pool, tasks) in orders {
                let (pool, tasks): (ThreadPool, Vec<Task>) = (pool, tasks);
                under_way.send(()).unwrap();
                let refused = tasks.into_iter().filter_map(|task| pool.execute(task).err());
                reply.send(refused.map(|no| no.into_task()).collect::<Vec<_>>()).unwrap();
            }
        });
        (order, replies)
    });
    let (mut ran, mut came_back) = (0, 0);
    for round in 0..rounds {
        let queue = [Queue::unbounded, || Queue::bounded(1), Queue::hand_off][round % 3]();
        let pool = sized(round / 3 % 3, 2, queue).build().unwrap();
        let runs: Vec<Arc<AtomicUsize>> = (0..2 * EACH).map(|_| Arc::default()).collect();
        for ((order, _), runs) in submitters.iter().zip(runs.chunks(EACH)) {
            order.send((pool.clone(), runs.iter().map(count).map(Task::new).collect())).unwrap();
        }
        has_begun.recv().unwrap();
        let mut back = if round % 2 == 0 { pool.shutdown_now() } else { Vec::new() };
        pool.close().unwrap();
        let completed = runs.iter().map(|runs| runs.load(SeqCst)).sum::<usize>();

        has_begun.recv().unwrap();
        back.extend(submitters.iter().flat_map(|(_, replies)| replies.recv().unwrap()));
        assert_eq!(completed + back.len(), 2 * EACH, "round {round}");
        assert_eq!(pool.stats().task_count(), completed as u64, "round {round}");
        (ran, came_back) = (ran + completed, came_back + back.len());
        back.into_iter().for_each(Task::run);
        assert!(runs.iter().all(|runs| runs.load(SeqCst) == 1), "round {round}");
    }
    assert!(ran > 0 && came_back > 0, "the race always went one way");
}

#[test]
fn ten_thousand_rounds_against_shutdown_run_or_return_each_task_once() {
    for_real(|| submitters_against_shutdown(10_000));
}

#[test]
fn ten_thousand_submissions_at_keep_alive_expiry_strand_nothing() {
    for_real(|| {
        let keep_alive = Duration::from_micros(20);
        let pool = sized(0, 1, Queue::unbounded()).keep_alive(keep_alive).build().unwrap();
        let (mut last_worker, mut aim, mut new_workers) = (None, keep_alive, 0);
        for _ in 0..10_000 {
            // Nothing else is submitted meanwhile, so a stranded task would hang this.
            let worker = pool.submit(|| thread::current().id()).unwrap().get().ok();
            // Home in on the moment of expiry: earlier if the worker had gone, and later if not.
            if std::mem::replace(&mut last_worker, worker) == worker {
                aim += Duration::from_micros(2);
            } else {
                (aim, new_workers) =
                    (aim.saturating_sub(Duration::from_micros(2)), new_workers + 1);
            }
            let since = Instant::now();
            while since.elapsed() < aim {
                hint::spin_loop();
            }
        }
        assert!(1 < new_workers && new_workers < 10_000, "the aim never crossed the expiry");
        pool.close().unwrap();
        assert_eq!(pool.stats().completed, 10_000);
    });
}

#[test]
fn a_join_never_returns_early() {
    for_real(|| {
        for round in 0..500 {
            let pool = sized(0, 2, Queue::bounded(1)).keep_alive(NOW).build().unwrap();
            let (exits, mut accepted) = (Arc::default(), 0);
            for _ in 0..=round % 5 {
                let exit = count(&exits);
                accepted += usize::from(pool.execute(|| at_thread_exit(exit)).is_ok());
            }
            let join = || assert_eq!(pool.close().map(|()| exits.load(SeqCst)).unwrap(), accepted);
            thread::scope(|scope| (scope.spawn(join), join()).1);
        }
    });
}

#[test]
fn n_tasks_on_n_workers_all_pass_a_barrier() {
    for_real(|| {
        for n in [2, 7, 64] {
            let scheduled = ScheduledPool::new(n);
            let (fixed, cached) = (ThreadPool::fixed(n).unwrap(), ThreadPool::cached());
            // The first round starts the workers, and the others must wake every one of them.
            for _ in 0..20 {
                let barrier = Arc::new(Barrier::new(n));
                let meet = move || barrier.wait().is_leader();
                for pool in [&fixed, &cached] {
                    let futures = pool.invoke_all(vec![meet.clone(); n]).unwrap();
                    assert_eq!(futures.iter().filter(|f| f.get() == Ok(true)).count(), 1);
                }
                let later = |meet| scheduled.schedule(Duration::from_millis(1), meet).unwrap();
                let futures: Vec<_> = vec![meet; n].into_iter().map(later).collect();
                assert_eq!(futures.iter().filter(|f| f.get() == Ok(true)).count(), 1);
            }
            cached.close().unwrap();
        }
    });
}

/// With a search for each, this would take some ten billion steps.
#[test]
fn a_hundred_thousand_timers_can_be_called_off() {
    for_real(|| {
        let pool = ScheduledPool::new(2);
        pool.set_remove_on_cancel(true);
        let mut futures: Vec<_> =
            (0..100_000).map(|n| pool.schedule(secs(3600 + n), || ()).unwrap()).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut futures);
        futures[..40_000].iter().for_each(|future| assert!(future.cancel(Cancel::LetRun)));
        futures[40_000..80_000].iter().for_each(|future| assert!(pool.remove(future).is_some()));
        assert_eq!(pool.stats().queued, 20_000);

        pool.set_delayed_after_shutdown(false);
        pool.close().unwrap();
        assert!(futures[80_000..].iter().all(|future| future.state() == FutureState::Cancelled));
    });
}
