//! Three tasks are interrupted: one asleep, one computing, one blocked in the standard library.
//! On real threads.

use std::error::Error;
use std::sync::mpsc;
use std::time::Duration;

use poolbook::{ThreadPool, interrupt};

fn main() -> Result<(), Box<dyn Error>> {
    let pool = ThreadPool::fixed(3)?;
    let (letter, letterbox) = mpsc::channel::<&str>();

    // ANCHOR: tasks
    let sleeper = pool.submit(|| {
        let slept = interrupt::sleep(Duration::from_secs(3600));
        (format!("sleep returned {slept:?}"), interrupt::is_interrupted())
    })?;

    let cruncher = pool.submit(|| {
        while !interrupt::is_interrupted() {
            std::hint::spin_loop(); // one small piece of a long job
        }
        ("left its loop", interrupt::is_interrupted())
    })?;

    let reader = pool.submit(move || {
        let received = letterbox.recv();
        (format!("recv returned {received:?}"), interrupt::is_interrupted())
    })?;

    pool.shutdown_now();
    // ANCHOR_END: tasks

    let (how, flag) = sleeper.get()?;
    println!("sleeper:  {how}; flag set: {flag}");
    let (how, flag) = cruncher.get()?;
    println!("cruncher: {how}; flag set: {flag}");

    let waited = pool.await_termination(Duration::from_millis(100));
    println!("the pool: {waited:?}, in state {}", pool.state());

    letter.send("a letter")?;
    let (how, flag) = reader.get()?;
    println!("reader:   {how}; flag set: {flag}");
    println!("the pool: {:?}, in state {}", pool.join(), pool.state());
    Ok(())
}
