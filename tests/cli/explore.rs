//! What `poolbook explore` prints, and `run --schedule` accepts.

use serde_json::json;

use crate::poolbook;

const RACE: &str = "pool core=0 max=1\nrace execute A | shutdown";

#[test]
fn each_outcome_comes_with_a_schedule_that_run_replays() {
    let found = poolbook(&["explore", "-", "--json"], RACE).json().remove(0);
    assert_eq!((&found["complete"], &found["violations"]), (&json!(true), &json!([])));
    let outcomes = found["outcomes"].as_array().unwrap();
    let fates: Vec<_> = outcomes.iter().map(|outcome| &outcome["tasks"]["A"]).collect();
    assert_eq!(fates, ["running", "rejected"]);

    for outcome in outcomes {
        let schedule = outcome["schedule"].as_str().unwrap();
        let last = poolbook(&["run", "-", "--json", "--schedule", schedule], RACE).json().remove(1);
        assert_eq!(last["changed"], outcome["tasks"]);
        assert_eq!((&last["state"], &last["workers"]), (&outcome["state"], &outcome["workers"]));
    }
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let arguments = ["explore", "-", "--max-states", "20", "--json"];
    assert_eq!(poolbook(&arguments, RACE).json()[0]["complete"], false);
    assert!(poolbook(&arguments[..4], RACE).out.contains("cut short"));
    assert!(!poolbook(&arguments[..2], RACE).out.contains("cut short"));
}

#[test]
fn a_scenario_with_no_race_has_one_outcome() {
    let answer = poolbook(&["explore", "-"], "pool core=1 max=1\nexecute A");
    assert!(answer.out.contains("no `race` line") && answer.out.contains("1 outcome and"));
}

#[test]
fn a_schedule_that_does_not_fit_is_a_mistake() {
    poolbook(&["run", "-", "--schedule", "t1 w7"], RACE)
        .assert_mistake("the schedule does not fit: turn 2, `w7`");
}

#[test]
fn a_line_that_only_some_schedules_allow_is_a_mistake_that_names_one() {
    poolbook(&["explore", "-"], format!("{RACE}\nfinish A"))
        .assert_mistake("line 3: expected a running task, but `A` is rejected, after the schedule");
}
