//! A burst grows the pool to eight workers. Then comes a trickle that one worker could handle.

use std::error::Error;
use std::time::Duration;

use poolbook::{Queue, ThreadPool, interrupt, sim};

const SECOND: Duration = Duration::from_secs(1);

// ANCHOR: trickle
/// The number of workers after an hour with one short task in every `gap`.
fn workers_after_trickle(queue: Queue, gap: Duration) -> Result<usize, Box<dyn Error>> {
    let pool = ThreadPool::builder().core_size(1).max_size(8).queue(queue);
    let pool = pool.keep_alive(60 * SECOND).build()?;
    let task = || _ = interrupt::sleep(SECOND);
    for _ in 0..20 {
        // The burst is more than the pool can take, so some of it is rejected.
        _ = pool.execute(task);
    }
    while sim::elapsed() < 3600 * SECOND {
        sim::advance(gap);
        pool.execute(task)?;
    }
    Ok(pool.stats().workers)
}
// ANCHOR_END: trickle

fn main() -> Result<(), Box<dyn Error>> {
    println!("one task every  bounded queue  hand-off");
    for seconds in [5, 13, 25, 90] {
        let left = |queue| sim::run(move || workers_after_trickle(queue, seconds * SECOND));
        let (bounded, hand_off) = (left(Queue::bounded(1))?, left(Queue::hand_off())?);
        println!("{seconds:12} s  {bounded:13}  {hand_off:8}");
    }
    Ok(())
}
