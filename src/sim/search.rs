//! Trying every schedule of a race: the simplest first, and no step twice from the same state.
//!
//! Chapter: book/src/explorer.md

use std::rc::Rc;
use std::time::Instant;

use super::graph::{Cost, Graph, NodeId, Route};
use super::machine::{Grain, Machine, Purpose, Setup};
use super::memo::{Memo, Moment};
use super::state::ThreadId;
use super::{Error, Exploration, Explorer, Invariant, Outcome, Violation, schedule};

const NOT_REPEATABLE: &str = "a test must do the same under the same schedule";

pub(crate) struct Search<'a, T> {
    options: &'a Explorer,
    setup: Setup,
    grain: Grain,
    test: Rc<dyn Fn() -> T>,
    graph: Graph,
    memo: Memo,
    /// Each different way to end, a value or a broken invariant, and the simplest route to it.
    endings: Vec<(Result<T, Invariant>, Route)>,
}

impl<'a, T: PartialEq + 'static> Search<'a, T> {
    pub(crate) fn new(options: &'a Explorer, setup: Setup, test: Rc<dyn Fn() -> T>) -> Self {
        let every_operation = options.every_operation;
        let grain =
            if every_operation { Grain::Operations(1) } else { Grain::Pauses(setup.finest) };
        let setup =
            Setup { max_operations: options.max_operations, forgets: !every_operation, ..setup };
        let (graph, memo, endings) = Default::default();
        Self { options, setup, grain, test, graph, memo, endings }
    }

    pub(crate) fn run(mut self) -> Result<Exploration<T>, Error> {
        let started = Instant::now();
        self.observe(self.start(Purpose::Search), Route::default())?;
        // ANCHOR: search
        while let Some((from, cost, moment, threads)) = self.graph.next_open() {
            if self.options.max_preemptions.is_some_and(|limit| cost.preemptions > limit) {
                break;
            }
            for thread in threads {
                self.take_turn(from, cost, &moment, thread)?;
            }
            // ANCHOR_END: search
            if self.is_full() || started.elapsed() >= self.options.time_limit {
                let is_complete = !self.is_full() && self.graph.next_open().is_none();
                return Ok(self.report(is_complete));
            }
            self.options.progress.iter().for_each(|progress| progress(self.graph.len()));
        }
        Ok(self.report(true))
    }

    fn is_full(&self) -> bool {
        self.graph.len() >= self.options.max_states
    }

    /// Lets one thread go on until it blocks, or comes to a step that has been tried. Each state
    /// on the way joins the frontier, where the other threads get their chance.
    fn take_turn(
        &mut self,
        from: NodeId,
        cost: Cost,
        moment: &Moment,
        thread: ThreadId,
    ) -> Result<(), Error> {
        let mut route =
            Route { from, thread, steps: 0, cost: Cost { turns: cost.turns + 1, ..cost } };
        let (mut moment, mut running) = (moment.clone(), None);
        while !self.is_full() {
            let before = route;
            route.steps += 1;
            route.cost.steps += 1;
            let recalled = if running.is_none() { self.recall(&moment, route) } else { None };
            let node;
            if let Some(next) = recalled {
                (node, moment) = next;
            } else {
                // A stack cannot be copied, so the only way to a state is from the start.
                let mut machine = running.take().unwrap_or_else(|| self.replay(before));
                self.step(&mut machine, thread);
                let Some((machine, at, next)) = self.observe(machine, route)? else { break };
                (running, node, moment) = (Some(machine), at, next);
            }
            if !self.graph.claim(node, thread) {
                break;
            }
        }
        running.into_iter().for_each(Machine::abandon);
        Ok(())
    }

    /// Where a step leads, if that can be told without running it.
    fn recall(&mut self, moment: &Moment, route: Route) -> Option<(NodeId, Moment)> {
        let next = self.memo.after_step(moment, route.thread)?;
        let route = route.ending(self.memo.can_move(&next, route.thread)?);
        let node = self.graph.merge(&next, route).or_else(|| {
            // What follows a rest is not one thread's doing, so it is always run.
            let movers = self.memo.movers(&next).filter(|movers| !movers.is_empty())?;
            Some(self.graph.add(&next, movers, route))
        });
        Some((node?, next))
    }

    fn step(&mut self, machine: &mut Machine<T>, thread: ThreadId) {
        // A reader's test may share state that we cannot see, so each of its steps is run.
        let before = (self.setup.is_scenario && self.options.merges).then(|| machine.moment());
        machine.step(thread, self.grain);
        if let Some(before) = before.filter(|_| !machine.has_halted()) {
            self.memo.learn_step(&before, thread, &machine.moment());
        }
    }

    /// Records the choice that the machine has come to, or its ending.
    fn observe(
        &mut self,
        mut machine: Machine<T>,
        route: Route,
    ) -> Result<Option<(Machine<T>, NodeId, Moment)>, Error> {
        if let Some(movers) = machine.next_choice().map(<[_]>::to_vec) {
            let moment = machine.moment();
            self.memo.learn_movers(&moment, &movers);
            let route = route.ending(route.steps > 0 && movers.contains(&route.thread));
            let known = if self.options.merges { self.graph.merge(&moment, route) } else { None };
            let node = known.unwrap_or_else(|| self.graph.add(&moment, movers, route));
            return Ok(Some((machine, node, moment)));
        }
        let result = match machine.finish().result {
            Ok(value) => Ok(value),
            Err(Error::Violation(violation)) => Err(violation.invariant),
            Err(other) => return Err(other),
        };
        match self.endings.iter_mut().find(|(known, _)| *known == result) {
            Some((_, best)) if route.cost < best.cost => *best = route,
            Some(_) => {}
            None => self.endings.push((result, route)),
        }
        Ok(None)
    }

    fn start(&self, purpose: Purpose) -> Machine<T> {
        let test = self.test.clone();
        Machine::start(Setup { purpose, ..self.setup }, move || test())
    }

    /// A machine at the end of `route`, where its thread can go on.
    fn replay(&self, route: Route) -> Machine<T> {
        let mut machine = self.start(Purpose::Search);
        let offer_turn = |machine: &mut Machine<T>, thread| {
            let movers = machine.next_choice().expect(NOT_REPEATABLE);
            assert!(movers.contains(&thread), "{NOT_REPEATABLE}");
        };
        for thread in self.graph.path(route) {
            offer_turn(&mut machine, thread);
            machine.step(thread, self.grain);
        }
        offer_turn(&mut machine, route.thread);
        machine
    }

    /// Every schedule is run once more before it is believed.
    fn report(mut self, complete: bool) -> Exploration<T> {
        let (mut outcomes, mut violations) = (Vec::new(), Vec::new());
        self.endings.sort_by_key(|(_, route)| route.cost);
        for (expected, route) in std::mem::take(&mut self.endings) {
            let purpose = if expected.is_ok() { Purpose::Search } else { Purpose::Record };
            let mut machine = self.start(purpose);
            let schedule = schedule::write(&mut machine, self.grain, &self.graph.path(route));
            let schedule = schedule.expect(NOT_REPEATABLE);
            match (machine.finish().result, expected) {
                (Ok(again), Ok(value)) if again == value => {
                    outcomes.push(Outcome { value, schedule });
                }
                (Err(Error::Violation(again)), Err(invariant)) if again.invariant == invariant => {
                    violations.push(Violation { schedule, ..*again });
                }
                _ => panic!("{NOT_REPEATABLE}"),
            }
        }
        Exploration { complete, states: self.graph.len(), outcomes, violations }
    }
}
