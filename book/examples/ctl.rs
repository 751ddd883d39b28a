//! A pool's whole life, as the values that its control word takes.

use std::error::Error;
use std::time::Duration;

use poolbook::trace::Trace;
use poolbook::{Queue, ThreadPool, interrupt, sim};

// ANCHOR: life
fn life() -> Result<Trace, Box<dyn Error>> {
    let pool = ThreadPool::builder().max_size(3).queue(Queue::bounded(10)).build()?;
    for seconds in [1, 60, 60] {
        pool.execute(move || _ = interrupt::sleep(Duration::from_secs(seconds)))?;
    }
    pool.shutdown();
    sim::advance(Duration::from_secs(10));
    pool.shutdown_now();
    pool.join()?;
    Ok(sim::trace())
}
// ANCHOR_END: life

fn main() -> Result<(), Box<dyn Error>> {
    let mut records = sim::run(life)?.records().to_vec();
    records.dedup_by_key(|record| record.ctl());
    for record in records {
        let bits = format!("{:032b}", record.ctl());
        let (state, count) = bits.split_at(3);
        println!("{state} {count}  {:10} {}  {}", record.state(), record.workers(), record.event());
    }
    Ok(())
}
