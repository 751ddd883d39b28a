//! Compare-and-set, parking and guard lifetimes, with nothing but the standard library. On real
//! threads: a barrier forces the unlucky order, which would otherwise be rare.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, Mutex};
use std::thread;

const MAX: usize = 1;

fn main() {
    println!("workers with a maximum of {MAX}");
    println!("  look, then add: {}", race(look_then_add));
    println!("  compare-and-set: {}", race(compare_and_set));
    early_wake_up();
    guards();
}

// ANCHOR: look_then_add
fn look_then_add(workers: &AtomicUsize, both_have_looked: &Barrier) {
    let seen = workers.load(SeqCst);
    both_have_looked.wait();
    if seen < MAX {
        workers.fetch_add(1, SeqCst);
    }
}
// ANCHOR_END: look_then_add

// ANCHOR: compare_and_set
fn compare_and_set(workers: &AtomicUsize, both_have_looked: &Barrier) {
    let mut seen = workers.load(SeqCst);
    both_have_looked.wait();
    while seen < MAX {
        match workers.compare_exchange(seen, seen + 1, SeqCst, SeqCst) {
            Ok(_) => return,
            Err(now) => seen = now,
        }
    }
}
// ANCHOR_END: compare_and_set

/// Two threads try to add a worker. Returns how many there are afterwards.
fn race(add_worker: fn(&AtomicUsize, &Barrier)) -> usize {
    let (workers, barrier) = (AtomicUsize::new(0), Barrier::new(2));
    thread::scope(|scope| {
        scope.spawn(|| add_worker(&workers, &barrier));
        scope.spawn(|| add_worker(&workers, &barrier));
    });
    workers.into_inner()
}

/// The wake-up comes after the sleeper has looked, and before it has gone to sleep.
fn early_wake_up() {
    static READY: AtomicBool = AtomicBool::new(false);
    let mut parks = 0;
    while !READY.load(SeqCst) {
        let sleeper = thread::current();
        let waker = thread::spawn(move || {
            READY.store(true, SeqCst);
            sleeper.unpark();
        });
        waker.join().unwrap();
        thread::park();
        parks += 1;
    }
    println!("woken before it slept, the sleeper got up after {parks} park");
}

fn guards() {
    let queue = Mutex::new(vec!["B", "A"]);
    let run = |task| println!("  {task} runs with the queue locked: {}", queue.try_lock().is_err());
    println!("guards");
    // ANCHOR: guards
    let next = queue.lock().unwrap().pop();
    if let Some(task) = next {
        run(task);
    }

    while let Some(task) = queue.lock().unwrap().pop() {
        run(task);
    }
    // ANCHOR_END: guards
}
