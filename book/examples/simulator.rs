//! Tests a retry loop that backs off for half a minute, in no time at all.

use std::time::Duration;

use poolbook::{Task, ThreadPool, interrupt, sim};

// ANCHOR: main
/// The code under test. It knows nothing of the simulator.
fn retry(mut attempt: impl FnMut() -> bool) {
    let mut pause = Duration::from_secs(1);
    while !attempt() && interrupt::sleep(pause).is_ok() {
        pause *= 2;
    }
}

fn main() {
    let trace = sim::run(|| {
        let pool = ThreadPool::single();
        let always_fails = || {
            sim::note("the server is down");
            false
        };
        pool.execute(Task::new(move || retry(always_fails)).named("A")).unwrap();

        sim::advance(Duration::from_secs(30));
        pool.shutdown_now();
        pool.join().unwrap();
        sim::trace()
    });
    assert_eq!(trace.count("w1 notes"), 5);
    println!("{}", trace.only(&["runs", "notes", "interrupts", "finishes", "terminates"]));
}
// ANCHOR_END: main
