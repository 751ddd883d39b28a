//! Three pools serve the same requests while their database stalls for twenty seconds.

use std::time::Duration;

use poolbook::{Queue, ThreadPool, interrupt, sim};

pub(crate) const SECONDS: u64 = 100;
pub(crate) const STALL_BEGINS: Duration = Duration::from_secs(10);
pub(crate) const STALL_ENDS: Duration = Duration::from_secs(30);

// ANCHOR: request
/// Takes 200 ms, once the database is answering.
fn request() {
    let now = sim::elapsed();
    let is_stalled = (STALL_BEGINS..STALL_ENDS).contains(&now);
    let stall = if is_stalled { STALL_ENDS - now } else { Duration::ZERO };
    let _ = interrupt::sleep(stall + Duration::from_millis(200));
}
// ANCHOR_END: request

// ANCHOR: pools
pub(crate) fn fixed() -> ThreadPool {
    ThreadPool::fixed(4).unwrap()
}

pub(crate) fn cached() -> ThreadPool {
    ThreadPool::cached()
}

pub(crate) fn bounded() -> ThreadPool {
    ThreadPool::builder().max_size(4).queue(Queue::bounded(20)).build().unwrap()
}
// ANCHOR_END: pools

/// The queue's length and the number of threads at each second, and the requests turned away.
#[derive(Default)]
pub(crate) struct History {
    pub(crate) queued: Vec<usize>,
    pub(crate) threads: Vec<usize>,
    pub(crate) rejected: usize,
}

/// Ten requests a second, in virtual time.
pub(crate) fn serve(make_pool: fn() -> ThreadPool) -> History {
    sim::run(move || {
        let (pool, mut history) = (make_pool(), History::default());
        for tick in 0..=SECONDS * 10 {
            if tick % 10 == 0 {
                let stats = pool.stats();
                history.queued.push(stats.queued);
                history.threads.push(stats.workers);
            }
            history.rejected += usize::from(pool.execute(request).is_err());
            sim::advance(Duration::from_millis(100));
        }
        history
    })
}

fn main() {
    println!("pool     most queued  most threads  rejected  queue empty again at");
    let pools = [("fixed", serve(fixed)), ("cached", serve(cached)), ("bounded", serve(bounded))];
    for (name, History { queued, threads, rejected }) in pools {
        let empty_at = queued.iter().rposition(|&length| length > 0);
        let empty_at = empty_at.map_or("-".into(), |second| format!("{}s", second + 1));
        let (queued, threads) = (queued.iter().max().unwrap(), threads.iter().max().unwrap());
        println!("{name:7}  {queued:11}  {threads:12}  {rejected:8}  {empty_at:>20}");
    }
}
