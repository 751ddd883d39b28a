//! Who is asleep, and until when. loom has no clock, and takes a pool at rest for a deadlock, so
//! every wait but a mutex's goes through here.
//!
//! All of loom's threads share one OS thread, and with it this module's thread-local.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use loom::sync::mpsc;

use crate::sync::{Context, Instant, Turn};
use crate::watch;

const MAIN: usize = 0;
/// In words. loom's default is too small to print a panic on.
const STACK: usize = 0x4000;

#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Unparked {
        parker: u64,
        deadline: Option<Instant>,
    },
    Ended(usize),
    /// No other thread can move.
    Rest,
    /// It has ended.
    Never,
}

struct Thread {
    name: String,
    asleep: Cell<Option<Until>>,
    bell: (mpsc::Sender<()>, mpsc::Receiver<()>),
    context: RefCell<Option<Context>>,
}

struct World {
    threads: RefCell<Vec<Rc<Thread>>>,
    now: Cell<Instant>,
    /// One for the clock and all sleeping and waking, since any two of those may be in a race.
    turn: Turn,
}

thread_local!(static WORLD: RefCell<Option<Rc<World>>> = const { RefCell::new(None) });
loom::thread_local!(static ME: Cell<usize> = Cell::new(MAIN));

fn world() -> Rc<World> {
    WORLD.with_borrow(Clone::clone).expect("a model is running")
}

fn thread(index: usize) -> Rc<Thread> {
    world().threads.borrow()[index].clone()
}

fn count() -> usize {
    world().threads.borrow().len()
}

fn add(name: String) {
    let (asleep, context) = Default::default();
    let thread = Thread { name, asleep, bell: mpsc::channel(), context };
    world().threads.borrow_mut().push(Rc::new(thread));
}

pub fn begin() {
    let (threads, now) = Default::default();
    WORLD.set(Some(Rc::new(World { threads, now, turn: Turn::new() })));
    add("main".into());
}

pub fn end() {
    WORLD.take();
}

pub fn me() -> usize {
    ME.with(Cell::get)
}

pub fn name(index: usize) -> String {
    thread(index).name.clone()
}

pub fn with_context<R>(f: impl FnOnce(&mut Option<Context>) -> R) -> R {
    f(&mut thread(me()).context.borrow_mut())
}

pub fn take_turn() {
    world().turn.take();
}

// ANCHOR: clock
pub fn now() -> Instant {
    take_turn();
    world().now.get()
}

/// Moves the clock. To loom this is one more write, which it may put anywhere in a race.
pub fn advance(time: Duration) {
    let now = Instant(now().0 + time);
    world().now.set(now);
    wake(|until| matches!(until, Until::Unparked { deadline: Some(due), .. } if due <= now));
}
// ANCHOR_END: clock

/// Starts a thread whose name is `letter` and a number.
pub fn spawn(letter: char, body: impl FnOnce() + Send + 'static) -> io::Result<usize> {
    let index = count();
    if index == loom::MAX_THREADS {
        watch::fail("The model needs more threads than loom has.".into());
    }
    let elders = (0..index).filter(|other| thread(*other).name.starts_with(letter)).count();
    add(format!("{letter}{}", elders + 1));
    let whole_life = move || {
        ME.with(|me| me.set(index));
        body();
        take_turn();
        thread(index).asleep.set(Some(Until::Never));
        wake(|until| until == Until::Ended(index));
        wake_main_if_at_rest();
    };
    loom::thread::Builder::new().stack_size(STACK).spawn(whole_life).map(|_| index)
}

fn has_ended(index: usize) -> bool {
    thread(index).asleep.get() == Some(Until::Never)
}

pub fn join(index: usize) {
    take_turn();
    if !has_ended(index) {
        sleep(Until::Ended(index));
    }
}

/// Requires of every thread but this one that it has ended, if its name begins with `prefix`.
pub fn require_ended(prefix: &str) {
    for other in (MAIN + 1..count()).filter(|other| !has_ended(*other)) {
        if name(other).starts_with(prefix) {
            watch::hangs(other);
        }
    }
}

pub fn sleep(until: Until) {
    let me = thread(me());
    me.asleep.set(Some(until));
    wake_main_if_at_rest();
    me.bell.1.recv().expect("a thread keeps its own sender");
    take_turn();
}

pub fn wake(is_chosen: impl Fn(Until) -> bool) {
    // All are marked before any is rung, since ringing may let another thread run.
    let mut chosen = world().threads.borrow().clone();
    chosen.retain(|thread| thread.asleep.get().is_some_and(&is_chosen));
    chosen.iter().for_each(|thread| thread.asleep.set(None));
    chosen.iter().for_each(|thread| thread.bell.0.send(()).expect("and its own receiver"));
}

fn wake_main_if_at_rest() {
    if world().threads.borrow().iter().all(|thread| thread.asleep.get().is_some()) {
        let main = thread(MAIN);
        if main.asleep.take() != Some(Until::Rest) {
            watch::hangs(MAIN);
        }
        main.bell.0.send(()).expect("main keeps its own receiver");
    }
}
