//! The names that your file may use. The handout lists their methods, and every later release
//! keeps those working. Whatever else can be reached through them may change.

pub(super) use std::sync::Arc;
pub(super) use std::time::Duration;

pub(super) use super::interrupt::{self, GaveUp, Interrupter};
pub(super) use crate::sync::{AtomicBool, AtomicI32, AtomicU64, Mutex, MutexGuard};
pub(super) use crate::{
    Builder, Panic, Policy, Pool, Queue, Reason, Rejected, RunState, Task, TaskId, ThreadPool,
};
