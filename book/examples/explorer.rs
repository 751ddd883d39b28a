//! Finds the race in a piece of code that uses the pool, and replays it.

use poolbook::{Task, ThreadPool, sim};

// ANCHOR: main
/// Looks before it leaps, and so believes that it cannot be refused.
fn execute_if_open(pool: &ThreadPool) -> &'static str {
    if pool.is_shutdown() {
        return "skipped";
    }
    match pool.execute(Task::new(|| ()).named("A")) {
        Ok(_) => "accepted",
        Err(_) => "refused after all",
    }
}

fn race() -> &'static str {
    let pool = ThreadPool::single();
    let (one, two) = (pool.clone(), pool.clone());
    let submitter = sim::spawn("t1", move || execute_if_open(&one));
    sim::spawn("t2", move || two.shutdown());
    sim::settle();
    submitter.join()
}

fn main() {
    let found = sim::explore(race);
    assert!(found.complete && found.violations.is_empty());
    for outcome in found.outcomes {
        println!("{:18} {}", outcome.value, outcome.schedule);
        assert_eq!(sim::replay(&outcome.schedule, race).unwrap(), outcome.value);
    }
}
// ANCHOR_END: main
