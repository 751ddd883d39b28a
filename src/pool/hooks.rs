//! The user's code around each task, and at the end. It is lent the pool, and no lock is held.
//!
//! Chapter: book/src/run-worker.md

use super::panic::{Panic, contain};
use super::task::Task;
use super::{Pool, interrupt};
use crate::trace::event::{Event, TaskId};

type BeforeHook = Box<dyn Fn(&Pool, &Task) + Send + Sync>;
type AfterHook = Box<dyn Fn(&Pool, TaskId, Option<&Panic>) + Send + Sync>;
type PoolHook = Box<dyn Fn(&Pool) + Send + Sync>;

#[derive(Default)]
pub(super) struct Hooks {
    pub(super) before_execute: Option<BeforeHook>,
    pub(super) after_execute: Option<AfterHook>,
    /// For the scheduled pool, which has tasks to sweep out of the queue.
    pub(super) on_shutdown: Option<PoolHook>,
    pub(super) terminated: Option<PoolHook>,
}

impl Pool {
    #[inline]
    pub(super) fn before_execute(&self, task: &Task) -> Result<(), Panic> {
        self.hooks.before_execute.as_ref().map_or(Ok(()), |hook| contain(|| hook(self, task)))
    }

    #[inline]
    pub(super) fn after_execute(&self, id: TaskId, panic: Option<&Panic>) -> Result<(), Panic> {
        self.hooks.after_execute.as_ref().map_or(Ok(()), |hook| contain(|| hook(self, id, panic)))
    }

    pub(super) fn on_shutdown(&self) {
        if let Some(hook) = &self.hooks.on_shutdown {
            hook(self);
        }
    }

    pub(super) fn terminated(&self) {
        self.trace(Event::CallsHook);
        if let Some(hook) = &self.hooks.terminated {
            // Whichever thread this is, termination now waits for it. A panic must not stop that.
            let _ = contain(|| interrupt::with_own_flag(Some(self.number), || hook(self)));
        }
        self.trace(Event::HookReturns);
    }
}
