//! Follows one task through a pool on real threads, and says which file reported each step.

use std::error::Error;
use std::path::Path;
use std::sync::mpsc;

use poolbook::{Queue, ThreadPool};

fn main() -> Result<(), Box<dyn Error>> {
    // ANCHOR: follow
    let pool = ThreadPool::builder().max_size(1).queue(Queue::bounded(1)).build()?;
    let events = pool.subscribe();

    // Keep the one worker busy, so that our task has to go through the queue.
    let (gate, opened) = mpsc::channel::<()>();
    pool.execute(move || _ = opened.recv())?;
    let ours = pool.execute(|| ())?;
    drop(gate);
    pool.close()?;

    for record in events.try_iter().filter(|record| record.task() == Some(ours)) {
        let file = Path::new(record.location().file()).file_name().unwrap_or_default();
        println!("{:16} {:9} {}", record.thread(), record.event(), file.display());
    }
    // ANCHOR_END: follow
    Ok(())
}
