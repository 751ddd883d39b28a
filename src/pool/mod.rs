//! The pool's shared state, and the handle that owns it. Each submodule adds one mechanism.
//!
//! Locks nest in one order: the main lock, then the queue's, then a future's. No task, hook,
//! policy, factory or task destructor runs under any of them.
//!
//! Chapter: book/src/journey.md

pub(crate) mod add_worker;
pub(crate) mod await_termination;
pub(crate) mod builder;
pub(crate) mod ctl;
pub(crate) mod delay_queue;
pub(crate) mod execute;
pub(crate) mod factory;
pub(crate) mod future;
pub(crate) mod get_task;
pub(crate) mod hooks;
pub(crate) mod interrupt;
pub(crate) mod invoke;
pub(crate) mod limits;
pub(crate) mod panic;
pub(crate) mod periodic;
pub(crate) mod presets;
pub(crate) mod promise;
pub(crate) mod queue;
pub(crate) mod reject;
pub(crate) mod resize;
pub(crate) mod run_worker;
pub(crate) mod scheduled;
pub(crate) mod shutdown;
pub(crate) mod stats;
pub(crate) mod storage;
pub(crate) mod task;
pub(crate) mod threads;
pub(crate) mod timetable;
pub(crate) mod try_terminate;
pub(crate) mod worker;
pub(crate) mod worker_exit;
pub(crate) mod worker_lock;

use std::fmt;
use std::ops::Deref;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Weak};

use crate::sync::Mutex;
use crate::trace::event::Event;
use crate::trace::tracer::Tracer;
use ctl::{AtomicCtl, Ctl};
use factory::Factory;
use hooks::Hooks;
use interrupt::Interrupter;
use limits::{Limits, Settings};
use queue::WorkQueue;
use reject::Policy;
use threads::Threads;
use worker::Worker;

/// Everything that can be done with a thread pool, short of owning it.
///
/// A [`ThreadPool`] dereferences to this, and hooks and policies are lent one.
///
/// ```
/// use poolbook::{Pool, ScheduledPool, ThreadPool};
///
/// fn backlog(pool: &Pool) -> usize {
///     pool.stats().queued
/// }
/// assert_eq!(backlog(&ThreadPool::single()) + backlog(&ScheduledPool::new(1)), 0);
/// ```
// ANCHOR: pool
pub struct Pool {
    /// The run state and the number of workers, in one atomic word.
    pub(crate) ctl: AtomicCtl,
    /// Core size, maximum and keep-alive.
    pub(crate) settings: Settings,
    /// Tasks that wait for a worker, and workers that wait for a task.
    pub(crate) queue: WorkQueue,
    /// The main lock. A task's way through the queue to a worker never takes it.
    pub(crate) main: Mutex<Main>,
    // ANCHOR_END: pool
    policy: Mutex<Policy>,
    factory: Factory,
    hooks: Hooks,
    /// Held while joining threads, so that a second joiner cannot return before the first.
    joining: Mutex<()>,
    pub(crate) tracer: Tracer,
    /// Counts pools from 1. It names threads, and tells this pool's workers from other threads.
    pub(crate) number: u64,
    /// Lets a method with `&self` give a new thread its share of the pool.
    me: Weak<Pool>,
}

/// What the main lock guards.
#[derive(Default)]
pub(crate) struct Main {
    /// Oldest first. ctl counts a worker before it is listed here, and stops before it is removed.
    pub(crate) workers: Vec<Arc<Worker>>,
    pub(crate) largest: usize,
    /// Tasks completed by workers that have left. The others keep their own counts.
    pub(crate) completed: u64,
    /// The threads inside `await_termination`.
    pub(crate) waiters: Vec<Interrupter>,
    /// Whether a thread has ever failed to start, which can leave the queue with no worker.
    pub(crate) a_start_has_failed: bool,
    pub(crate) threads: Threads,
}

impl Pool {
    /// Reports a step of the algorithm. The simulator may switch threads after each.
    #[inline]
    #[track_caller]
    pub(crate) fn trace(&self, event: Event) {
        self.tracer.emit(event);
    }

    #[inline]
    #[track_caller]
    fn read_ctl(&self) -> Ctl {
        let ctl = self.ctl.load();
        self.trace(Event::ReadsCtl { state: ctl.state().name(), workers: ctl.workers() });
        ctl
    }

    #[inline]
    #[track_caller]
    fn read_limits(&self) -> Limits {
        let limits = self.settings.limits();
        self.trace(Event::ReadsLimits { core: limits.core, max: limits.max });
        limits
    }

    pub(crate) fn share(&self) -> Arc<Pool> {
        self.me.upgrade().expect("a pool that is borrowed is alive")
    }
}

/// A thread pool. Its methods are those of [`Pool`].
///
/// Clones share one pool. Dropping the last calls [`shutdown`](Pool::shutdown) and does not wait,
/// and a process ends when `main` returns: call [`close`](Pool::close) to see the work done.
///
/// ```
/// use poolbook::{Queue, ThreadPool};
///
/// let pool = ThreadPool::builder().max_size(4).queue(Queue::bounded(100)).build()?;
/// let answer = pool.submit(|| 6 * 7)?;
/// assert_eq!(answer.get()?, 42);
/// pool.close()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ThreadPool(Arc<Owner>);

// ANCHOR: owner
/// Workers keep the `Pool` alive, so its own count never says when the users are gone. This does.
struct Owner(Arc<Pool>);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.shutdown();
    }
}
// ANCHOR_END: owner

impl Deref for ThreadPool {
    type Target = Pool;

    #[inline]
    fn deref(&self) -> &Pool {
        &self.0.0
    }
}

impl fmt::Debug for ThreadPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ThreadPool").field(&self.stats()).finish()
    }
}

impl fmt::Display for ThreadPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}

/// The user's code runs under none of the pool's locks, so its panics leave nothing half done.
impl RefUnwindSafe for Pool {}
