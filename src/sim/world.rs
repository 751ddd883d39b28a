//! The simulated threads' side of the scheduler: before each sync operation, go on or give way.
//!
//! Chapter: book/src/simulator.md

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic;
use std::rc::Rc;
use std::sync::Arc;

use super::coroutine;
use super::invariants::{Breach, Invariant};
use super::machine::{Grain, Setup};
use super::state::{Need, State, ThreadId, digest, mix};
use super::watch::Watch;
use crate::sync::Instant;
use crate::sync::runtime::{Contents, Runtime, Tag, Teardown};

/// Why a simulation stopped before its end.
pub(crate) enum Halt {
    Breach(Breach),
    TooManyThreads,
}

/// The step that one thread has been told to take, and how far it has got.
#[derive(Default)]
pub(super) struct Step {
    pub(super) grain: Grain,
    pub(super) operations: u64,
    pub(super) is_over: bool,
    /// The names of the events so far, each with the number of operations before it.
    pub(super) events: Vec<(&'static str, u64)>,
    /// The event that ends the step.
    pub(super) last_word: Option<&'static str>,
}

#[derive(Default)]
pub(crate) struct World {
    pub(super) setup: Setup,
    pub(super) state: RefCell<State>,
    pub(super) step: RefCell<Step>,
    pub(super) watch: RefCell<Watch>,
    /// Bodies of threads that were spawned in this step, and have no stack yet.
    pub(super) unborn: RefCell<Vec<Box<dyn FnOnce()>>>,
    pub(super) halt: RefCell<Option<Halt>>,
    /// From a `sim::spawn` until all threads are at rest.
    pub(super) is_racing: Cell<bool>,
    /// Nothing from here on is of interest, so it is neither recorded nor checked.
    pub(super) is_winding_down: Cell<bool>,
    pub(super) is_tearing_down: Cell<bool>,
    pub(super) operations_since_rest: Cell<u64>,
}

thread_local!(pub(super) static WORLD: RefCell<Option<Rc<World>>> = const { RefCell::new(None) });

impl World {
    #[track_caller]
    pub(super) fn current() -> Rc<Self> {
        WORLD.with_borrow(Clone::clone).expect("this must be called inside a simulation")
    }

    // ANCHOR: take_turn
    /// Returns when it is this thread's turn and `need` is met.
    pub(super) fn take_turn(&self, need: Need) {
        if self.must_give_way(need) {
            self.state.borrow_mut().me().need = need;
            coroutine::suspend();
            // A panic inside a destructor that is already unwinding would abort the process.
            if self.is_tearing_down.get() && !std::thread::panicking() {
                panic::resume_unwind(Box::new(Teardown));
            }
        }
        self.step.borrow_mut().operations += 1;
        self.operations_since_rest.update(|operations| operations + 1);
        self.state.borrow_mut().count_operation();
    }
    // ANCHOR_END: take_turn

    fn must_give_way(&self, need: Need) -> bool {
        let (state, step) = (self.state.borrow(), self.step.borrow());
        if self.is_tearing_down.get() {
            return !state.is_met(need) || !std::thread::panicking() || self.is_out_of_patience();
        }
        !state.is_met(need)
            || step.is_over
            || step.last_word.is_some()
            || matches!(step.grain, Grain::Operations(limit) if step.operations >= limit)
            || state.is_spinning(state.current)
            || self.is_out_of_patience()
    }

    pub(super) fn is_out_of_patience(&self) -> bool {
        self.operations_since_rest.get() > self.setup.max_operations
    }

    /// Stops the simulation at this thread's next operation. The first reason counts.
    pub(super) fn stop(&self, halt: Halt) {
        self.halt.borrow_mut().get_or_insert(halt);
        self.step.borrow_mut().is_over = true;
    }

    pub(super) fn breach(&self, invariant: Invariant, message: String) {
        if !self.is_winding_down.get() {
            self.stop(Halt::Breach(Breach { invariant, message }));
        }
    }

    pub(super) fn add_thread(&self, name: Arc<str>, body: Box<dyn FnOnce()>) -> ThreadId {
        let id = self.state.borrow_mut().add_thread(name);
        self.unborn.borrow_mut().push(body);
        if self.state.borrow().live.len() > super::MAX_THREADS {
            self.stop(Halt::TooManyThreads);
        }
        id
    }

    #[track_caller]
    fn own(&self, tag: Tag) -> Tag {
        let simulation = self.state.borrow().simulation;
        assert!(tag.simulation == simulation, "a simulation must build its own pools and futures");
        tag
    }
}

impl Runtime for World {
    fn access(&self, atomic: Tag, operation: &mut dyn FnMut() -> u64) {
        self.own(atomic);
        self.take_turn(Need::Nothing);
        let mut state = self.state.borrow_mut();
        state.read(atomic);
        state.write(atomic, operation());
    }

    fn lock(&self, mutex: Tag) {
        self.take_turn(Need::Mutex(self.own(mutex)));
        let mut state = self.state.borrow_mut();
        state.set_held(mutex, true);
        state.read(mutex);
    }

    fn unlock(&self, mutex: Tag, contents: Contents) {
        let mut state = self.state.borrow_mut();
        state.set_held(mutex, false);
        let value = match contents {
            Contents::Unchanged => return,
            Contents::Changed => mix(state.object(mutex).value, digest(state.me().past)),
            Contents::Digest(digest) => digest,
        };
        state.write(mutex, value);
    }

    fn park(&self, parker: Tag, deadline: Option<Instant>) {
        self.take_turn(Need::WakeUp(self.own(parker), deadline));
        let mut state = self.state.borrow_mut();
        state.see(0);
        state.write(parker, 0);
    }

    fn unpark(&self, parker: Tag) {
        self.own(parker);
        self.take_turn(Need::Nothing);
        let mut state = self.state.borrow_mut();
        state.see(0);
        state.write(parker, 1);
    }

    fn spawn(&self, body: Box<dyn FnOnce()>) -> usize {
        let name = self.watch.borrow_mut().next_thread_name.take();
        let thread = self.add_thread(name.unwrap_or_else(|| "thread".into()), body);
        self.state.borrow_mut().endow(thread);
        thread
    }

    fn join(&self, thread: usize) {
        self.take_turn(Need::EndOf(thread));
        self.state.borrow_mut().see(0);
    }

    fn now(&self) -> Instant {
        self.take_turn(Need::Nothing);
        let mut state = self.state.borrow_mut();
        let clock = state.clock;
        state.see(digest(clock));
        clock
    }

    fn create(&self, value: Option<u64>) -> Tag {
        self.state.borrow_mut().create(value)
    }

    fn destroy(&self, object: Tag) {
        let mut state = self.state.borrow_mut();
        if object.simulation == state.simulation {
            state.destroy(object);
        }
    }

    fn unique_number(&self) -> u64 {
        let mut state = self.state.borrow_mut();
        state.numbers_drawn += 1;
        let number = state.numbers_drawn;
        state.see(number);
        number
    }

    fn announce(&self, object: Arc<dyn Any + Send + Sync>) {
        self.start_watching(object);
    }

    fn identify(&self) -> (Arc<str>, Instant) {
        let mut state = self.state.borrow_mut();
        (state.me().name.clone(), state.clock)
    }
}
