//! The traces behind the claims about the common misconceptions.
//! Most of them are settled by a chapter's trace. These are the rest.

use poolbook::scenario::Status;

use crate::support::{play, snapshot};

#[test]
fn the_count_falls_before_the_exit() {
    let trace = play("the-count-falls-before-the-exit").trace;
    let count_at = |pattern| trace.matching(pattern)[0].workers();
    assert!(trace.in_order(&["w1 retires", "w1 exits"]));
    assert_eq!(["w1 times-out", "w1 retires", "w1 exits"].map(count_at), [1, 0, 0]);
    let shown = trace.only(&["waits", "times-out", "retires", "exits"]);
    snapshot("the-count-falls-before-the-exit", shown);
}

#[test]
fn a_task_that_is_gone_may_have_been_drained() {
    let played = play("a-task-that-is-gone-may-have-been-drained");
    let trace = &played.trace;
    assert!(trace.in_order(&["t2 returns A", "t1 finds-gone A", "t1 accepted A"]));
    assert_eq!((played.status("A"), trace.count("* starts")), (Some(Status::Returned), 0));
    let shown = trace.only(&["queues", "stops", "returns", "terminates", "finds-gone", "accepted"]);
    snapshot("a-task-that-is-gone-may-have-been-drained", shown.timeline());
}
