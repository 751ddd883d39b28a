//! Stopping a pool the way a service should: ask, wait a little, insist, and wait again. On real
//! threads.

use std::error::Error;
use std::time::Duration;

use poolbook::{Pool, Task, ThreadPool, interrupt};

// ANCHOR: stop
/// Stops the pool, and returns the tasks that never started.
fn stop(pool: &Pool, grace: Duration) -> Vec<Task> {
    pool.shutdown();
    if pool.await_termination(grace).is_ok() {
        return Vec::new();
    }
    println!("after the grace period: {}, {} queued", pool.state(), pool.stats().queued);
    pool.shutdown_now()
}
// ANCHOR_END: stop

/// Stands for a buffer that each thread keeps, and writes out when the thread ends.
struct Log;

impl Drop for Log {
    fn drop(&mut self) {
        println!("the worker's thread ends, and flushes its log");
    }
}

thread_local! {
    static LOG: Log = const { Log };
}

fn main() -> Result<(), Box<dyn Error>> {
    let pool = ThreadPool::single();
    pool.execute(|| LOG.with(|_log| _ = interrupt::sleep(Duration::MAX)))?;
    let invoice = pool.submit(|| "invoice sent")?;
    let newsletter = pool.submit(|| "newsletter sent")?;

    // ANCHOR: use
    let mut unstarted = stop(&pool, Duration::from_millis(100));
    pool.join()?;
    println!("joined: {pool}");

    println!("{} came back; the invoice is done: {}", unstarted.len(), invoice.is_done());
    unstarted.remove(0).run();
    drop(unstarted);
    println!("run by hand: {:?}", invoice.get());
    println!("dropped:     {:?}", newsletter.get());
    // ANCHOR_END: use
    Ok(())
}
