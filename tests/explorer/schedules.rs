//! Schedules as text: those that users have saved, and those that do not fit.

use poolbook::scenario::Error;

use crate::{ending, scenario};

const RACE: &str = "pool core=1 max=1; prestart; race execute A | shutdown";

/// Users keep schedules. Add to this list, and never change it.
#[test]
fn saved_schedules_keep_their_meaning() {
    let saved = [
        ("t1 w1 t2", "SHUTDOWN, 1 worker, A running"),
        ("t1:reads-ctl t2 w1 t1:queues t1:takes-back", "TERMINATED, 0 workers, A rejected"),
        ("T1:QUEUES, t2:shuts-down,\tw1:takes t1:finds-gone", "SHUTDOWN, 1 worker, A running"),
    ];
    for (schedule, outcome) in saved {
        assert_eq!(ending(&scenario(RACE).replay(schedule).unwrap()), outcome, "{schedule}");
    }
}

#[test]
fn a_schedule_that_does_not_fit_names_the_turn_and_the_cause() {
    let misfits = [
        (RACE, "t9", "turn 1, `t9`: that thread cannot move here; these can: t1, t2"),
        (RACE, "t1 t2:queues", "turn 2, `t2:queues`: t2 blocks or ends without such an event"),
        (RACE, "t1:dances", "turn 1, `t1:dances`: expected THREAD, THREAD:EVENT"),
        (RACE, "t1:+0", "expected THREAD, THREAD:EVENT"),
        ("pool core=1 max=1; execute A", "t1", "turn 1, `t1`: no race is left to run"),
    ];
    for (text, schedule, expected) in misfits {
        let Error::Schedule(problem) = scenario(text).replay(schedule).unwrap_err().error else {
            panic!("{schedule} failed in another way");
        };
        assert!(problem.contains(expected), "{problem}");
    }
}
