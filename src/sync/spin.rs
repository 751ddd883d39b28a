//! Two brief waits that make real threads faster. Each is only a delay, so it adds no schedule that
//! the operating system could not have chosen, and the simulator and loom leave both out.
//!
//! Chapter: book/src/alternatives.md

use std::cell::Cell;
use std::time::{Duration, Instant};
use std::{hint, thread};

// ANCHOR: linger
/// About what it costs to go to sleep and be woken again.
const LINGER: Duration = Duration::from_micros(20);

/// Stays awake a moment in case `is_woken` comes true, but lets any other thread have the core.
pub(super) fn linger_until(is_woken: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_woken() && began.elapsed() < LINGER {
        thread::yield_now();
    }
}
// ANCHOR_END: linger

// ANCHOR: back_off
/// Two collisions this close together mean that threads are doing little but pass a lock around.
const CROWDED: Duration = Duration::from_micros(10);
const BACK_OFF: Duration = Duration::from_micros(150);

/// For a thread that has found a lock taken. In a crowd it keeps away for a while, so that another
/// can take the lock many times over without the lock's cache line leaving its core.
pub(super) fn back_off_if_crowded() {
    thread_local!(static LAST_COLLISION: Cell<Option<Instant>> = const { Cell::new(None) });

    let now = Instant::now();
    if LAST_COLLISION.get().is_some_and(|last| now - last < CROWDED) {
        while now.elapsed() < BACK_OFF {
            hint::spin_loop();
        }
    }
    LAST_COLLISION.set(Some(Instant::now()));
}
// ANCHOR_END: back_off
