//! The JSON forms. Keys may be added, but never removed or renamed.
//!
//! Chapter: book/src/reference.md

use poolbook::scenario::{Standing, Status, Step};
use poolbook::sim::Exploration;
use serde_json::{Value, json};

pub fn step(step: &Step) -> Value {
    json!({
        "line": step.line,
        "ok": step.ok,
        "state": step.stats.state.to_string(),
        "workers": step.stats.workers,
        "active": step.stats.active,
        "largest": step.stats.largest,
        "queued": step.stats.queued,
        "completed": step.stats.completed,
        "changed": statuses(&step.changed),
    })
}

pub fn exploration(found: &Exploration<Standing>) -> Value {
    let violations = found.violations.iter().map(|violation| {
        json!({
            "invariant": violation.invariant.name(),
            "message": violation.message,
            "schedule": violation.schedule,
        })
    });
    let outcomes = found.outcomes.iter().map(|outcome| {
        json!({
            "state": outcome.value.state.to_string(),
            "workers": outcome.value.workers,
            "tasks": statuses(&outcome.value.tasks),
            "schedule": outcome.schedule,
        })
    });
    json!({
        "complete": found.complete,
        "states": found.states,
        "violations": violations.collect::<Value>(),
        "outcomes": outcomes.collect::<Value>(),
    })
}

fn statuses(tasks: &[(String, Status)]) -> Value {
    tasks.iter().map(|(name, status)| (name, status.to_string())).collect()
}
