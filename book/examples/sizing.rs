//! Two experiments in virtual time: how many workers, and how long a queue?

use std::sync::mpsc;
use std::time::Duration;

use poolbook::{Queue, ThreadPool, interrupt, sim};

fn spend(millis: u64) {
    let _ = interrupt::sleep(Duration::from_millis(millis));
}

// ANCHOR: task
/// Waits 40 ms for the network, and then needs a core for 10 ms. Says how long that took.
fn task(cores: &ThreadPool) -> Duration {
    let began = sim::elapsed();
    spend(40);
    cores.submit(|| spend(10)).unwrap().get().unwrap();
    sim::elapsed() - began
}
// ANCHOR_END: task

pub(crate) const WORKER_COUNTS: [usize; 7] = [4, 8, 12, 20, 28, 40, 60];

/// Tasks finished a second, and milliseconds from a task's start to its end, with four cores and
/// no shortage of work.
pub(crate) fn with_workers(workers: usize) -> (usize, usize) {
    sim::run(move || {
        let (pool, cores) = (ThreadPool::fixed(workers).unwrap(), ThreadPool::fixed(4).unwrap());
        let (report, times) = mpsc::channel();
        for _ in 0..600 {
            let (cores, report) = (cores.clone(), report.clone());
            pool.execute(move || _ = report.send(task(&cores))).unwrap();
        }
        // Let it get into its stride, and then watch for one second.
        sim::advance(Duration::from_millis(300));
        times.try_iter().for_each(drop);
        sim::advance(Duration::from_secs(1));
        let times: Vec<_> = times.try_iter().collect();
        (times.len(), times.iter().sum::<Duration>().as_millis() as usize / times.len())
    })
}

pub(crate) const CAPACITIES: [usize; 5] = [1, 10, 20, 80, 1000];

/// Tasks rejected, and the longest wait in the queue in milliseconds, when a pool that can finish
/// 40 tasks a second is sent 50 a second for this long.
pub(crate) fn with_queue(capacity: usize, seconds: u64) -> (usize, u128) {
    sim::run(move || {
        let pool = ThreadPool::builder().max_size(4).queue(Queue::bounded(capacity));
        let pool = pool.build().unwrap();
        let (mut waits, mut rejected) = (Vec::new(), 0);
        for _ in 0..50 * seconds {
            let arrived = sim::elapsed();
            let task = move || {
                let waited = sim::elapsed() - arrived;
                spend(100);
                waited
            };
            match pool.submit(task) {
                Ok(wait) => waits.push(wait),
                Err(_) => rejected += 1,
            }
            sim::advance(Duration::from_millis(20));
        }
        (rejected, waits.iter().map(|wait| wait.get().unwrap()).max().unwrap().as_millis())
    })
}

fn main() {
    println!("workers  tasks a second  each takes");
    for workers in WORKER_COUNTS {
        let (rate, millis) = with_workers(workers);
        println!("{workers:7}  {rate:14}  {millis:8}ms");
    }
    println!("\n          too busy for 2s          too busy for 20s");
    println!("capacity  rejected  longest wait   rejected  longest wait");
    for capacity in CAPACITIES {
        let [burst, overload] = [2, 20].map(|seconds| {
            let (rejected, millis) = with_queue(capacity, seconds);
            format!("{rejected:8}  {millis:10}ms")
        });
        println!("{capacity:8}  {burst}   {overload}");
    }
}
