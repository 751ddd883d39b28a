//! The names that your file may use. The handout lists their methods, and every later release
//! keeps those working. Whatever else can be reached through them may change.

use std::ops::Deref;

pub(super) use std::sync::Arc;
pub(super) use std::time::Duration;

pub(super) use super::Main;
pub(super) use super::add_worker::NotStarted;
pub(super) use super::ctl::{CAPACITY, Ctl, RunState};
pub(super) use super::interrupt::{self, GaveUp, Interrupter};
pub(super) use super::limits::{Bound, Limits};
pub(super) use super::reject::{Reason, Rejected};
pub(super) use super::task::Task;
pub(super) use super::worker::Worker;
pub(super) use crate::sync::{AtomicBool, AtomicI32, AtomicU64, Mutex, MutexGuard, Parker};
pub(super) use crate::trace::event::{Event, TaskId};

pub(super) const COUNT_BITS: u32 = CAPACITY.count_ones();

/// The pool. It dereferences to the real one, so your helpers' names never clash with its own.
///
/// `HANDED_OUT` is for the bug hunt, which keeps its first version beside yours.
pub(super) struct Pool<const HANDED_OUT: bool = false>(pub(super) Arc<super::Pool>);

impl<const HANDED_OUT: bool> Deref for Pool<HANDED_OUT> {
    type Target = super::Pool;

    fn deref(&self) -> &super::Pool {
        &self.0
    }
}

impl<const HANDED_OUT: bool> Pool<HANDED_OUT> {
    /// Adds a line to the timeline. No check depends on whether you do, or where.
    #[track_caller]
    pub(super) fn trace(&self, event: Event) {
        use Event::*;
        let is_harmless = match event {
            TakesBack(_)
            | AlreadyGone(_)
            | WantsNoWorker
            | AtLimit(..)
            | LosesCas
            | Restarts
            | TooLate
            | RollsBack
            | Leaves
            | Retires { .. }
            | FindsIdle(_)
            | Spares(_)
            | TooEarly(_)
            | Cascades(_)
            | Tidies
            | Terminates => true,
            // The monitor would hold it against a count that may have moved on since the CAS.
            Reserves(_, limit) => {
                crate::sync::runtime::peek(|| self.ctl.load().workers() <= limit) == Some(true)
            }
            _ => false,
        };
        if is_harmless {
            self.0.trace(event);
        }
    }

    /// Sets the worker's flag and wakes it, whatever it is doing.
    #[track_caller]
    pub(super) fn interrupt(&self, worker: &Worker) {
        worker.interrupter.interrupt();
        self.0.trace(Event::Interrupts(worker.id));
    }
}

/// How the rest of the pool calls a method that is in your file.
#[allow(unused_macros, reason = "not every lab has such a method")]
macro_rules! call_yours {
    ($pool:ident.$method:ident($($argument:ident),*)) => {
        <crate::kit::Pool>::$method(&crate::kit::Pool($pool.share()), $($argument),*)
    };
}

#[allow(unused_macros, reason = "only the bug hunt has two versions")]
macro_rules! call_either {
    ($pool:ident.$method:ident($($argument:ident),*)) => {
        if crate::lab::RUNS_AS_HANDED_OUT.get() {
            <crate::kit::Pool<true>>::$method(&crate::kit::Pool($pool.share()), $($argument),*)
        } else {
            <crate::kit::Pool>::$method(&crate::kit::Pool($pool.share()), $($argument),*)
        }
    };
}

pub(super) use call_yours as yours;
