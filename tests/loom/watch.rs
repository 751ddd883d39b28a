//! Shows one run to the simulator's monitor, and keeps its events for the report of a failure.
//!
//! A panic among loom's threads can abort the process. So a failure is only noted where it is
//! found, and `main` ends the run when it next wakes.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Write;
use std::panic;
use std::sync::Arc;

use crate::pool::Pool;
use crate::sim::invariants::{Breach, Invariant};
use crate::sim::monitor::Monitor;
use crate::threads;
use crate::trace::event::{Event, Level, TaskId};
use crate::trace::tracer::{Observer, Report};

#[derive(Default)]
struct Watch {
    monitor: Option<(Arc<Pool>, Monitor)>,
    events: Vec<(usize, Event)>,
    names: HashMap<TaskId, Arc<str>>,
    failure: Option<String>,
}

/// What `main` unwinds with: the events so far, and what was wrong with them.
pub struct Failure(pub String);

thread_local! {
    static WATCH: RefCell<Watch> = RefCell::default();
    static IS_PEEKING: Cell<bool> = const { Cell::new(false) };
}

/// Whether the pool is being read by the monitor, which takes no turns.
pub fn is_peeking() -> bool {
    IS_PEEKING.get()
}

fn peek<R>(read: impl FnOnce() -> R) -> R {
    IS_PEEKING.set(true);
    let result = read();
    IS_PEEKING.set(false);
    result
}

struct Probe;

impl Observer for Probe {
    fn observe(&self, report: &Report<'_>) -> bool {
        let me = threads::me();
        WATCH.with_borrow_mut(|watch| {
            watch.events.push((me, report.event));
            watch.names.extend(report.event.task().zip(report.text.cloned()));
        });
        judge(|pool, monitor| monitor.on_event(pool, me, report));
        true
    }
}

pub fn begin(pool: Arc<Pool>) {
    pool.tracer.add(Arc::new(Probe));
    let monitor = peek(|| Monitor::new(&pool));
    WATCH.with_borrow_mut(|watch| watch.monitor = Some((pool, monitor)));
}

/// Gives up the pool, which can be dropped only while loom is running.
pub fn end() -> impl Sized {
    WATCH.take()
}

pub fn after_step() {
    judge(|pool, monitor| monitor.after_step(pool, threads::me()));
}

pub fn at_rest() {
    judge(|pool, monitor| monitor.at_rest(pool));
}

fn judge(check: impl FnOnce(&Pool, &mut Monitor) -> Result<(), Breach>) {
    let verdict = WATCH.with_borrow_mut(|watch| match &mut watch.monitor {
        Some((pool, monitor)) if watch.failure.is_none() => peek(|| check(pool, monitor)),
        _ => Ok(()),
    });
    verdict.unwrap_or_else(broken);
}

pub fn hangs(thread: usize) {
    let message = format!("{} is never woken.", threads::name(thread));
    broken(Breach { invariant: Invariant::NoWaiterHangs, message });
}

fn broken(Breach { invariant, message }: Breach) {
    fail(format!("Broken: {}. {}\n{message}", invariant.name(), invariant.statement()));
}

/// The first failure of a run is the one that is reported.
pub fn fail(why: String) {
    WATCH.with_borrow_mut(|watch| {
        watch.failure.get_or_insert_with(|| {
            let mut report = String::new();
            for (thread, event) in watch.events.iter().filter(|(_, e)| e.level() < Level::Fine) {
                let worker = event.worker().map(|id| format!(" {id}")).unwrap_or_default();
                let task = event.task().and_then(|id| watch.names.get(&id));
                let task = task.map(|name| format!(" {name}")).unwrap_or_default();
                let (indent, name) = ("    ".repeat(*thread), threads::name(*thread));
                writeln!(report, "{indent}{name} {}{worker}{task}", event.name()).unwrap();
            }
            format!("{report}\n{why}")
        });
    });
}

pub fn stop_if_failed() {
    if let Some(report) = WATCH.with_borrow(|watch| watch.failure.clone()) {
        // Destructors on the way out must not hand the turn to another thread.
        IS_PEEKING.set(true);
        panic::resume_unwind(Box::new(Failure(report)));
    }
}

/// Each event so far, as its thread and its name.
pub fn events() -> Vec<(usize, &'static str)> {
    WATCH.with_borrow(|watch| watch.events.iter().map(|(who, what)| (*who, what.name())).collect())
}
