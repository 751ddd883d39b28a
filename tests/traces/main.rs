//! The book's claims. Each test plays the real pool, asserts its claim, and keeps the trace as the
//! snapshot that the book includes.

#[path = "../support/mod.rs"]
mod support;

mod add_worker;
mod ctl;
mod exam;
mod execute;
mod futures;
mod get_task;
mod how_we_know;
mod interrupts;
mod misconceptions;
mod on_ramp;
mod practice;
mod queues;
mod rejection;
mod resizing;
mod run_worker;
mod scheduled;
mod shutdown;
mod try_terminate;
mod worker_lock;
