//! Each stepper in the book shows what its scenario does today.

use poolbook::scenario::film::{self, Frame};
use serde_json::{Value, json};

use crate::recorder::{Table, event, scene};
use crate::{sources, stored, support};

fn record(name: &str) -> Value {
    let (scenario, schedule) = support::scenario(name);
    let frames = film::frames(&scenario, &schedule);

    // The plain trace stands in for the stepper, so the two must tell one story.
    let trace = scenario.replay(&schedule).unwrap_or_else(|stop| stop.so_far).trace;
    let filmed: Vec<_> = frames.iter().map(|frame| frame.record.to_string()).collect();
    assert_eq!(filmed, trace.records().iter().map(ToString::to_string).collect::<Vec<_>>());

    let (mut events, mut scenes) = (Table::default(), Table::default());
    let step = |frame: &Frame| {
        json!([events.place_of(event(frame)), scenes.place_of(scene(frame)), frame.is_shown])
    };
    let steps: Value = frames.iter().map(step).collect();
    let mut recording = json!({ "events": events.rows, "scenes": scenes.rows, "steps": steps });
    sources::quote(&mut recording, |file| support::read(file));
    recording
}

#[test]
fn every_stepper_is_fresh() {
    let names = stored::wanted("data-scenario");
    stored::keep("steppers", names.iter().map(|name| (name.clone(), record(name))));
}

#[test]
fn a_frame_has_each_workers_lock_and_flag_as_they_stood() {
    let scenario = "pool core=2 max=2 \n execute A B \n finish B \n shutdown".parse().unwrap();
    let frames = film::frames(&scenario, "");
    let workers_at = |words: &str| {
        scene(frames.iter().find(|frame| frame.words == words).unwrap())["workers"].clone()
    };
    assert_eq!(workers_at("starts w1 with A"), json!([["w1", "not started", false]]));
    assert_eq!(workers_at("shutdown"), json!([["w1", "held", false], ["w2", "free", false]]));
    assert_eq!(workers_at("interrupts w2"), json!([["w1", "held", false], ["w2", "held", true]]));
}
