//! A burst of requests meets a database that has stalled: first with a thread for each request,
//! then with a pool. On real threads.

use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{RwLock, mpsc};
use std::thread;

use poolbook::{Queue, ThreadPool};

const REQUESTS: usize = 200;

// ANCHOR: handle
/// While `main` holds this for writing, the database answers nobody.
static DATABASE: RwLock<()> = RwLock::new(());
static CONNECTIONS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Each thread connects the first time that it needs to.
    static CONNECTION: usize = CONNECTIONS.fetch_add(1, SeqCst);
}

fn handle_request() {
    CONNECTION.with(|_connection| drop(DATABASE.read()));
}
// ANCHOR_END: handle

fn main() -> Result<(), Box<dyn Error>> {
    thread_per_task();
    pooled()?;
    no_thread_to_be_had();
    Ok(())
}

fn thread_per_task() {
    let stall = DATABASE.write();
    // ANCHOR: threads
    let threads: Vec<_> = (0..REQUESTS).map(|_| thread::spawn(handle_request)).collect();
    // ANCHOR_END: threads
    let alive = threads.iter().filter(|thread| !thread.is_finished()).count();
    drop(stall);

    let served = threads.into_iter().filter_map(|thread| thread.join().ok()).count();
    println!("a thread per task");
    println!("  during the stall: {alive} threads");
    println!("  afterwards: {served} served, {} connections", CONNECTIONS.swap(0, SeqCst));
}

fn pooled() -> Result<(), Box<dyn Error>> {
    let stall = DATABASE.write();
    // ANCHOR: pool
    let pool = ThreadPool::builder().max_size(4).queue(Queue::bounded(100)).build()?;
    let refused = (0..REQUESTS).filter(|_| pool.execute(handle_request).is_err()).count();
    // ANCHOR_END: pool
    let during = pool.stats();
    drop(stall);

    pool.close()?;
    let served = pool.stats().completed;
    println!("a pool");
    println!(
        "  during the stall: {} threads, {} queued, {refused} refused",
        during.workers, during.queued
    );
    println!("  afterwards: {served} served, {} connections", CONNECTIONS.swap(0, SeqCst));
    Ok(())
}

/// Asking for an impossible stack is a harmless way to hear the operating system say no.
fn no_thread_to_be_had() {
    let (reply, client) = mpsc::channel();
    let task = move || reply.send("200 OK");
    let spawned = thread::Builder::new().stack_size(usize::MAX / 4).spawn(task);
    println!("no thread to be had");
    println!("  spawn failed: {}", spawned.is_err());
    println!("  the client hears: {:?}", client.recv());
}
