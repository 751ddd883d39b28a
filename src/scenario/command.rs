//! A scenario once it is understood.
//!
//! Chapter: book/src/reference.md

use std::sync::Arc;
use std::time::Duration;

use crate::Policy;

/// A task's place in [`Script::tasks`].
pub(super) type TaskIndex = usize;

#[derive(Debug)]
pub(super) struct Script {
    pub(super) pool: PoolSpec,
    pub(super) tasks: Vec<TaskSpec>,
    /// The first is the `pool` line.
    pub(super) lines: Vec<Line>,
}

#[derive(Debug)]
pub(super) struct Line {
    pub(super) number: usize,
    /// In canonical form.
    pub(super) text: Arc<str>,
    pub(super) command: Command,
}

#[derive(Debug)]
pub(super) struct PoolSpec {
    pub(super) shape: Shape,
    pub(super) policy: Policy,
    pub(super) spawn: Spawn,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Fixed(usize),
    Cached,
    Sized { core: usize, max: usize, queue: QueueSpec, keep_alive: Duration, core_timeout: bool },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum QueueSpec {
    Unbounded,
    HandOff,
    Bounded(usize),
}

/// What the thread factory answers.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spawn {
    Ok,
    Fail,
    FailOnce,
}

#[derive(Debug)]
pub(super) struct TaskSpec {
    pub(super) name: Arc<str>,
    pub(super) has_future: bool,
    pub(super) ignores_interrupts: bool,
    /// Whether it calls `shutdown` on its own pool as it starts.
    pub(super) calls_shutdown: bool,
    /// `Duration::MAX` for a task that runs until it is told to end.
    pub(super) takes: Duration,
}

#[derive(Debug)]
pub(super) enum Command {
    Pool,
    /// `execute` or `submit`.
    Start(Vec<TaskIndex>),
    End(Vec<TaskIndex>, Order),
    Cancel(Vec<TaskIndex>),
    Remove(Vec<TaskIndex>),
    Purge,
    Advance(Duration),
    Set(Setting),
    Prestart,
    PrestartAll,
    Shutdown,
    ShutdownNow,
    Race(Vec<Command>),
}

/// How a running task is told to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Finish = 1,
    Panic,
}

#[derive(Debug)]
pub(super) enum Setting {
    Core(usize),
    Max(usize),
    KeepAlive(Duration),
    CoreTimeout(bool),
    Policy(Policy),
    Spawn(Spawn),
}
