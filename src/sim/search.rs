//! Trying every schedule of a race: depth first, and never twice from the same state.
//!
//! Chapter: book/src/explorer.md

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use super::graph::{Graph, NodeId};
use super::machine::{Grain, Machine, Purpose, Setup};
use super::state::{ThreadId, digest};
use super::{Error, Exploration, Explorer, Invariant, Outcome, Violation, schedule};

/// A different way to end: a value, or a broken invariant.
struct Found<T> {
    result: Result<T, Invariant>,
    node: NodeId,
    first_path: Vec<ThreadId>,
}

pub(crate) struct Search<'a, T> {
    options: &'a Explorer,
    setup: Setup,
    grain: Grain,
    test: Rc<dyn Fn() -> T>,
    graph: Graph,
    seen: HashMap<u64, NodeId>,
    /// The schedule being tried: each state on it, and which of its edges is taken.
    path: Vec<(NodeId, usize)>,
    endings: Vec<Found<T>>,
}

impl<'a, T: PartialEq + 'static> Search<'a, T> {
    pub(crate) fn new(options: &'a Explorer, setup: Setup, test: Rc<dyn Fn() -> T>) -> Self {
        let grain = if options.every_operation {
            Grain::Operations(1)
        } else {
            Grain::Events(setup.finest)
        };
        let setup = Setup { max_operations: options.max_operations, ..setup };
        let (graph, seen, path, endings) = Default::default();
        Self { options, setup, grain, test, graph, seen, path, endings }
    }

    pub(crate) fn run(mut self) -> Result<Exploration<T>, Error> {
        let started = Instant::now();
        loop {
            self.run_once()?;
            let (is_complete, states) = (!self.backtrack(), self.graph.nodes.len());
            if is_complete
                || states >= self.options.max_states
                || started.elapsed() >= self.options.time_limit
            {
                return Ok(self.report(is_complete));
            }
            self.options.progress.iter().for_each(|progress| progress(states));
        }
    }

    fn start(&self, purpose: Purpose) -> Machine<T> {
        let test = self.test.clone();
        Machine::start(Setup { purpose, ..self.setup }, move || test())
    }

    // ANCHOR: run_once
    /// A stack cannot be copied, so each run starts afresh. It follows `path`, then goes on into
    /// new states until it ends or comes to one that has been seen.
    fn run_once(&mut self) -> Result<(), Error> {
        let mut machine = self.start(Purpose::Search);
        let (mut last, mut preemptions) = (None, 0);
        for depth in 0.. {
            let Some(choices) = machine.next_choice() else { break };
            let could_go_on = last.filter(|last| choices.contains(last));
            if depth == self.path.len() {
                let choices = self.allowed(choices, could_go_on, preemptions);
                let key = self.key(machine.fingerprint(), could_go_on, preemptions);
                if let Some(&known) = self.seen.get(&key).filter(|_| self.options.merges) {
                    self.arrive_at(known);
                    machine.abandon();
                    return Ok(());
                }
                let node = self.graph.add(&choices);
                self.seen.insert(key, node);
                self.arrive_at(node);
                self.path.push((node, 0));
            }
            let (node, edge) = self.path[depth];
            let thread = self.graph.nodes[node][edge].thread;
            // ANCHOR_END: run_once
            assert!(
                machine.was_a_choice(thread),
                "a test must do the same under the same schedule"
            );
            preemptions += u32::from(could_go_on.is_some_and(|last| last != thread));
            last = Some(thread);
            machine.step(thread, self.grain);
        }
        match machine.finish().result {
            Ok(value) => self.end_with(Ok(value)),
            Err(Error::Violation(violation)) => self.end_with(Err(violation.invariant)),
            Err(other) => return Err(other),
        }
        Ok(())
    }

    fn allowed(
        &self,
        choices: &[ThreadId],
        could_go_on: Option<ThreadId>,
        preemptions: u32,
    ) -> Vec<ThreadId> {
        match could_go_on {
            Some(last) if Some(preemptions) == self.options.max_preemptions => vec![last],
            _ => choices.to_vec(),
        }
    }

    /// Under a bound, what is still allowed is part of the state.
    fn key(&self, fingerprint: u64, could_go_on: Option<ThreadId>, preemptions: u32) -> u64 {
        self.options
            .max_preemptions
            .map_or(fingerprint, |_| digest((fingerprint, could_go_on, preemptions)))
    }

    fn arrive_at(&mut self, to: NodeId) {
        if let Some(&(from, edge)) = self.path.last() {
            self.graph.nodes[from][edge].to = Some(to);
        }
    }

    fn end_with(&mut self, result: Result<T, Invariant>) {
        let node = match self.endings.iter().find(|found| found.result == result) {
            Some(found) => found.node,
            None => {
                let steps =
                    self.path.iter().map(|(node, edge)| self.graph.nodes[*node][*edge].thread);
                let first_path = steps.collect();
                let node = self.graph.add(&[]);
                self.endings.push(Found { result, node, first_path });
                node
            }
        };
        self.arrive_at(node);
    }

    /// Moves `path` on to the deepest step not yet tried. False if there is none.
    fn backtrack(&mut self) -> bool {
        while let Some((node, edge)) = self.path.pop() {
            if edge + 1 < self.graph.nodes[node].len() {
                self.path.push((node, edge + 1));
                return true;
            }
        }
        false
    }

    fn report(mut self, complete: bool) -> Exploration<T> {
        let endings = std::mem::take(&mut self.endings);
        let paths =
            self.graph.simplest_paths(&endings.iter().map(|found| found.node).collect::<Vec<_>>());
        let (states, mut outcomes, mut violations) =
            (self.graph.nodes.len(), Vec::new(), Vec::new());
        for (found, simplest) in endings.into_iter().zip(paths) {
            // The simplest path crosses merged states, so it is tried before it is believed.
            let replayed =
                self.confirm(&simplest, &found).or_else(|| self.confirm(&found.first_path, &found));
            match replayed.expect("a test must do the same under the same schedule") {
                (schedule, Some(violation)) => violations.push(Violation { schedule, ..violation }),
                (schedule, None) => {
                    outcomes.extend(found.result.map(|value| Outcome { value, schedule }))
                }
            }
        }
        Exploration { complete, states, outcomes, violations }
    }

    fn confirm(&self, path: &[ThreadId], found: &Found<T>) -> Option<(String, Option<Violation>)> {
        let purpose = if found.result.is_ok() { Purpose::Search } else { Purpose::Record };
        let mut machine = self.start(purpose);
        let schedule = schedule::write(&mut machine, self.grain, path)?;
        match (machine.finish().result, &found.result) {
            (Ok(value), Ok(expected)) if value == *expected => Some((schedule, None)),
            (Err(Error::Violation(violation)), Err(expected))
                if violation.invariant == *expected =>
            {
                Some((schedule, Some(*violation)))
            }
            _ => None,
        }
    }
}
