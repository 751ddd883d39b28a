//! What is required of the pool with a guard, and without it.

use poolbook::scenario::Scenario;
use poolbook::sim::{Explorer, Invariant};
use serde_json::Value;

use crate::scratch::{self, Poolbook};
use crate::support::{read, snapshot};

/// What a guard is for.
#[derive(Clone, Copy)]
pub enum Expect {
    /// Without it this invariant breaks, and no other, with a message that contains these words.
    Breaks(Invariant, &'static str),
    /// Nothing breaks without it, but under the scenario's schedule this happens: a thread, an
    /// event and a worker, such as `t1 starts w1`.
    Spares(&'static str),
}

pub fn with_guard(guard: &str, expect: Expect) {
    let scenario: Scenario = read(scenario_file(guard)).parse().unwrap();
    let found = scenario.explore(&Explorer::new()).unwrap();
    if let Some(violation) = found.violations.first() {
        panic!("{} breaks the pool:\n\n{violation}", scenario_file(guard));
    }
    assert!(found.complete);

    if let Expect::Spares(waste) = expect {
        let trace = scenario.replay(&schedule(guard)).unwrap().trace;
        assert_eq!(trace.count(waste), 0, "`{waste}` is needless:\n\n{}", trace.timeline());
    }
}

pub fn without_guard(guard: &str, expect: Expect) {
    let (patched, file) = (scratch::without(guard), scenario_file(guard));
    match expect {
        Expect::Breaks(invariant, words) => {
            let violations = explore(&patched, &file, 1);
            let [violation] = &violations[..] else { panic!("not just one: {violations:#?}") };
            assert_eq!(violation["invariant"], invariant.name());
            let message = violation["message"].as_str().unwrap();
            assert!(message.contains(words), "expected `{words}` in: {message}");

            let schedule = violation["schedule"].as_str().unwrap();
            let replayed = patched.run(&["run", &file, "--schedule", schedule], 1);
            assert!(replayed.contains(&format!("Broken: {}.", invariant.name())), "{replayed}");
            assert!(replayed.contains(message), "{replayed}");
            snapshot(&format!("guards/{guard}"), replayed);
        }
        Expect::Spares(waste) => {
            explore(&patched, &file, 0);
            let arguments = ["run", &file, "--timeline", "--schedule", &schedule(guard)];
            let with = Poolbook::intact().run(&arguments, 0);
            let without = patched.run(&arguments, 0);
            let (_, words) = waste.split_once(' ').unwrap();
            assert!(without.contains(words) && !with.contains(words), "{with}\n{without}");
            let both = format!("With the guard:\n\n{with}\nWithout it:\n\n{without}");
            snapshot(&format!("guards/{guard}"), both);
        }
    }
}

/// The violations that a complete search finds.
fn explore(poolbook: &Poolbook, file: &str, status: i32) -> Vec<Value> {
    let printed = poolbook.run(&["explore", file, "--json", "--max-seconds", "3600"], status);
    let found: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(found["complete"], true, "{file}");
    found["violations"].as_array().unwrap().clone()
}

fn scenario_file(guard: &str) -> String {
    format!("tests/mutants/scenarios/{guard}.pool")
}

fn schedule(guard: &str) -> String {
    let text = read(scenario_file(guard));
    text.lines().find_map(|line| line.strip_prefix("# schedule:")).unwrap().trim().into()
}
