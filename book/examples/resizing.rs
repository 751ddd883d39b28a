//! An operator resizes a pool under a backlog of one-minute tasks, and watches its numbers. In
//! the simulator, so that the minutes cost nothing.

use std::time::Duration;

use poolbook::{ConfigError, Pool, Queue, ThreadPool, interrupt, sim};

const MINUTE: Duration = Duration::from_secs(60);

fn main() -> Result<(), ConfigError> {
    sim::run(|| {
        let pool = ThreadPool::builder().max_size(2).queue(Queue::bounded(100)).build()?;
        println!("minute  {:14} workers  active  queued  completed", "change");
        // ANCHOR: operator
        for _ in 0..30 {
            pool.execute(|| _ = interrupt::sleep(MINUTE)).unwrap();
        }
        watch(&pool, "core 2, max 2");

        pool.set_max_size(8)?;
        watch(&pool, "max 8");

        pool.set_core_size(8)?;
        watch(&pool, "core 8");

        pool.set_core_size(2)?;
        watch(&pool, "core 2");
        watch(&pool, "");
        // ANCHOR_END: operator
        watch(&pool, "");
        watch(&pool, "");
        Ok(())
    })
}

/// Prints the pool's numbers once it has come to rest, and lets a minute pass.
fn watch(pool: &Pool, change: &str) {
    sim::settle();
    let (minute, stats) = (sim::elapsed().as_secs() / 60, pool.stats());
    println!(
        "{minute:6}  {change:14} {:7}  {:6}  {:6}  {:9}",
        stats.workers, stats.active, stats.queued, stats.completed
    );
    sim::advance(MINUTE);
}
