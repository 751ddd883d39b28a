//! Where the pool departs from Java on purpose. These are about faults, so the threads are real.

use std::error::Error;
use std::io::ErrorKind;
use std::sync::{Arc, mpsc};
use std::thread;

use poolbook::{
    Cancel, Policy, Queue, Reason, RunState, Task, TaskError, ThreadPool, ThreadSettings,
    WaitError, interrupt, sim,
};

use crate::kit::*;

/// A future whose task is dropped unrun resolves, and says so. No waiter hangs.
#[test]
fn d1_a_dropped_task_resolves_its_future() {
    for_real(|| {
        let pool = sized(1, 1, Queue::bounded(1)).policy(Policy::DiscardOldest).build().unwrap();
        let _busy = occupy(&pool);
        let [evicted, returned] = [(); 2].map(|()| pool.submit(|| ()).unwrap());
        let waiter = thread::spawn(|| returned.join());
        pool.set_policy(Policy::Discard);
        let discarded = pool.submit(|| ()).unwrap();
        drop(pool.shutdown_now());
        pool.set_policy(Policy::CallerRuns);
        let too_late = pool.submit(|| ()).unwrap();

        let pool = sized(1, 1, Queue::hand_off()).before_execute(|_, _| fail("the hook"));
        let skipped = pool.build().unwrap().submit(|| ()).unwrap();

        assert_eq!(waiter.join().unwrap(), Err(TaskError::Dropped));
        for future in [evicted, discarded, too_late, skipped] {
            assert_eq!(future.get(), Err(TaskError::Dropped));
        }
    });
}

/// A task is never both reported as failed and left queued. If its submitter can start no thread
/// and there is none, the task comes back with the system's error, whatever the policy.
#[test]
fn d2_without_a_thread_the_task_comes_back() {
    for_real(|| {
        for (core, queue) in
            [(0, Queue::unbounded()), (1, Queue::bounded(1)), (0, Queue::hand_off())]
        {
            let (spawning, log) = (Spawning::default(), Log::new());
            let pool = sized(core, 1, queue).thread_factory(spawning.factory());
            let pool = pool.policy(Policy::Discard).build().unwrap();
            spawning.works(false);
            let rejected = pool.execute(log.task("ran")).unwrap_err();
            assert!(matches!(rejected.reason(), Reason::NoThread(e) if e.raw_os_error().is_some()));
            assert_eq!((pool.stats().task_count(), log.take()), (0, vec![]));
            rejected.into_task().run();
            assert_eq!(log.take(), ["ran"]);
        }
    });
}

/// A task accepted while another thread's start was failing stays queued. A wait for termination
/// reports that, and does not hang. The next `execute`, `shutdown` or wait tries again.
#[test]
fn d2_a_task_left_without_a_worker_is_tried_again() {
    let retries: [fn(&ThreadPool); 3] = [
        |pool| _ = pool.execute(|| ()).unwrap(),
        |pool| pool.shutdown(),
        |pool| _ = pool.await_termination(NOW).unwrap_err(),
    ];
    for retry in retries {
        for_real(move || {
            let pool = ThreadPool::single();
            let (own, accepted) = (pool.clone(), Log::new());
            let log = accepted.clone();
            // While the factory runs, its slot is counted, and a submitter trusts that.
            pool.set_thread_factory(move |n| {
                if n == 1 {
                    log.push(own.submit(|| "ran").unwrap());
                }
                no_threads(n)
            });
            assert!(!pool.prestart_core_thread());
            assert!(matches!(pool.join(), Err(WaitError::NoThread(_))));
            assert_eq!((pool.stats().workers, pool.stats().queued), (0, 1));

            pool.set_thread_factory(|_| Ok(ThreadSettings::new()));
            retry(&pool);
            assert_eq!(accepted.take()[0].get(), Ok("ran"));
        });
    }
}

/// Discarding the oldest ends. With nothing to evict, as in a hand-off queue, the new task goes.
#[test]
fn d3_discard_oldest_ends_on_a_hand_off_queue() {
    for_real(|| {
        let pool = sized(1, 1, Queue::hand_off()).policy(Policy::DiscardOldest).build().unwrap();
        let _busy = occupy(&pool);
        assert_eq!(pool.submit(|| ()).unwrap().get(), Err(TaskError::Dropped));
    });
}

/// The after-hook is called once for each task, even if it panics. Hooks are lent the pool and
/// run under none of its locks, the terminated hook too.
#[test]
fn d4_hooks_run_once_and_may_call_the_pool() {
    for_real(|| {
        let log = Log::new();
        let (after, terminated) = (log.clone(), log.clone());
        let pool = sized(1, 1, Queue::unbounded())
            .before_execute(|pool, _| pool.set_sizes(1, pool.purge() + 2).unwrap())
            .after_execute(move |pool, _, _| {
                after.push(pool.stats().state);
                pool.shutdown();
                fail("the hook")
            })
            .terminated(move |pool| {
                assert!(pool.shutdown_now().is_empty() && pool.execute(|| ()).is_err());
                terminated.push(pool.stats().state);
            })
            .build()
            .unwrap();
        pool.execute(|| ()).unwrap();
        pool.join().unwrap();
        assert_eq!(log.take(), [RunState::Running, RunState::Tidying]);
    });
}

/// A task that its caller runs has an interrupt flag of its own, so cancelling it leaves the
/// submitter alone.
#[test]
fn d4_cancelling_a_caller_run_task_spares_the_caller() {
    for_real(|| {
        let pool = sized(1, 1, Queue::hand_off()).policy(Policy::CallerRuns).build().unwrap();
        let (_busy, (start, started)) = (occupy(&pool), mpsc::channel());
        let (task, future) = Task::with_future(move || {
            start.send(()).unwrap();
            while !interrupt::is_interrupted() {
                thread::yield_now();
            }
        });
        let canceller =
            thread::spawn(move || started.recv().map(|()| future.cancel(Cancel::Interrupt)));
        pool.execute(task).unwrap();
        assert_eq!((canceller.join().unwrap(), interrupt::is_interrupted()), (Ok(true), false));
    });
}

/// Sizes above 2^29 - 1 mean that, and are never masked. Core and max can be set in one call, and
/// setters that race cannot leave core above max.
#[test]
fn d5_sizes_are_capped_and_set_together() {
    for_real(|| {
        let pool = sized(0, 1 << 29, Queue::hand_off()).build().unwrap();
        assert_eq!((pool.max_size(), pool.submit(|| 7).unwrap().get()), ((1 << 29) - 1, Ok(7)));
        for _ in 0..200 {
            pool.set_sizes(2, 4).unwrap();
            thread::scope(|scope| {
                let raises_core = scope.spawn(|| pool.set_core_size(4).is_ok());
                assert_ne!(pool.set_max_size(2).is_ok(), raises_core.join().unwrap());
            });
        }
    });
    let found = sim::Explorer::new().every_operation().explore(|| {
        let pool = sized(2, 4, Queue::hand_off()).build().unwrap();
        let (one, two) = (pool.clone(), pool.clone());
        sim::spawn("t1", move || one.set_core_size(4));
        sim::spawn("t2", move || two.set_max_size(2));
        sim::settle();
        pool.core_size() <= pool.max_size()
    });
    assert!(found.complete && found.violations.is_empty());
    assert!(matches!(&found.outcomes[..], [only] if only.value));
}

/// `join` waits for the threads themselves, retired ones too, so that their thread-local
/// destructors have run. (That their handles do not pile up is measured in tests/faults.)
#[test]
fn d6_join_waits_for_retired_threads() {
    for_real(|| {
        let pool = sized(0, 1, Queue::hand_off()).keep_alive(NOW).build().unwrap();
        let ((leave, leaving), log) = (mpsc::channel(), Log::new());
        let (gone, own) = (log.task("gone"), pool.clone());
        let slow_exit = move || {
            leave.send(()).unwrap();
            while !own.is_terminated() {
                thread::yield_now();
            }
            (0..1000).for_each(|_| thread::yield_now());
            gone();
        };
        pool.execute(|| at_thread_exit(slow_exit)).unwrap();
        leaving.recv().unwrap();
        assert_eq!(pool.stats().workers, 0);
        pool.execute(|| ()).unwrap();
        pool.close().unwrap();
        assert_eq!(log.take(), ["gone"]);
    });
}

/// Dropping the last handle shuts the pool down, and does not wait. For one of the pool's own
/// tasks, waiting for termination without a limit is an error.
#[test]
fn d7_drop_shuts_down_and_no_task_waits_for_itself() {
    for_real(|| {
        let (end, ended) = mpsc::channel();
        let pool = sized(1, 1, Queue::unbounded()).terminated(move |_| end.send(()).unwrap());
        let pool = pool.build().unwrap();
        let own = pool.clone();
        let waited = pool.submit(move || own.join()).unwrap().join();
        assert!(matches!(waited, Ok(Err(WaitError::WouldDeadlock))));

        let (busy, queued) = (occupy(&pool), pool.submit(|| "ran").unwrap());
        drop(pool);
        drop(busy);
        ended.recv().unwrap();
        assert_eq!(queued.get_timeout(NOW), Ok("ran"));
    });
}

/// `Duration::MAX` means no deadline everywhere, and a duration just short of it overflows nothing.
#[test]
fn d8_the_longest_durations_are_safe() {
    for long in [FOR_EVER, FOR_EVER - secs(1), secs(u64::MAX / 2)] {
        for_real(move || {
            let pool = sized(0, 2, Queue::hand_off()).keep_alive(long).build().unwrap();
            let sleeper = pool.submit(move || interrupt::sleep(long)).unwrap();
            assert_eq!(pool.invoke_any_timeout([|| Ok::<_, ()>(7)], long).unwrap(), Ok(7));
            pool.shutdown_now();
            assert!(sleeper.get_timeout(long).unwrap().is_err());
            pool.await_termination(long).unwrap();

            let (timers, (tick, ticks)) = (poolbook::ScheduledPool::new(1), mpsc::channel());
            timers.schedule(long, || ()).unwrap();
            timers.schedule_at_fixed_rate(NOW, long, move || tick.send(()).unwrap()).unwrap();
            assert_eq!(timers.submit(|| 7).unwrap().get(), Ok(7));
            assert_eq!(timers.shutdown_now().len(), 2);
            assert_eq!(ticks.iter().count(), 1);
        });
    }
}

/// A task whose `Drop` panics, or calls the pool, leaves the counts right and deadlocks nothing.
/// (For panic payloads that do so, see tests/faults.)
#[test]
fn d8_a_destructor_may_panic_or_call_the_pool() {
    for_real(|| {
        let pool = sized(1, 1, Queue::bounded(1)).policy(Policy::DiscardOldest).build().unwrap();
        let drops = Log::new();
        let trap = || {
            let (own, dropped) = (pool.clone(), drops.task(()));
            on_drop(move || (own.purge(), own.stats(), dropped(), fail::<()>("a destructor")).3)
        };
        let trapped = || {
            let trap = trap();
            move || drop(trap)
        };
        let busy = occupy(&pool);
        pool.execute(trapped()).unwrap();
        pool.submit(trapped()).unwrap().cancel(Cancel::LetRun);
        let (task, tagged) = Task::with_future(|| "ran");
        pool.execute(task.with_tag(trap())).unwrap();
        drop(busy);
        assert_eq!(tagged.get(), Ok("ran"));

        let (busy, result) = (occupy(&pool), trap());
        drop(pool.submit(|| result).unwrap());
        drop(busy);
        pool.close().unwrap();
        assert_eq!((drops.take().len(), pool.stats().completed), (4, 4));
    });
}

/// A NUL in a thread's name is an error, where the standard library would panic.
#[test]
fn d8_a_nul_in_a_name_is_an_error() {
    let pool = ThreadPool::single();
    pool.set_thread_factory(|_| Ok(ThreadSettings::new().name("a\0b")));
    let rejected = pool.execute(|| ()).unwrap_err();
    assert!(
        matches!(rejected.reason(), Reason::NoThread(e) if e.kind() == ErrorKind::InvalidInput)
    );
}

/// `execute` returns a task's id, a future knows its own, and `remove` takes either. The error
/// that hands a task back is `Send` and `Sync`, even if the task is not `Sync`.
#[test]
fn d9_tasks_have_ids_and_rejections_go_through_the_question_mark() {
    fn execute(pool: &ThreadPool, task: Task) -> Result<(), Box<dyn Error + Send + Sync>> {
        pool.execute(task)?;
        Ok(())
    }
    for_real(|| {
        let pool = ThreadPool::single();
        let _busy = occupy(&pool);
        let (id, future) = (pool.execute(|| ()).unwrap(), pool.submit(|| ()).unwrap());
        assert_eq!(pool.remove(&future).map(|task| task.id()), Some(future.id()));
        assert_eq!(pool.remove(id).map(|task| task.id()), Some(id));

        pool.shutdown();
        let not_sync = std::cell::Cell::new(Arc::new(()));
        let task = Task::new(move || drop(not_sync));
        let (id, error) = (task.id(), execute(&pool, task).unwrap_err());
        assert_eq!(error.downcast::<poolbook::Rejected>().unwrap().into_task().id(), id);
    });
}
