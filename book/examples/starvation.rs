//! Orders that each need a price looked up. Which pools get every order done?

use std::time::Duration;

use poolbook::{Policy, Queue, Task, TaskError, ThreadPool, interrupt, sim};

// ANCHOR: order
/// Reads the order, has its price looked up on `helpers`, and waits for that.
pub(crate) fn order(number: usize, helpers: &ThreadPool) -> Result<u32, TaskError> {
    let _ = interrupt::sleep(Duration::from_secs(1));
    let (lookup, price) = Task::with_future(|| 42);
    helpers.execute(lookup.named(&format!("price{number}"))).unwrap();
    price.get()
}
// ANCHOR_END: order

/// Starts `count` orders on `pool`, and says how many are done an hour later.
pub(crate) fn done_in_an_hour(count: usize, pool: &ThreadPool, helpers: &ThreadPool) -> usize {
    let start = |number| {
        let helpers = helpers.clone();
        let (task, future) = Task::with_future(move || order(number, &helpers));
        pool.execute(task.named(&format!("order{number}"))).unwrap();
        future
    };
    let orders: Vec<_> = (1..=count).map(start).collect();
    sim::advance(Duration::from_secs(3600));
    orders.iter().filter(|order| order.get_timeout(Duration::ZERO) == Ok(Ok(42))).count()
}

/// Makes the pool for the orders, and the pool for the look-ups.
pub(crate) type Design = fn() -> (ThreadPool, ThreadPool);

fn for_both(pool: ThreadPool) -> (ThreadPool, ThreadPool) {
    (pool.clone(), pool)
}

// ANCHOR: designs
pub(crate) const DESIGNS: [(&str, Design); 5] = [
    ("2 workers", || for_both(ThreadPool::fixed(2).unwrap())),
    ("8 workers", || for_both(ThreadPool::fixed(8).unwrap())),
    ("2 workers, queue of 100, caller runs", || {
        let pool = ThreadPool::builder().max_size(2).queue(Queue::bounded(100));
        for_both(pool.policy(Policy::CallerRuns).build().unwrap())
    }),
    ("2 workers, hand-off, caller runs", || {
        let pool = ThreadPool::builder().max_size(2).queue(Queue::hand_off());
        for_both(pool.policy(Policy::CallerRuns).build().unwrap())
    }),
    ("2 workers, and 1 for look-ups", || (ThreadPool::fixed(2).unwrap(), ThreadPool::single())),
];
// ANCHOR_END: designs

pub(crate) fn try_out(design: Design, count: usize) -> usize {
    sim::run(move || {
        let (pool, helpers) = design();
        done_in_an_hour(count, &pool, &helpers)
    })
}

fn main() {
    let counts = [1, 2, 7, 8, 50];
    let row = |name: &str, cells: [usize; 5]| {
        println!("{name:36}{}", cells.map(|cell| format!("{cell:4}")).concat());
    };
    row("orders done in an hour, out of", counts);
    for (name, design) in DESIGNS {
        row(name, counts.map(|count| try_out(design, count)));
    }
}
