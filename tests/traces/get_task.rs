//! The traces behind the claims about get_task.

use crate::support::{play, snapshot};

#[test]
fn core_threads_are_not_special() {
    let played = play("core-threads-are-not-special");
    let trace = &played.trace;
    assert!(trace.in_order(&["main starts w1", "main starts w2", "w1 times-out", "w1 retires"]));
    assert_eq!(trace.count("w2 retires"), 0);
    assert_eq!(played.steps.last().unwrap().stats.workers, 1);
    snapshot("core-threads-are-not-special", trace);
}
