//! The explorer's short cuts, each held against a search that does not take it.

use std::collections::BTreeSet;

use poolbook::sim::Explorer;

use crate::{ending, outcomes, scenario};

const SMALL: &[&str] = &[
    "pool core=0 max=1; race execute A | shutdown",
    "pool core=1 max=1; race execute A | shutdown-now",
    "pool core=1 max=1; race execute A | execute B",
    "pool core=1 max=1; prestart; race execute A | shutdown",
    "pool core=0 max=1 queue=handoff; execute A; finish A; race advance 60s | execute B",
    "pool core=1 max=1; submit A B; race cancel B | finish A",
    "pool core=1 max=1; execute A B; race panic A | shutdown-now",
    "pool core=1 max=1 queue=1; execute A B; race remove B | finish A",
    "pool core=1 max=2; execute A B; race set core=2 | shutdown",
    "pool core=1 max=1 spawn=fail-once; race execute A | execute B",
];

const TWO_WORKERS: &[&str] = &[
    "pool core=2 max=2; prestart all; race execute A | shutdown",
    "pool core=2 max=2; prestart all; race execute A | shutdown-now",
    "pool core=2 max=2; prestart all; race shutdown | shutdown-now",
    "pool core=2 max=2; execute A B C; race finish A B | shutdown",
    "pool core=2 max=2; execute A B C; race panic A B | shutdown",
    "pool core=2 max=2; submit A B C; race cancel A | shutdown-now",
    "pool core=2 max=2; race execute A B | shutdown",
    "pool core=2 max=2 queue=1; race execute A B | execute C D",
    "pool core=2 max=2 core-timeout=on; prestart all; race advance 60s | execute A",
    "pool core=0 max=2 queue=handoff; execute A B; finish A B; race advance 60s | execute C",
    "pool core=1 max=2 queue=1; execute A B C; finish A B; race set max=1 | finish C",
    "pool core=1 max=2 queue=1 policy=discard-oldest; execute A B C; race execute D | finish A",
];

/// On a scheduled pool of one worker.
const TIMERS: &[&str] = &[
    "race schedule A in=1s | shutdown; advance 1s",
    "prestart; race schedule A in=1s | shutdown; advance 1s",
    "prestart; race schedule A in=1s | shutdown-now",
    "prestart; race schedule A in=0s every=1s takes=0s | shutdown",
    "prestart; race schedule A in=1s | advance 1s; advance 500ms",
    "schedule A in=1s every=1s takes=0s; race advance 1s | shutdown",
    "schedule A in=1s gap=1s takes=0s; race advance 1s | cancel A; advance 1s",
    "schedule A in=0s gap=1s; race finish A | advance 1s; advance 500ms",
    "execute A; race panic A | schedule B in=0s",
];

#[test]
fn pausing_at_events_finds_what_pausing_at_every_operation_finds() {
    for race in SMALL {
        let everything = outcomes(race, &Explorer::new().every_operation());
        assert_eq!(outcomes(race, &Explorer::new()), everything, "{race}");
    }
}

#[test]
fn merging_finds_what_running_every_schedule_finds() {
    for race in &SMALL[1..3] {
        let everything = outcomes(race, &Explorer::new().without_merging());
        assert!(everything.len() > 1);
        assert_eq!(outcomes(race, &Explorer::new()), everything, "{race}");
    }
}

#[test]
fn merging_loses_nothing_under_a_bound_on_preemptions() {
    for race in SMALL {
        let bounded = Explorer::new().max_preemptions(1);
        let everything = outcomes(race, &bounded.clone().without_merging());
        assert_eq!(outcomes(race, &bounded), everything, "{race}");
    }
}

/// Here a search of every operation must be bounded, so random schedules stand beside it.
#[test]
#[ignore = "about a minute"]
fn on_two_workers_no_finer_search_finds_another_outcome() {
    for race in TWO_WORKERS {
        let found = outcomes(race, &Explorer::new());
        let mut finer = outcomes(race, &Explorer::new().every_operation().max_preemptions(2));
        let scenario = scenario(race);
        let random = (0..3000).map(|seed| ending(&scenario.play_random(seed).unwrap()));
        finer.extend(random.collect::<BTreeSet<_>>());
        assert!(finer.is_subset(&found), "{race}: {finer:#?} against {found:#?}");
    }
}

#[test]
#[ignore = "about ten seconds"]
fn on_a_scheduled_pool_no_finer_search_finds_another_outcome() {
    for race in TIMERS.iter().map(|race| format!("pool preset=scheduled size=1; {race}")) {
        let finer = outcomes(&race, &Explorer::new().every_operation().max_preemptions(3));
        assert_eq!(outcomes(&race, &Explorer::new()), finer, "{race}");
    }
}

#[test]
fn each_outcomes_schedule_replays_it() {
    for race in SMALL.iter().chain(&TWO_WORKERS[1..]) {
        let scenario = scenario(race);
        for outcome in scenario.explore(&Explorer::new()).unwrap().outcomes {
            let played = scenario.replay(&outcome.schedule).unwrap();
            assert_eq!(ending(&played), outcome.value.to_string(), "{race}: {}", outcome.schedule);
        }
    }
}

/// After a shutdown, step 1 and step 3 of `execute` report the same events, but go on differently.
#[test]
fn submitters_that_a_shutdown_stops_at_different_steps_are_told_apart() {
    for pool in ["pool core=1 max=1", "pool core=1 max=2 queue=1"] {
        let race = format!("{pool}; race execute A | execute B | execute C | shutdown");
        let scenario = scenario(&race);
        let random = (0..500).map(|seed| ending(&scenario.play_random(seed).unwrap()));
        let random: BTreeSet<_> = random.collect();
        let found = outcomes(&race, &Explorer::new().max_preemptions(2));
        assert!(random.len() > 8 && random.is_subset(&found), "{random:#?} against {found:#?}");
    }
}

#[test]
fn two_races_in_a_row_multiply() {
    let twice = "pool core=1 max=1; race execute A | execute B; race execute C | shutdown";
    assert_eq!(outcomes(twice, &Explorer::new()).len(), 4);
}
