//! Seven tasks that cannot finish yet, and where each one goes. On real threads.

use std::error::Error;

use poolbook::{Queue, ThreadPool};

// ANCHOR: main
fn main() -> Result<(), Box<dyn Error>> {
    let pool = ThreadPool::builder().core_size(2).max_size(4).queue(Queue::bounded(2)).build()?;
    // Nothing is ever sent, so each task blocks until `hold` is dropped.
    let (hold, gate) = crossbeam_channel::unbounded::<()>();

    for name in 'A'..='G' {
        let (gate, before) = (gate.clone(), pool.stats());
        let result = pool.execute(move || _ = gate.recv());
        let after = pool.stats();
        let fate = match result {
            Ok(_) if after.workers > before.workers => "gets a new worker",
            Ok(_) => "is queued",
            Err(_) => "is rejected",
        };
        println!("{name} {fate:17}  workers {}, queued {}", after.workers, after.queued);
    }

    drop(hold);
    pool.close()?;
    println!("{pool}");
    Ok(())
}
// ANCHOR_END: main
