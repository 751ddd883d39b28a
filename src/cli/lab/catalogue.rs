//! The labs, and which part of `src/pool` each one leaves to the student.
//!
//! Chapter: book/src/instructors.md

use super::cut::Cut;

pub struct Lab {
    pub name: &'static str,
    pub kind: Kind,
    /// The one Rust file that the student edits.
    pub file: &'static str,
    /// Empty for a lab that is built on top of the whole pool.
    pub cuts: &'static [Cut],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The starter is what was cut, without its bodies.
    Build,
    /// The starter is in `book/labs/starters`.
    Design,
    /// The starter is what was cut, with a fault in it.
    Hunt,
}

/// The scenario that a bug hunter hands in.
pub const EXPOSES: &str = "exposes.pool";

const CTL: Cut = Cut::of("ctl.rs", &["Ctl::new", "Ctl::workers", "Ctl::state", "AtomicCtl"]);
const EXECUTE: Cut = Cut::of("execute.rs", &["Pool::admit"]);
const ADD_WORKER: Cut = Cut::of(
    "add_worker.rs",
    &["Pool::add_worker", "Pool::reserve_slot", "Pool::start_worker", "Pool::add_worker_failed"],
);
const LOCK: Cut =
    Cut::of("worker_lock.rs", &["NOT_STARTED", "FREE", "HELD", "WorkerLock", "Busy", "KeptIdle"]);
/// Its helper reports each interrupt to the monitor, so it must not be the student's.
const INTERRUPTS: Cut =
    Cut::of("worker.rs", &["Pool::interrupt_if_idle", "Pool::interrupt_workers"]).without_helpers();
const GET_TASK: Cut = Cut::of("get_task.rs", &["Pool::get_task"]);
const TRY_TERMINATE: Cut = Cut::of("try_terminate.rs", &["Pool::try_terminate"]);

pub const LABS: &[Lab] = &[
    lab("ctl", Kind::Build, "src/ctl.rs", &[CTL]),
    lab("execute", Kind::Build, "src/execute.rs", &[EXECUTE]),
    lab("add-worker", Kind::Build, "src/add_worker.rs", &[ADD_WORKER]),
    lab("worker-lock", Kind::Build, "src/worker_lock.rs", &[LOCK, INTERRUPTS]),
    lab("get-task", Kind::Build, "src/get_task.rs", &[GET_TASK]),
    lab("try-terminate", Kind::Build, "src/try_terminate.rs", &[TRY_TERMINATE]),
    lab("grow-first", Kind::Design, "src/grow_first.rs", &[EXECUTE, GET_TASK]),
    lab("blocking-policy", Kind::Design, "src/blocking_policy.rs", &[]),
    lab("pause", Kind::Design, "src/pause.rs", &[]),
    lab("bug-hunt", Kind::Hunt, "src/bug_hunt.rs", &[EXECUTE, ADD_WORKER, GET_TASK, TRY_TERMINATE]),
];

const fn lab(name: &'static str, kind: Kind, file: &'static str, cuts: &'static [Cut]) -> Lab {
    Lab { name, kind, file, cuts }
}

impl Lab {
    /// Rust's spelling, `add_worker`, is as good as ours.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let name = name.trim().to_lowercase().replace('_', "-");
        LABS.iter().find(|lab| lab.name == name).ok_or_else(|| {
            let names: Vec<_> = LABS.iter().map(|lab| lab.name).collect();
            format!("there is no such lab; expected one of {}", names.join(", "))
        })
    }

    /// All that the grader takes from a folder.
    pub fn own_files(&self) -> Vec<&'static str> {
        if self.kind == Kind::Hunt { vec![EXPOSES, self.file] } else { vec![self.file] }
    }
}
