//! The same overload under each policy: a task every second, for a worker that needs three
//! seconds for each. In the simulator, so that the times are exact and cost nothing.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use poolbook::{Policy, Queue, ThreadPool, interrupt, sim};

const SECOND: Duration = Duration::from_secs(1);

fn main() {
    println!("{:15} {:22} {:7} submitting took", "policy", "ran", "errors");
    sim::run(|| overload("abort", Policy::Abort));
    sim::run(|| overload("discard", Policy::Discard));
    sim::run(|| overload("discard-oldest", Policy::DiscardOldest));
    sim::run(|| overload("caller-runs", Policy::CallerRuns));
    sim::run(|| overload("wait-and-retry", wait_and_retry()));
}

fn overload(name: &str, policy: Policy) {
    let ran = Arc::new(Mutex::new(Vec::new()));
    let mut errors = 0;
    // ANCHOR: overload
    let pool = ThreadPool::builder().max_size(1).queue(Queue::bounded(2)).policy(policy);
    let pool = pool.build().unwrap();
    for number in 1..=9 {
        let ran = ran.clone();
        let answer = pool.execute(move || {
            ran.lock().unwrap().push(number.to_string());
            interrupt::sleep(3 * SECOND).unwrap();
        });
        errors += usize::from(answer.is_err());
        sim::advance(SECOND);
    }
    // ANCHOR_END: overload
    let took = sim::elapsed();
    pool.close().unwrap();
    println!("{name:15} {:22} {errors:<7} {took:?}", ran.lock().unwrap().join(" "));
}

// ANCHOR: custom
/// Tries again every second, five times at most.
fn wait_and_retry() -> Policy {
    Policy::custom(|pool, mut rejected| {
        for _ in 0..5 {
            if pool.is_shutdown() {
                break;
            }
            if interrupt::sleep(SECOND).is_err() {
                interrupt::current().interrupt(); // our caller needs to know too
                break;
            }
            match pool.try_execute(rejected.into_task()) {
                Ok(_) => return Ok(()),
                Err(again) => rejected = again,
            }
        }
        Err(rejected)
    })
}
// ANCHOR_END: custom
