//! Every position of a race, and the moves between them.

use std::collections::HashMap;

use poolbook::scenario::Scenario;
use poolbook::scenario::film::{self, Next, Position};
use serde_json::{Value, json};

use super::{Table, event, replay, scene};

#[derive(Default)]
struct Graph {
    events: Table,
    scenes: Table,
    moves: Table,
    /// A node is made after those that it leads to, so any two that play alike are one row.
    nodes: Table,
    /// By fingerprint, the moves from there. `None` while they are being tried.
    seen: HashMap<u64, Option<Value>>,
}

/// The race in the scenario's last line.
pub fn record(scenario: &Scenario) -> Value {
    let mut graph = Graph::default();
    let mut steps = Vec::new();
    let first = film::position(scenario, &steps);
    let prelude = first.frames.iter().filter(|frame| frame.is_shown);
    let prelude: Vec<_> = prelude.map(|frame| graph.events.place_of(event(frame))).collect();
    let (_, first) = skip_silence(scenario, &mut steps, first);
    let start = graph.node(scenario, &steps, &first);
    let Graph { events, scenes, moves, nodes, .. } = graph;
    let race = json!({
        "prelude": prelude,
        "start": start,
        "events": events.rows,
        "scenes": scenes.rows,
        "moves": moves.rows,
        "nodes": nodes.rows,
    });
    replay::every_move(scenario, &race);
    race
}

impl Graph {
    fn node(&mut self, scenario: &Scenario, steps: &[usize], position: &Position) -> usize {
        let mut scene = scene(&position.still);
        scene["live"] = json!(position.live);
        let scene = self.scenes.place_of(scene);
        let node = match &position.next {
            Next::Outcome(standing) => json!([scene, [], { "words": standing.to_string() }]),
            Next::Violation(violation) => {
                let (broken, words) = (violation.invariant.name(), &violation.message);
                json!([scene, [], { "words": words, "broken": broken }])
            }
            Next::Choice { threads, fingerprint } => {
                if !self.seen.contains_key(fingerprint) {
                    self.seen.insert(*fingerprint, None);
                    let edges = threads.iter().map(|thread| self.edge(scenario, steps, *thread));
                    let edges = edges.collect();
                    self.seen.insert(*fingerprint, Some(edges));
                }
                json!([scene, self.seen[fingerprint].as_ref().expect("a race has no cycle")])
            }
        };
        self.nodes.place_of(node)
    }

    fn edge(&mut self, scenario: &Scenario, steps: &[usize], thread: usize) -> Value {
        let mut steps = [steps, &[thread]].concat();
        let after = film::position(scenario, &steps);
        let shown = after.frames.iter().filter(|frame| frame.is_shown);
        let events: Vec<_> = shown.map(|frame| self.events.place_of(event(frame))).collect();
        let turn = after.turn.clone();
        let (silent_turns, after) = skip_silence(scenario, &mut steps, after);
        let made = self.moves.place_of(json!({ "events": events, "turns": turn + &silent_turns }));
        json!([made, self.node(scenario, &steps, &after)])
    }
}

/// Takes at once any step that reports nothing, such as going to sleep or returning: a reader
/// could not tell what choosing it means. Returns those turns, each after a space.
fn skip_silence(
    scenario: &Scenario,
    steps: &mut Vec<usize>,
    mut at: Position,
) -> (String, Position) {
    let mut turns = String::new();
    while let Next::Choice { threads, .. } = &at.next {
        let mut tries = threads.iter().map(|&thread| {
            (thread, film::position(scenario, &[steps.as_slice(), &[thread]].concat()))
        });
        let is_silent = |after: &Position| after.frames.iter().all(|frame| !frame.is_shown);
        let Some((thread, after)) = tries.find(|(_, after)| is_silent(after)) else { break };
        steps.push(thread);
        turns = format!("{turns} {}", after.turn);
        at = after;
    }
    (turns, at)
}
