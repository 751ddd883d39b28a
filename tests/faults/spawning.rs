//! The operating system refuses threads, because their stacks would be absurd.

use std::error::Error;
use std::thread;

use poolbook::{Queue, Reason, ThreadPool, ThreadSettings};

use crate::kit::*;

fn pool(core: usize, max: usize, queue: Queue) -> (ThreadPool, Spawning) {
    let spawning = Spawning::default();
    (sized(core, max, queue).thread_factory(spawning.factory()).build().unwrap(), spawning)
}

#[test]
fn failing_for_good_returns_every_task_and_still_terminates() {
    for_real(|| {
        for bytes in [usize::MAX / 2, usize::MAX - 4096, usize::MAX] {
            let (pool, log) = (ThreadPool::fixed(2).unwrap(), Log::new());
            pool.set_thread_factory(move |_| Ok(ThreadSettings::new().stack_size(bytes)));
            for number in 0..100 {
                let rejected = pool.execute(log.task(number)).unwrap_err();
                assert!(rejected.source().unwrap().is::<std::io::Error>());
                rejected.into_task().run();
            }
            assert!(log.take().into_iter().eq(0..100));
            assert_eq!(pool.prestart_all_core_threads(), 0);
            let stats = pool.stats();
            assert_eq!((stats.workers, stats.largest, stats.task_count()), (0, 0, 0));
            pool.close().unwrap();
        }
    });
}

#[test]
fn after_a_brief_failure_the_pool_reaches_its_full_size() {
    for_real(|| {
        let (pool, spawning) = pool(2, 2, Queue::unbounded());
        spawning.works(false);
        let rejected = pool.submit(|| ()).unwrap_err();
        spawning.works(true);
        let _both = [occupy(&pool), occupy(&pool)];
        pool.execute(rejected.into_task()).unwrap();
        let stats = pool.stats();
        assert_eq!((stats.workers, stats.active, stats.queued), (2, 2, 1));
    });
}

#[test]
fn a_pool_that_cannot_grow_makes_do_with_the_workers_it_has() {
    for_real(|| {
        let (pool, spawning) = pool(4, 8, Queue::bounded(1));
        let busy = occupy(&pool);
        spawning.works(false);
        let queued = pool.submit(|| "ran").unwrap();
        assert!(matches!(pool.execute(|| ()).unwrap_err().reason(), Reason::Saturated));
        drop(busy);
        assert_eq!((queued.get(), pool.stats().workers), (Ok("ran"), 1));
    });
}

#[test]
fn a_worker_that_panics_while_spawning_fails_keeps_serving() {
    for_real(|| {
        let (pool, spawning) = pool(1, 1, Queue::unbounded());
        let whose_thread = || pool.submit(|| thread::current().id()).unwrap().get().unwrap();
        let first = whose_thread();
        spawning.works(false);
        let busy = occupy(&pool);
        (0..100).for_each(|_| _ = pool.execute(|| fail("a task")).unwrap());
        let last = pool.submit(|| thread::current().id()).unwrap();
        drop(busy);
        assert_eq!((last.get(), pool.stats().workers), (Ok(first), 1));

        spawning.works(true);
        pool.execute(|| fail("a task")).unwrap();
        assert_ne!(whose_thread(), first);
        pool.close().unwrap();
        assert_eq!(pool.stats().completed, 105);
    });
}

#[test]
fn submitters_lose_no_task_while_spawning_comes_and_goes() {
    for_real(|| {
        let (spawning, log) = (Spawning::default(), Log::new());
        let pool = sized(0, 3, Queue::bounded(2)).keep_alive(NOW);
        let pool = pool.thread_factory(spawning.factory()).build().unwrap();
        let submit = |number: u32| {
            spawning.works(number % 7 < 3);
            let record = log.task(number);
            let task = move || {
                (
                    record(),
                    if number.is_multiple_of(5) {
                        fail("a task")
                    },
                )
                    .1
            };
            match pool.execute(task) {
                Ok(_) => {}
                Err(_) => log.push(number),
            }
        };
        thread::scope(|scope| {
            for numbers in [0..1000, 1000..2000, 2000..3000] {
                scope.spawn(|| numbers.for_each(submit));
            }
        });
        spawning.works(true);
        pool.close().unwrap();
        let mut numbers = log.take();
        numbers.sort();
        assert!(numbers.into_iter().eq(0..3000));
    });
}
