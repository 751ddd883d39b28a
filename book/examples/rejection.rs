//! The same overload under each policy: a task every second, for a worker that needs three
//! seconds for each. In the simulator, so that the times are exact and cost nothing.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use poolbook::{Policy, Queue, Reason, ThreadPool, interrupt, sim};

const SECOND: Duration = Duration::from_secs(1);

fn main() {
    println!("policy          started, in order  errors  loop took  after shutdown");
    sim::run(|| overload("abort", Policy::Abort));
    sim::run(|| overload("discard", Policy::Discard));
    sim::run(|| overload("discard-oldest", Policy::DiscardOldest));
    sim::run(|| overload("caller-runs", Policy::CallerRuns));
    sim::run(|| overload("run-or-refuse", run_or_refuse()));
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
    let took = format!("{:?}", sim::elapsed());
    pool.close().unwrap();
    let late = if pool.execute(|| ()).is_ok() { "Ok" } else { "Err" };
    println!("{name:15} {:18} {errors:<7} {took:10} {late}", ran.lock().unwrap().join(" "));
}

// ANCHOR: custom
/// Like `CallerRuns`, but never drops a task without saying so.
fn run_or_refuse() -> Policy {
    Policy::custom(|_pool, rejected| match rejected.reason() {
        Reason::Saturated => {
            rejected.into_task().run();
            Ok(())
        }
        _ => Err(rejected),
    })
}
// ANCHOR_END: custom
