//! A stampede for three slots, and a pool that can get no thread. On real threads.

use std::error::Error;
use std::sync::Barrier;
use std::{io, thread};

use poolbook::{Queue, ThreadPool, ThreadSettings};

const SUBMITTERS: usize = 16;

// ANCHOR: stampede
fn stampede() -> Result<(), Box<dyn Error>> {
    let pool = ThreadPool::builder().max_size(3).queue(Queue::hand_off()).build()?;
    // Nothing is ever sent, so each task blocks until `hold` is dropped.
    let (hold, gate) = crossbeam_channel::unbounded::<()>();
    let start = Barrier::new(SUBMITTERS);
    let submit = || {
        let gate = gate.clone();
        start.wait();
        pool.execute(move || _ = gate.recv()).is_ok()
    };
    let accepted = thread::scope(|scope| {
        let threads: Vec<_> = (0..SUBMITTERS).map(|_| scope.spawn(submit)).collect();
        threads.into_iter().map(|thread| usize::from(thread.join().unwrap())).sum::<usize>()
    });
    println!("{accepted} of {SUBMITTERS} accepted, {} workers at most", pool.stats().largest);
    drop(hold);
    Ok(pool.close()?)
}
// ANCHOR_END: stampede

fn no_thread() -> Result<(), Box<dyn Error>> {
    let pool = ThreadPool::builder().max_size(1).queue(Queue::bounded(10));
    let pool = pool.thread_factory(|_| Err(io::Error::other("out of threads"))).build()?;
    let rejected = pool.execute(|| println!("the task ran after all")).unwrap_err();
    println!("refused: {}", rejected.source().unwrap());
    println!("{pool}");

    pool.set_thread_factory(|_| Ok(ThreadSettings::new()));
    pool.execute(rejected.into_task())?;
    Ok(pool.close()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    stampede()?;
    no_thread()
}
