//! The same burst, forty tasks of one second each, meets five pools that all allow eight workers.

use std::time::Duration;

use poolbook::{Builder, Queue, ThreadPool, interrupt, sim};

// ANCHOR: pools
pub(crate) fn pools() -> [(&'static str, Builder<usize, Queue>); 5] {
    let pool = |core, queue| ThreadPool::builder().core_size(core).max_size(8).queue(queue);
    [
        ("core 2, unbounded queue", pool(2, Queue::unbounded())),
        ("core 2, queue of 1000", pool(2, Queue::bounded(1000))),
        ("core 0, queue of 1000", pool(0, Queue::bounded(1000))),
        ("core 2, queue of 4", pool(2, Queue::bounded(4))),
        ("core 8, queue of 1000, time-out", pool(8, Queue::bounded(1000)).core_timeout(true)),
    ]
}
// ANCHOR_END: pools

pub(crate) struct Burst {
    pub(crate) most_workers: usize,
    pub(crate) seconds: u64,
    pub(crate) rejected: usize,
    /// How many workers are left after two idle minutes.
    pub(crate) workers_later: usize,
}

pub(crate) fn burst(builder: Builder<usize, Queue>) -> Burst {
    sim::run(move || {
        let pool = builder.build().unwrap();
        let task = || interrupt::sleep(Duration::from_secs(1));
        let accepted: Vec<_> = (0..40).filter_map(|_| pool.submit(task).ok()).collect();
        let rejected = 40 - accepted.len();
        accepted.into_iter().for_each(|future| future.join().unwrap().unwrap());
        let seconds = sim::elapsed().as_secs();

        sim::advance(Duration::from_secs(120));
        let stats = pool.stats();
        Burst { most_workers: stats.largest, seconds, rejected, workers_later: stats.workers }
    })
}

fn main() {
    println!("{:31}  most workers  done in  rejected  workers when idle", "max 8 and");
    for (name, builder) in pools() {
        let Burst { most_workers, seconds, rejected, workers_later } = burst(builder);
        println!("{name:31}  {most_workers:12}  {seconds:6}s  {rejected:8}  {workers_later:17}");
    }
}
