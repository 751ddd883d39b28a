//! Starting and joining threads, and one slot of storage for each.
//!
//! Chapter: book/src/simulator.md

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;
use std::{io, thread};

use super::runtime::{self, Mode};

pub(crate) enum JoinHandle {
    Real(thread::JoinHandle<()>),
    Simulated(usize),
}

/// Starts a thread. If that fails, `body` is dropped with all that it owns.
pub(crate) fn spawn(
    name: Option<String>,
    stack_size: Option<usize>,
    body: impl FnOnce() + Send + 'static,
) -> io::Result<JoinHandle> {
    if runtime::mode() == Mode::Simulated {
        let thread = runtime::simulated(|runtime| runtime.spawn(Box::new(body)));
        return Ok(JoinHandle::Simulated(thread.expect("this thread is simulated")));
    }
    let mut builder = thread::Builder::new();
    if let Some(name) = name {
        builder = builder.name(name);
    }
    if let Some(bytes) = stack_size {
        builder = builder.stack_size(bytes);
    }
    builder.spawn(body).map(JoinHandle::Real)
}

impl JoinHandle {
    /// Waits until the thread is gone, its thread-local destructors included.
    pub(crate) fn join(self) {
        match self {
            // The panic hook has already reported whatever a thread could die of.
            Self::Real(handle) => _ = handle.join(),
            Self::Simulated(thread) => _ = runtime::simulated(|runtime| runtime.join(thread)),
        }
    }
}

/// What the pool keeps for each thread. The simulator swaps it whenever it switches threads.
pub(crate) type Context = Arc<dyn Any + Send + Sync>;

thread_local!(static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) });

pub(crate) fn context() -> Option<Context> {
    // The slot may be gone already if the caller is a thread-local's destructor.
    CONTEXT.try_with(|slot| slot.borrow().clone()).ok().flatten()
}

pub(crate) fn swap_context(context: Option<Context>) -> Option<Context> {
    CONTEXT.try_with(|slot| slot.replace(context)).ok().flatten()
}
