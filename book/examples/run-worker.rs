//! Hooks watch five tasks on a pool of one. Two of the tasks panic, and one makes a hook panic.
//! On real threads.

use std::error::Error;
use std::sync::mpsc;
use std::thread;

use poolbook::{Queue, Task, ThreadPool};

fn say(what: &str) {
    println!("{}  {what}", thread::current().name().unwrap_or("?"));
}

fn main() -> Result<(), Box<dyn Error>> {
    // The panics below are on purpose. Take this line out to see them reported.
    std::panic::set_hook(Box::new(|_| {}));

    // ANCHOR: hooks
    let pool = ThreadPool::builder()
        .max_size(1)
        .queue(Queue::bounded(10))
        .before_execute(|_pool, task| {
            say(&format!("before {}", task.name().unwrap_or("a submitted task")));
            assert_ne!(task.name(), Some("forbidden"));
        })
        .after_execute(|_pool, _id, panic| {
            say(&format!("  after; panic: {:?}", panic.map(|panic| panic.message())));
        })
        .build()?;

    let (gate, opened) = mpsc::channel::<()>();
    pool.execute(Task::new(move || _ = opened.recv()).named("good"))?;
    pool.execute(Task::new(|| panic!("out of cheese")).named("bad"))?;
    let future = pool.submit(|| -> u32 { panic!("out of biscuits") })?;
    pool.execute(Task::new(|| say("  this is never said")).named("forbidden"))?;
    pool.execute(Task::new(|| ()).named("last"))?;
    // ANCHOR_END: hooks
    drop(gate);
    pool.close()?;

    println!("the future says: {}", future.get().unwrap_err());
    println!("{pool}");
    Ok(())
}
