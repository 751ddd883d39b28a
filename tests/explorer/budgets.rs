//! A search that stops early says so.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use poolbook::sim::Explorer;

use crate::scenario;

const LARGE: &str = "pool core=2 max=3; prestart all; race execute A | execute B | shutdown";

#[test]
fn a_search_out_of_states_is_incomplete_but_has_tried_the_simple_schedules() {
    let found = scenario(LARGE).explore(&Explorer::new().max_states(3000)).unwrap();
    assert_eq!((found.complete, found.states), (false, 3000));
    assert!(!found.outcomes.is_empty());
}

#[test]
fn a_search_out_of_time_is_incomplete() {
    let found = scenario(LARGE).explore(&Explorer::new().time_limit(Duration::ZERO)).unwrap();
    assert!(!found.complete);
}

#[test]
fn progress_is_reported() {
    let last = Rc::new(Cell::new(0));
    let seen = last.clone();
    let explorer = Explorer::new().max_states(500).on_progress(move |states| seen.set(states));
    scenario(LARGE).explore(&explorer).unwrap();
    assert!((400..500).contains(&last.get()), "{}", last.get());
}
