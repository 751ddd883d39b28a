//! Which thread terminates a pool? Whichever removes the last obstacle. On real threads.

use std::error::Error;
use std::thread;

use poolbook::{ConfigError, Queue, ThreadPool, ThreadSettings};

fn reporting_pool() -> Result<ThreadPool, ConfigError> {
    ThreadPool::builder()
        .max_size(2)
        .queue(Queue::bounded(10))
        .thread_factory(|number| Ok(ThreadSettings::new().name(format!("w{number}"))))
        .terminated(|pool| {
            println!(
                "  the hook runs on {}, in {}",
                thread::current().name().unwrap(),
                pool.state()
            )
        })
        .build()
}

// ANCHOR: main
fn main() -> Result<(), Box<dyn Error>> {
    println!("A pool that was never used:");
    let pool = reporting_pool()?;
    pool.shutdown();
    println!("  shutdown returns in {}", pool.state());

    println!("A pool with a task still running:");
    let pool = reporting_pool()?;
    let (hold, gate) = crossbeam_channel::unbounded::<()>();
    pool.execute(move || _ = gate.recv())?;
    pool.shutdown();
    println!("  shutdown returns in {}", pool.state());
    drop(hold);
    pool.join()?;
    println!("  join returns in {}", pool.state());
    Ok(())
}
// ANCHOR_END: main
