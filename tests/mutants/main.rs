//! Every guard has a patch that removes it, and a scenario that shows what it was for.
//!
//! `cargo test --test mutants` checks that the pool passes each scenario. Add `-- --ignored` to
//! build the pool without each guard in turn, and see that it fails in the expected way.

mod checks;
#[path = "../support/scratch.rs"]
mod scratch;
#[path = "../support/mod.rs"]
mod support;

use checks::Expect::{self, Breaks, Spares};
use poolbook::sim::Invariant::*;

macro_rules! guards {
    ($($module:ident: $expect:expr;)*) => {
        const MODULES: &[(&str, Expect)] = &[$((stringify!($module), $expect)),*];

        $(mod $module {
            use super::*;

            #[test]
            fn the_pool_passes_its_scenario() {
                checks::with_guard(&name(stringify!($module)), $expect);
            }

            #[test]
            #[ignore = "builds a patched copy of the crate"]
            fn the_pool_without_it_does_not() {
                checks::without_guard(&name(stringify!($module)), $expect);
            }
        })*
    };
}

guards! {
    split_ctl:         Breaks(Terminates, "The pool is TIDYING while ctl counts a worker.");
    recheck:           Breaks(NotStranded, "A lies in the queue of a pool that is TERMINATED.");
    zero_workers:      Breaks(NotStranded, "A is queued, and the pool has no worker.");
    plain_increment:   Breaks(WithinBound, "ctl counts 2 workers, though max is 1.");
    locked_recheck:    Spares("t1 starts w1");
    roll_back:         Breaks(TrueCount, "ctl counts 1, but the pool has 0.");
    rescue:            Breaks(NotStranded, "B is queued, and the pool has no worker.");
    try_lock:          Breaks(NoStrayInterrupt, "A is interrupted as it runs");
    kept_idle:         Breaks(NoStrayInterrupt, "A is interrupted as it runs");
    reentrant_lock:    Breaks(NoStrayInterrupt, "A is interrupted as it runs");
    not_started:       Spares("t2 interrupts w1");
    plain_decrement:   Breaks(CoreFloor, "A worker retired and left 0, though core is 1.");
    last_worker:       Spares("w1 starts w2");
    minimum_of_one:    Breaks(NotStranded, "B is queued, and the pool has no worker.");
    cascade:           Breaks(Terminates, "the pool stays SHUTDOWN, with 1 asleep.");
    second_look:       Breaks(StopInterrupts, "A runs on in a stopped pool");
    swallowed_wake_up: Breaks(NotStranded, "C is queued while a worker sleeps beside it.");
    cancel_under_lock: Breaks(NoStrayInterrupt, "B got an interrupt that was not meant for it.");
}

/// A guard's name, as its files have it.
fn name(module: &str) -> String {
    module.replace('_', "-")
}

#[test]
fn every_patch_applies_and_edits_only_the_pool() {
    for (module, _) in MODULES {
        scratch::Scratch::new().without(&name(module));
        let patch = support::read(format!("tests/mutants/patches/{}.patch", name(module)));
        let mut edited = patch.lines().filter(|line| line.starts_with("+++ "));
        assert!(edited.all(|line| line.starts_with("+++ b/src/pool/")), "{module}");
    }
}

#[test]
fn every_patch_and_scenario_is_tested() {
    for (folder, extension) in [("patches", "patch"), ("scenarios", "pool")] {
        let folder = format!("tests/mutants/{folder}");
        let path = |(module, _): &(&str, _)| format!("{folder}/{}.{extension}", name(module));
        let mut tested: Vec<_> = MODULES.iter().map(path).collect();
        tested.sort();
        assert_eq!(support::files(&folder, extension), tested);
    }
}
