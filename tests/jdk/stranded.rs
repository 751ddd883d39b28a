//! `driver/Stranded.java` once more, on poolbook and real threads.

use std::sync::mpsc;
use std::thread;

use poolbook::{ThreadPool, ThreadSettings};

/// What the Java program prints for as long as D10 is a departure.
pub const IN_JAVA: &str = "B is accepted\nA is rejected\n\
    threads started: 0, B ran: false, queued: 1, terminated: false\n";

pub const IN_POOLBOOK: &str = "B is accepted\nA is rejected\n\
    threads started: 1, B ran: true, queued: 0, terminated: true\n";

pub fn run() -> String {
    let pool = ThreadPool::single();
    let (same_pool, (news, futures)) = (pool.clone(), mpsc::channel());
    pool.set_thread_factory(move |_| {
        let meanwhile = || {
            news.send(same_pool.submit(|| ())).unwrap();
            same_pool.shutdown();
        };
        if !same_pool.is_shutdown() {
            thread::scope(|scope| _ = scope.spawn(meanwhile));
        }
        Ok(ThreadSettings::new())
    });
    let a = pool.execute(|| ());
    let b = futures.recv().unwrap();
    if pool.stats().largest > 0 {
        pool.join().unwrap();
    }

    let answer = |is_ok| if is_ok { "accepted" } else { "rejected" };
    let (stats, b_ran) = (pool.stats(), b.as_ref().is_ok_and(|future| future.is_done()));
    format!(
        "B is {}\nA is {}\nthreads started: {}, B ran: {b_ran}, queued: {}, terminated: {}\n",
        answer(b.is_ok()),
        answer(a.is_ok()),
        stats.largest,
        stats.queued,
        pool.is_terminated()
    )
}
