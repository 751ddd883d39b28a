//! Small pools, tasks and traps for the tests that use the pool through its public API.

#![allow(dead_code, reason = "each test crate uses its own part of this")]

use std::any::Any;
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, panic, thread};

use poolbook::{Builder, Pool, Queue, ThreadPool, ThreadSettings, interrupt};

pub const FOR_EVER: Duration = Duration::MAX;
pub const NOW: Duration = Duration::ZERO;

pub const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub fn sized(core: usize, max: usize, queue: Queue) -> Builder<usize, Queue> {
    ThreadPool::builder().core_size(core).max_size(max).queue(queue)
}

/// A task that takes this long, unless it is interrupted.
pub fn nap(duration: Duration) -> impl FnMut() + Copy + Send {
    move || _ = interrupt::sleep(duration)
}

/// Panics without a report on standard error.
pub fn fail<T>(message: &'static str) -> T {
    panic::resume_unwind(Box::new(message))
}

/// A list that tasks and hooks can add to.
#[derive(Debug)]
pub struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T: Send> Log<T> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    pub fn push(&self, entry: T) {
        self.0.lock().unwrap().push(entry);
    }

    /// A task that adds `entry`.
    pub fn task(&self, entry: T) -> impl FnOnce() + Send + use<T> {
        let log = self.clone();
        move || log.push(entry)
    }

    pub fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Calls its function when it is dropped.
pub struct OnDrop<F: FnOnce()>(Option<F>);

pub fn on_drop<F: FnOnce()>(function: F) -> OnDrop<F> {
    OnDrop(Some(function))
}

impl<F: FnOnce()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0.take().unwrap()();
    }
}

/// Has a thread-local's destructor call `function`, when this thread ends.
pub fn at_thread_exit(function: impl FnOnce() + 'static) {
    thread_local!(static AT_EXIT: RefCell<Vec<Box<dyn Any>>> = RefCell::default());
    AT_EXIT.with_borrow_mut(|list| list.push(Box::new(on_drop(function))));
}

/// Decides whether threads can be started. While it is off, the operating system really refuses.
#[derive(Clone, Default)]
pub struct Spawning(Arc<AtomicBool>);

impl Spawning {
    pub fn works(&self, works: bool) {
        self.0.store(!works, SeqCst);
    }

    pub fn factory(&self) -> impl Fn(u64) -> io::Result<ThreadSettings> + Send + Sync + use<> {
        let is_failing = self.0.clone();
        move |_| {
            let bytes = if is_failing.load(SeqCst) { usize::MAX / 2 } else { 256 << 10 };
            Ok(ThreadSettings::new().stack_size(bytes))
        }
    }
}

/// A factory that refuses every thread, simulated ones too.
pub fn no_threads(_: u64) -> io::Result<ThreadSettings> {
    Err(io::Error::other("no threads today"))
}

/// Keeps one real worker busy until the result is dropped. Returns once the worker has the task.
pub fn occupy(pool: &Pool) -> mpsc::Sender<()> {
    let ((open, gate), (start, started)) = (mpsc::channel(), mpsc::channel());
    let task = move || {
        start.send(()).unwrap();
        _ = gate.recv();
    };
    pool.execute(task).unwrap();
    started.recv().unwrap();
    open
}

/// Runs a test on real threads, and turns a hang into a failure.
#[track_caller]
pub fn for_real(test: impl FnOnce() + Send + 'static) {
    let (alive, ended) = mpsc::channel::<()>();
    let runner = thread::spawn(move || {
        let _alive = alive;
        test();
    });
    assert_ne!(ended.recv_timeout(secs(300)), Err(RecvTimeoutError::Timeout), "the test hangs");
    runner.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
}
