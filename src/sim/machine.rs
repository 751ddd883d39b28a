//! The scheduler's side: a simulation that moves one chosen thread by one step at a time.
//!
//! Chapter: book/src/simulator.md

use std::cell::Cell;
use std::mem;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::coroutine::Coroutine;
use super::invariants::{Breach, Invariant};
use super::memo::Moment;
use super::state::{Need, ThreadId, digest};
use super::world::{Halt, Step, WORLD, World};
use super::{Error, Violation};
use crate::Panic;
use crate::sync::runtime::{self, Teardown};
use crate::sync::{self, Context};
use crate::trace::Trace;
use crate::trace::event::Level;

// ANCHOR: grain
/// How far a step goes, if the thread does not block or end first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Grain {
    #[default]
    UntilBlocked,
    /// Just past the next event at this level or above.
    Events(Level),
    /// The same, but only at events where it can matter who moves next.
    Pauses(Level),
    Operations(u64),
}
// ANCHOR_END: grain

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Keep a trace.
    Record,
    /// Keep a fingerprint.
    Search,
}

#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub(crate) purpose: Purpose,
    /// A scenario keeps no state that the simulator cannot see. A reader's test may.
    pub(crate) is_scenario: bool,
    /// The most minute events at which a race can go another way.
    pub(crate) finest: Level,
    /// Whether a search trusts events to say what a thread no longer remembers.
    pub(crate) forgets: bool,
    /// Whether no thread can fail to start, so that no worker comes back to keep serving.
    pub(crate) exits_are_final: bool,
    /// How many sync operations may pass with no rest before that counts as never resting.
    pub(crate) max_operations: u64,
}

impl Setup {
    pub(crate) fn recording() -> Self {
        let (purpose, finest) = (Purpose::Record, Level::Fine);
        Self {
            purpose,
            is_scenario: false,
            finest,
            forgets: true,
            exits_are_final: false,
            max_operations: 10_000_000,
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::recording()
    }
}

/// How a simulation ended.
pub(crate) struct Ending<T> {
    pub(crate) result: Result<T, Error>,
    pub(crate) trace: Trace,
}

pub(crate) struct Machine<T> {
    world: Rc<World>,
    /// By thread id. A thread's context travels with its stack.
    threads: Vec<Option<(Coroutine, Option<Context>)>>,
    result: Rc<Cell<Option<T>>>,
    /// The threads that can move, as of the last `next_choice`.
    choices: Vec<ThreadId>,
    is_always_racing: bool,
}

impl<T> Machine<T> {
    pub(crate) fn start(setup: Setup, main: impl FnOnce() -> T + 'static) -> Self
    where
        T: 'static,
    {
        static SIMULATIONS: AtomicU32 = AtomicU32::new(1);

        assert!(WORLD.with_borrow(Option::is_none), "simulations cannot be nested");
        let world = Rc::new(World { setup, ..World::default() });
        world.state.borrow_mut().simulation = SIMULATIONS.fetch_add(1, Ordering::Relaxed);
        WORLD.set(Some(world.clone()));
        runtime::install(Some(world.clone()));

        let result = Rc::new(Cell::new(None));
        let slot = result.clone();
        world.add_thread("main".into(), Box::new(move || slot.set(Some(main()))));
        Self { world, threads: Vec::new(), result, choices: Vec::new(), is_always_racing: false }
    }

    /// Makes every moment a choice, not just those of a race.
    pub(crate) fn always_racing(&mut self) {
        self.is_always_racing = true;
    }

    /// Runs whatever is not a race, and returns the threads that could take the next step of one.
    /// `None` when the simulation is over.
    pub(crate) fn next_choice(&mut self) -> Option<&[ThreadId]> {
        while self.world.halt.borrow().is_none() {
            self.find_movers();
            let is_racing = self.is_always_racing || self.world.is_racing.get();
            match self.choices.first().copied() {
                Some(_) if is_racing && !self.world.is_winding_down.get() => {
                    return Some(&self.choices);
                }
                Some(oldest) => self.step(oldest, Grain::UntilBlocked),
                None if self.stir() => {}
                None => break,
            }
            if self.world.is_out_of_patience() && self.world.is_winding_down.get() {
                break;
            }
        }
        None
    }

    fn find_movers(&mut self) {
        let mut state = self.world.state.borrow_mut();
        self.choices.clear();
        self.choices.extend(state.live.iter().filter(|id| state.is_met(state.threads[**id].need)));
        if self.choices.iter().all(|thread| state.is_spinning(*thread)) {
            state.forgive_spinning();
        }
        self.choices.retain(|thread| !state.is_spinning(*thread));
    }

    /// Nothing can move. Checks the pools, and finds something that makes a thread move again.
    fn stir(&mut self) -> bool {
        self.world.check_at_rest();
        self.world.is_racing.set(false);
        let mut state = self.world.state.borrow_mut();
        if let Some(&settler) = state.live.iter().find(|id| state.threads[**id].need == Need::Rest)
        {
            state.threads[settler].need = Need::Nothing;
            self.world.operations_since_rest.set(0);
        } else if state.threads[0].has_ended {
            return false;
        } else if let Some(deadline) = state.next_deadline() {
            state.clock = deadline;
        } else {
            let names: Vec<_> = state.live.iter().map(|id| &*state.threads[*id].name).collect();
            let message = format!("Nothing will ever wake {}.", names.join(", "));
            self.world.breach(Invariant::NoWaiterHangs, message);
            return false;
        }
        true
    }

    pub(crate) fn step(&mut self, thread: ThreadId, grain: Grain) {
        self.resume(thread, grain);
        self.world.check_after_step();
        if self.world.is_out_of_patience() {
            let (name, limit) = (self.name(thread), self.world.setup.max_operations);
            let message = format!("After {limit} operations with no rest, {name} is still going.");
            self.world.breach(Invariant::ComesToRest, message);
        }
    }

    fn resume(&mut self, thread: ThreadId, grain: Grain) {
        for body in self.world.unborn.borrow_mut().drain(..) {
            let world = self.world.clone();
            self.threads.push(Some((Coroutine::new(Box::new(move || live(&world, body))), None)));
        }
        self.world.state.borrow_mut().switch_to(thread);
        let mut events = mem::take(&mut self.world.step.borrow_mut().events);
        events.clear();
        self.world.step.replace(Step { grain, events, ..Step::default() });

        let stopped = self.threads[thread].take();
        let (coroutine, context) = stopped.expect("no simulated thread outgrows its 512 KiB stack");
        let outside = sync::swap_context(context);
        let paused = coroutine.resume();
        let context = sync::swap_context(outside);
        self.threads[thread] = paused.map(|coroutine| (coroutine, context));
    }

    pub(crate) fn name(&self, thread: ThreadId) -> Arc<str> {
        self.world.state.borrow().threads[thread].name.clone()
    }

    pub(crate) fn can_move(&self, thread: ThreadId) -> bool {
        let state = self.world.state.borrow();
        let it = &state.threads[thread];
        !it.has_ended && state.is_met(it.need) && !state.is_spinning(thread)
    }

    pub(crate) fn has_halted(&self) -> bool {
        self.world.halt.borrow().is_some()
    }

    /// The events of the last step, if its grain was events, and the one that ended it.
    pub(crate) fn last_events(&self) -> (Vec<&'static str>, Option<&'static str>) {
        let step = self.world.step.borrow();
        (step.events.iter().map(|(name, _)| *name).collect(), step.last_word)
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.moment().fingerprint()
    }

    pub(crate) fn moment(&self) -> Moment {
        self.world.moment()
    }

    /// From here on nothing is recorded, checked or raced.
    pub(crate) fn stop_watching(&mut self) {
        self.world.is_winding_down.set(true);
    }

    /// Lets go of a simulation whose future is known. Running it out is cheaper than unwinding it.
    pub(crate) fn abandon(mut self) {
        self.stop_watching();
        self.next_choice();
    }

    /// Runs to the end, oldest thread first.
    pub(crate) fn finish(mut self) -> Ending<T> {
        while let Some(&[oldest, ..]) = self.next_choice() {
            self.step(oldest, Grain::UntilBlocked);
        }
        let trace: Trace =
            mem::take(&mut self.world.watch.borrow_mut().records).into_iter().collect();
        let violation = |Breach { invariant, message }| {
            let (schedule, trace) = (String::new(), trace.clone());
            Error::Violation(Box::new(Violation { invariant, message, schedule, trace }))
        };
        let result = match (self.world.halt.take(), self.result.take()) {
            (Some(Halt::Breach(breach)), _) => Err(violation(breach)),
            (Some(Halt::TooManyThreads), _) => Err(Error::TooManyThreads),
            (None, Some(value)) => Ok(value),
            (None, None) => {
                let message = "The pool could not be stopped after the last line.".into();
                Err(violation(Breach { invariant: Invariant::Terminates, message }))
            }
        };
        Ending { result, trace }
    }

    fn tear_down(&mut self) {
        self.stop_watching();
        self.world.is_tearing_down.set(true);
        self.world.operations_since_rest.set(0);
        while !self.world.is_out_of_patience() {
            let state = self.world.state.borrow();
            // While one is unwinding, its destructors may need the others to let go of a mutex.
            let may_go = |id: &&ThreadId| {
                !std::thread::panicking() || state.is_met(state.threads[**id].need)
            };
            let Some(&thread) = state.live.iter().rev().find(may_go) else { break };
            drop(state);
            self.resume(thread, Grain::UntilBlocked);
        }
    }
}

/// A simulated thread's outermost frame.
fn live(world: &World, body: Box<dyn FnOnce()>) {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        if world.is_tearing_down.get() { drop(body) } else { body() }
    }));
    let name = world.state.borrow_mut().me().name.clone();
    if let Some(payload) = result.err().filter(|payload| !payload.is::<Teardown>()) {
        world.breach(Invariant::NothingPanics, format!("{name} {}", Panic::from_payload(payload)));
    }
    drop(sync::swap_context(None));
    let past = world.state.borrow_mut().me().past;
    // What a racing thread returns is kept where we cannot see it, and follows from its past.
    world.remember_order(digest(past));
    world.state.borrow_mut().end_thread();
}

impl<T> Drop for Machine<T> {
    /// Unwinds the threads that are still alive, so that what they own is dropped.
    fn drop(&mut self) {
        self.tear_down();
        runtime::install(None);
        WORLD.set(None);
        // What is left is blocked in a destructor, and cannot be unwound any further.
        self.threads.drain(..).flatten().for_each(mem::forget);
    }
}
