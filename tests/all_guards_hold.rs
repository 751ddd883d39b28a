//! The pool passes the scenario of every guard in `tests/mutants`.
//!
//! Cargo runs test crates in order of name, and stops after the first that fails. This one comes
//! first, so that a pool with a guard removed gives a counterexample here, before it can hang a
//! test on real threads.

mod support;

use poolbook::scenario::Scenario;
use poolbook::sim::Explorer;

fn scenarios() -> impl Iterator<Item = (String, String)> {
    let files = support::files("tests/mutants/scenarios", "pool");
    files.into_iter().map(|file| (support::read(&file), file))
}

#[test]
fn no_schedule_breaks_an_invariant() {
    let mut broken = Vec::new();
    for (text, file) in scenarios() {
        let found = text.parse::<Scenario>().unwrap().explore(&Explorer::new()).unwrap();
        assert!(found.complete, "{file}");
        broken.extend(found.violations.into_iter().map(|violation| (file.clone(), violation)));
    }
    let shortest = broken.iter().min_by_key(|(_, violation)| violation.trace.records().len());
    if let Some((file, violation)) = shortest {
        let each = broken.iter().map(|(file, it)| format!("\n{file}: {}", it.invariant.name()));
        let each: String = each.collect();
        panic!("{each}\n\nThe shortest counterexample is from {file}:\n\n{violation}\n");
    }
}

/// A guard that only saves work has a scenario that names the work, and a schedule that invites it.
#[test]
fn no_needless_work_is_done() {
    let mut checked = 0;
    for (text, file) in scenarios() {
        let comment = |key| text.lines().find_map(|line| line.strip_prefix(key));
        let Some(needless) = comment("# needless: ") else { continue };
        let scenario: Scenario = text.parse().unwrap();
        let trace = scenario.replay(comment("# schedule: ").unwrap()).unwrap().trace;
        let timeline = trace.timeline();
        assert!(trace.count(needless) == 0, "{file}: `{needless}` is needless:\n\n{timeline}\n");
        checked += 1;
    }
    assert!(checked > 0);
}
