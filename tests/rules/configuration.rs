//! Building a pool, changing its settings, and the presets.

use std::thread;

use poolbook::{
    ConfigError, Policy, Queue, Reason, ScheduledPool, ThreadPool, ThreadSettings, sim,
};

use crate::kit::*;

/// A pool of `workers` idle workers, with a keep-alive of 60 s.
fn idle(workers: usize) -> ThreadPool {
    let pool = sized(workers, workers, Queue::unbounded()).build().unwrap();
    pool.prestart_all_core_threads();
    sim::settle();
    pool
}

fn workers_after(seconds: u64, pool: &ThreadPool) -> usize {
    sim::advance(secs(seconds));
    pool.stats().workers
}

/// Building checks that max is above zero, and then that it is at least core. It starts no thread.
/// The default policy aborts, and core time-out is off. (Rust's sizes and durations cannot be
/// negative, so Java's checks for that have no counterpart.)
#[test]
fn rule_01_building_checks_the_sizes_and_starts_nothing() {
    sim::run(|| {
        let error = |core, max| sized(core, max, Queue::hand_off()).build().unwrap_err();
        assert_eq!(error(1, 0), ConfigError::ZeroMax);
        assert_eq!(error(3, 2), ConfigError::CoreAboveMax { core: 3, max: 2 });
        assert_eq!(sized(1, 1, Queue::bounded(0)).build().unwrap_err(), ConfigError::ZeroCapacity);

        let pool = sized(1, 1, Queue::hand_off()).build().unwrap();
        assert_eq!((workers_after(0, &pool), pool.core_timeout()), (0, false));
        pool.execute(nap(secs(1))).unwrap();
        assert!(matches!(pool.execute(|| ()).unwrap_err().reason(), Reason::Saturated));
    });
}

/// A keep-alive of about 292 years or more never runs out. One of zero retires a surplus worker
/// as soon as it finds no work.
#[test]
fn rule_02_keep_alive_saturates_and_may_be_zero() {
    const YEAR: u64 = 365 * 24 * 3600;
    sim::run(|| {
        let pool = |years| {
            let pool = sized(0, 1, Queue::hand_off()).keep_alive(secs(years * YEAR));
            let pool = pool.build().unwrap();
            pool.execute(|| ()).unwrap();
            pool
        };
        let (zero, long, longer) = (pool(0), pool(292), pool(293));
        assert_eq!(workers_after(0, &zero), 0);
        assert_eq!((long.keep_alive(), longer.keep_alive()), (secs(292 * YEAR), FOR_EVER));
        assert_eq!((workers_after(1000 * YEAR, &long), longer.stats().workers), (0, 1));
    });
}

/// Core may be set from zero up to max. When it is lowered, idle workers above it still wait out
/// the keep-alive.
#[test]
fn rule_03_lowering_core_waits_out_the_keep_alive() {
    sim::run(|| {
        let pool = idle(3);
        assert!(pool.set_core_size(4).is_err());
        sim::advance(secs(1000));
        pool.set_core_size(1).unwrap();
        assert_eq!((workers_after(59, &pool), workers_after(1, &pool)), (3, 1));
    });
}

/// When core is raised, workers start for queued tasks: no more than the increase, and no more
/// than there are tasks.
#[test]
fn rule_03_raising_core_starts_workers_for_the_queue() {
    sim::run(|| {
        let pool = sized(1, 9, Queue::unbounded()).build().unwrap();
        (0..4).for_each(|_| _ = pool.execute(nap(secs(9))).unwrap());
        pool.set_core_size(2).unwrap();
        assert_eq!(workers_after(0, &pool), 2);
        pool.set_core_size(9).unwrap();
        assert_eq!(workers_after(0, &pool), 4);
    });
}

/// Max must stay above zero and at least core. Idle workers above it go at once, and busy ones
/// after their task. Raising it starts nothing.
#[test]
fn rule_04_lowering_max_culls_without_waiting() {
    sim::run(|| {
        let pool = sized(1, 4, Queue::hand_off()).build().unwrap();
        for seconds in [1, 1, 10, 20] {
            pool.execute(nap(secs(seconds))).unwrap();
        }
        sim::advance(secs(1));
        assert_eq!(pool.set_max_size(0), Err(ConfigError::ZeroMax));
        pool.set_max_size(1).unwrap();
        assert_eq!((workers_after(0, &pool), workers_after(9, &pool)), (2, 1));

        let pool = sized(1, 1, Queue::bounded(1)).build().unwrap();
        (0..2).for_each(|_| _ = pool.execute(nap(secs(9))).unwrap());
        pool.set_max_size(9).unwrap();
        assert_eq!(workers_after(0, &pool), 1);
    });
}

/// A shorter keep-alive wakes idle workers, who start a whole new wait. A longer one leaves the
/// waits that have begun alone. With core time-out on, it cannot be zero.
#[test]
fn rule_05_only_a_shorter_keep_alive_restarts_the_wait() {
    sim::run(|| {
        for (new, goes_after) in [(30, 30), (600, 10)] {
            let pool = idle(1);
            pool.set_core_timeout(true).unwrap();
            sim::advance(secs(50));
            assert_eq!(pool.set_keep_alive(NOW), Err(ConfigError::CoreTimeoutWithoutKeepAlive));
            pool.set_keep_alive(secs(new)).unwrap();
            assert_eq!((workers_after(goes_after - 1, &pool), workers_after(1, &pool)), (1, 0));
        }
    });
}

/// Core time-out needs a keep-alive above zero. Switching it on wakes the idle workers, so that
/// their wait gets a limit.
#[test]
fn rule_06_core_timeout_reaches_workers_that_already_wait() {
    sim::run(|| {
        assert!(ThreadPool::single().set_core_timeout(true).is_err());
        let pool = idle(2);
        pool.set_core_timeout(true).unwrap();
        assert_eq!((workers_after(59, &pool), workers_after(1, &pool)), (2, 0));
    });
}

/// A setter that is refused changes nothing. (For setters that race, see D5.)
#[test]
fn rule_07_a_refused_setter_changes_nothing() {
    let pool = sized(2, 3, Queue::hand_off()).core_timeout(true).build().unwrap();
    assert!(pool.set_core_size(4).is_err() && pool.set_max_size(1).is_err());
    assert!(pool.set_sizes(9, 8).is_err() && pool.set_keep_alive(NOW).is_err());
    assert_eq!((pool.core_size(), pool.max_size(), pool.keep_alive()), (2, 3, secs(60)));
}

/// The factory and the policy can be replaced while the pool runs. Prestarting says whether it
/// started one worker, or how many. (There are no getters: a closure has nothing to show.)
#[test]
fn rule_08_factory_and_policy_can_be_replaced_and_workers_prestarted() {
    sim::run(|| {
        let pool = sized(3, 3, Queue::hand_off()).thread_factory(no_threads).build().unwrap();
        assert!(!pool.prestart_core_thread());
        pool.set_thread_factory(|_| Ok(ThreadSettings::new()));
        assert!(pool.prestart_core_thread());
        assert_eq!((pool.prestart_all_core_threads(), pool.prestart_core_thread()), (2, false));

        pool.shutdown();
        assert!(pool.execute(|| ()).is_err());
        pool.set_policy(Policy::Discard);
        assert!(pool.execute(|| ()).is_ok());
    });
}

/// Fixed has core and max alike, no keep-alive and an unbounded queue, and needs a worker. Single
/// is fixed with one, and like any pool shuts down when it is dropped. Cached has core 0, no
/// real maximum, 60 s and a hand-off queue. A scheduled pool may have core 0. (The wrappers that
/// hide Java's setters are left out: a Rust program wraps a pool in a type of its own.)
#[test]
fn rule_37_the_presets() {
    sim::run(|| {
        let shape = |pool: &ThreadPool| (pool.core_size(), pool.max_size(), pool.keep_alive());
        let after_a_burst = |pool: &ThreadPool| {
            (0..50).for_each(|_| _ = pool.execute(nap(secs(1))).unwrap());
            sim::settle();
            (pool.stats().workers, pool.stats().queued)
        };
        let (fixed, cached) = (ThreadPool::fixed(3).unwrap(), ThreadPool::cached());
        assert_eq!((shape(&fixed), after_a_burst(&fixed)), ((3, 3, NOW), (3, 47)));
        assert_eq!(shape(&cached), (0, (1 << 29) - 1, secs(60)));
        assert_eq!(after_a_burst(&cached), (50, 0));
        assert_eq!(ThreadPool::fixed(0).unwrap_err(), ConfigError::ZeroMax);

        let single = ThreadPool::single();
        assert_eq!((shape(&single), after_a_burst(&single)), ((1, 1, NOW), (1, 49)));
        drop(single);
        assert_eq!(sim::trace().count("main shuts-down"), 1);

        assert_eq!(ScheduledPool::new(0).schedule(secs(1), || 7).unwrap().get(), Ok(7));
    });
}

/// Threads are named pool-N-thread-M, with both numbers counted from 1. (Rust has no daemon flag:
/// no thread keeps a process alive.)
#[test]
fn rule_38_threads_are_named_for_their_pool_and_turn() {
    for_real(|| {
        let name_in = |pool: &ThreadPool| {
            let name = pool.submit(|| thread::current().name().unwrap().to_owned());
            let name = name.unwrap().join().unwrap();
            let (pool, thread) =
                name.strip_prefix("pool-").unwrap().split_once("-thread-").unwrap();
            (pool.parse::<u64>().unwrap(), thread.parse::<u64>().unwrap())
        };
        let (early, late) = (ThreadPool::fixed(2).unwrap(), ThreadPool::single());
        let (first, second, other) = (name_in(&early), name_in(&early), name_in(&late));
        assert_eq!((first.1, second, other.1), (1, (first.0, 2), 1));
        assert!(1 <= first.0 && first.0 < other.0);
    });
}
