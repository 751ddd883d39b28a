//! A task shuts down the pool that it is running on. On real threads.

use std::error::Error;

use poolbook::{Queue, ThreadPool, interrupt};

// ANCHOR: main
fn main() -> Result<(), Box<dyn Error>> {
    let pool = ThreadPool::builder().max_size(2).queue(Queue::bounded(10)).build()?;
    let events = pool.subscribe();
    let (go, gate) = crossbeam_channel::bounded(1);

    let own_pool = pool.clone();
    let task = pool.submit(move || {
        gate.recv().unwrap();
        own_pool.shutdown();
        interrupt::is_interrupted()
    })?;

    // The task has w1. Start w2, and let the task go on once w2 is idle.
    pool.prestart_core_thread();
    events.iter().find(|record| record.event() == "waits");
    go.send(())?;

    let decisions = ["spares", "interrupts", "too-early"];
    for record in events.iter().filter(|record| decisions.contains(&record.event())).take(2) {
        println!("{record}");
    }
    println!("the task was interrupted: {}", task.get()?);
    Ok(pool.join()?)
}
// ANCHOR_END: main
