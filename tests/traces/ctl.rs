//! The traces behind the claims about ctl.

use poolbook::RunState::{Running, Shutdown, Stop, Terminated, Tidying};
use poolbook::scenario::{Scenario, Status};
use poolbook::trace::Record;
use poolbook::{Queue, ThreadPool};

use crate::support::{play, snapshot};

#[test]
fn states_only_move_forward() {
    let trace = play("states-only-move-forward").trace;
    let mut states: Vec<_> = trace.records().iter().map(Record::state).collect();
    states.dedup();
    assert_eq!(states, [Running, Shutdown, Stop, Tidying, Terminated]);
    assert!(trace.in_order(&["main stops", "main shuts-down", "w1 finishes A"]));
    let events = ["reserves", "shuts-down", "stops", "finishes", "leaves", "tidies", "terminates"];
    snapshot("states-only-move-forward", trace.only(&events));
}

#[test]
fn the_state_has_the_top_three_bits_and_the_count_the_rest() {
    let trace = play("states-only-move-forward").trace;
    let mut words: Vec<_> = trace.records().iter().map(Record::ctl).collect();
    words.dedup();
    let expected =
        [0xE000_0000, 0xE000_0001, 0x0000_0001, 0x2000_0001, 0x2000_0000, 0x4000_0000, 0x6000_0000];
    assert_eq!(words, expected);
}

#[test]
fn shutdown_defeats_a_stale_cas() {
    let played = play("shutdown-defeats-a-stale-cas");
    let trace = &played.trace;
    assert!(trace.in_order(&["t2 terminates", "t1 loses-cas", "t1 rejected A"]));
    assert!(trace.records().iter().all(|record| record.workers() == 0));
    assert_eq!(played.status("A"), Some(Status::Rejected));
    snapshot("shutdown-defeats-a-stale-cas", trace);
}

#[test]
fn a_cas_succeeds_if_the_word_has_changed_and_changed_back() {
    let scenario: Scenario =
        "pool core=1 max=1 spawn=fail-once \n race execute A | prestart".parse().unwrap();
    let played = scenario.replay("t1:reads-ctl t1:reads-ctl t2 t1").unwrap();
    let order = ["t1 reads-ctl", "t1 reads-ctl", "t2 reserves", "t2 spawn-fails", "t1 reserves"];
    assert!(played.trace.in_order(&order));
    assert_eq!(played.trace.count("t1 loses-cas"), 0);
    assert_eq!(played.steps.last().unwrap().stats.workers, 1);
}

#[test]
fn a_size_beyond_the_count_bits_means_the_most_that_they_hold() {
    for asked in [1 << 29, usize::MAX] {
        let pool = ThreadPool::builder().max_size(asked).queue(Queue::hand_off()).build().unwrap();
        assert_eq!(pool.max_size(), 536_870_911);
    }
}
