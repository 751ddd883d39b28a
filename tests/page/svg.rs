//! The timeline as a picture.

use std::fs;
use std::process::Command;

use poolbook::scenario::Scenario;
use poolbook::{Task, ThreadPool, sim};

use crate::support;

fn width(svg: &str) -> usize {
    svg.split(" width=\"").nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

#[test]
fn five_lanes_fit_the_books_column_with_no_blank_line() {
    let race = "pool core=1 max=2 \n execute A \n race execute B | shutdown | finish A";
    let trace = race.parse::<Scenario>().unwrap().replay("t1:queues t2 t1").unwrap().trace;
    let svg = trace.svg().to_string();
    assert!(svg.contains("the threads main, w1, t1, t2, t3\""));
    assert!(width(&svg) <= 750);
    // A blank line would end the HTML block that holds the picture in Markdown.
    assert!(svg.lines().all(|line| !line.trim().is_empty()));
}

#[test]
fn the_picture_has_the_events_of_the_traces_view() {
    let trace = support::play("core-threads-are-not-special").trace;
    let has = |svg: String| ["times out", "runs A", "reads ctl"].map(|words| svg.contains(words));
    assert_eq!(has(trace.svg().to_string()), [true, true, false]);
    assert_eq!(has(trace.only(&["times-out"]).svg().to_string()), [true, false, false]);
    assert_eq!(has(trace.everything().svg().to_string()), [true, true, true]);
}

#[test]
fn a_name_stays_text() {
    let trace = sim::run(|| {
        let pool = ThreadPool::single();
        pool.execute(Task::new(|| ()).named("<b>\"R&D\"\n\n\u{0}")).unwrap();
        sim::settle();
        sim::trace()
    });
    let svg = trace.svg().to_string();
    assert!(svg.contains("runs &lt;b&gt;&quot;R&amp;D&quot;\u{fffd}\u{fffd}\u{fffd}</text>"));
    assert!(!svg.contains("<b>"));
}

#[test]
fn the_command_prints_the_picture_and_nothing_else() {
    let name = "core-threads-are-not-special";
    let output = Command::new(env!("CARGO_BIN_EXE_poolbook"))
        .args(["run", "--svg"])
        .arg(support::path(format!("book/scenarios/{name}.pool")))
        .output()
        .unwrap();
    assert!(output.status.success());
    let expected = format!("{}\n", support::play(name).trace.svg());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}

#[test]
fn a_timeline_of_more_than_fifty_threads_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["--svg", "--timeline"] {
        // With `main`, 49 workers are 50 threads.
        let [fits, too_wide] = [49, 50].map(|workers| {
            let file = folder.path().join("wide.pool");
            fs::write(&file, format!("pool core={workers} max={workers}\nprestart all")).unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_poolbook"));
            command.args(["run", format]).arg(file).output().unwrap()
        });
        assert!(fits.status.success());
        assert_eq!((too_wide.status.code(), too_wide.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8(too_wide.stderr).unwrap().contains("this trace has 51"));
    }
}
