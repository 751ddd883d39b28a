//! One future for each way that a task can end, and then two batches. On real threads.

use std::error::Error;
use std::time::Duration;

use poolbook::{Cancel, ThreadPool, interrupt};

// ANCHOR: main
fn main() -> Result<(), Box<dyn Error>> {
    let pool = ThreadPool::single();

    let quick = pool.submit(|| 6 * 7)?;
    let endless = pool.submit(|| interrupt::sleep(Duration::MAX))?;
    let removed = pool.submit(|| "never runs")?;
    let broken = pool.submit(|| "many".parse::<u32>().expect("a number"))?;

    println!("quick:   {:?}", quick.get());
    println!("endless: {:?}", endless.get_timeout(Duration::from_millis(10)));
    drop(pool.remove(&removed));
    println!("removed: {:?}", removed.get());
    endless.cancel(Cancel::Interrupt);
    println!("endless: {:?}", endless.get());
    println!("broken:  {}", broken.get().unwrap_err());

    let parsers = ["ten", "10", "X"].map(|text| move || text.parse::<u32>().map_err(|_| text));
    for future in pool.invoke_all(parsers)? {
        println!("all:     {:?}", future.join()?);
    }
    println!("any:     {:?}", pool.invoke_any(parsers)?);
    Ok(pool.close()?)
}
// ANCHOR_END: main
