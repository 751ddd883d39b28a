//! The traces behind the claims about the scheduled pool.

use std::fmt::Write;
use std::time::Duration;

use poolbook::trace::Trace;
use poolbook::{Cancel, FutureState, ScheduledPool, interrupt, sim};

use crate::support::snapshot;

fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

#[test]
fn a_worker_sleeps_until_a_task_is_due() {
    let trace = sim::run(|| {
        // ANCHOR: sleeps
        let pool = ScheduledPool::new(1);
        pool.named("A").schedule(secs(60), || ()).unwrap();
        sim::advance(secs(10));
        pool.named("B").schedule(secs(5), || ()).unwrap();
        sim::advance(secs(50));
        // ANCHOR_END: sleeps
        sim::trace()
    });
    let started = |task| trace.matching(&format!("w1 runs {task}"))[0].time();
    assert_eq!((started("B"), started("A"), trace.count("w1 waits")), (secs(15), secs(60), 4));
    let events = ["schedules", "starts", "waits", "runs"];
    snapshot("a-worker-sleeps-until-a-task-is-due", trace.only(&events));
}

#[test]
fn a_scheduled_pool_stays_at_core() {
    let trace = sim::run(|| {
        // ANCHOR: stays_at_core
        let pool = ScheduledPool::new(2);
        assert_eq!(pool.max_size(), (1 << 29) - 1);
        for name in ["A", "B", "C", "D", "E"] {
            pool.named(name).schedule(secs(1), || interrupt::sleep(secs(10))).unwrap();
        }
        pool.close().unwrap();
        // ANCHOR_END: stays_at_core
        assert_eq!(pool.stats().largest, 2);
        sim::trace()
    });
    assert_eq!(trace.matching("* runs E")[0].time(), secs(21));
    snapshot("a-scheduled-pool-stays-at-core", trace.only(&["starts", "runs"]));
}

#[test]
fn shutdown_sweeps_the_delay_queue() {
    let trace = sim::run(|| {
        // ANCHOR: sweeps
        let pool = ScheduledPool::new(1);
        pool.named("A").schedule(secs(10), || ()).unwrap();
        let b = pool.named("B").schedule(secs(3600), || ()).unwrap();
        let c = pool.named("C").schedule(secs(7200), || ()).unwrap();
        let p = pool.named("P").schedule_at_fixed_rate(secs(5), secs(5), || ()).unwrap();
        b.cancel(Cancel::LetRun);
        pool.shutdown();
        sim::advance(secs(20));
        c.cancel(Cancel::LetRun);
        pool.join().unwrap();
        // ANCHOR_END: sweeps
        assert_eq!((p.state(), sim::elapsed()), (FutureState::Cancelled, secs(20)));
        sim::trace()
    });
    let order = ["main purges P", "main purges B", "w1 runs A", "main removes C", "* terminates"];
    assert!(trace.in_order(&order));
    let events = ["cancels", "shuts-down", "purges", "runs", "waits", "removes", "terminates"];
    snapshot("shutdown-sweeps-the-delay-queue", trace.only(&events));
}

#[test]
fn a_periodic_task_looks_again_after_queuing_itself() {
    let race = || {
        let pool = ScheduledPool::new(1);
        pool.named("P").schedule_at_fixed_rate(secs(0), secs(60), || ()).unwrap();
        let closer = pool.clone();
        sim::spawn("t1", move || closer.shutdown());
        pool.join().unwrap();
        assert_eq!(sim::elapsed(), secs(0));
        sim::trace()
    };
    let trace = sim::replay("w1:schedules t1 w1", race).unwrap();
    let order = ["w1 runs P", "t1 shuts-down", "w1 queues P", "w1 cancels P", "w1 removes P"];
    assert!(trace.in_order(&order));
    assert_eq!((trace.count("* purges"), trace.count("* runs")), (0, 1));
    let events = ["queues", "runs", "schedules", "shuts-down", "removes", "terminates"];
    snapshot("figures/a-periodic-task-looks-again", trace.only(&events).svg());
}

/// A minute of a task whose period is 10 s. Its second run takes 25 s, and the others 2 s.
fn a_minute_of(fixed_rate: bool) -> Trace {
    sim::run(move || {
        let (pool, mut runs) = (ScheduledPool::new(2), 0);
        let body = move || {
            runs += 1;
            interrupt::sleep(secs(if runs == 2 { 25 } else { 2 })).unwrap();
        };
        match fixed_rate {
            true => pool.schedule_at_fixed_rate(secs(0), secs(10), body).unwrap(),
            false => pool.schedule_with_fixed_delay(secs(0), secs(10), body).unwrap(),
        };
        sim::advance(secs(63));
        sim::trace()
    })
}

fn seconds(trace: &Trace, pattern: &str) -> Vec<u64> {
    trace.matching(pattern).iter().map(|record| record.time().as_secs()).collect()
}

#[test]
fn fixed_rate_catches_up_and_fixed_delay_drifts() {
    let (rate, delay) = (a_minute_of(true), a_minute_of(false));
    assert_eq!(seconds(&rate, "* runs"), [0, 10, 35, 37, 40, 50, 60]);
    assert_eq!(seconds(&delay, "* runs"), [0, 12, 47, 59]);
    snapshot("figures/fixed-rate-catches-up", runs_on_a_time_axis(&rate, &delay));
}

fn runs_on_a_time_axis(rate: &Trace, delay: &Trace) -> String {
    let x = |second: u64| 100 + 9 * second;
    let mut svg = String::from(concat!(
        r#"<svg class="drawing" xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 160" "#,
        r#"width="680" role="img" aria-label="After a long run, a task at a fixed rate makes up "#,
        r#"the runs that it missed. One with a fixed delay does not.">"#,
    ));
    for second in (0..=60).step_by(10) {
        let x = x(second);
        let tick = format!("M{x} 5V15M{x} 50V75M{x} 110V132");
        write!(svg, "\n<path class=\"line dashed muted\" d=\"{tick}\"/>").unwrap();
        write!(svg, "<text x=\"{x}\" y=\"150\" text-anchor=\"middle\">{second}s</text>").unwrap();
    }
    for (label, trace, y) in [("fixed rate", rate, 15), ("fixed delay", delay, 75)] {
        write!(svg, "\n<text x=\"0\" y=\"{}\">{label}</text>", y + 22).unwrap();
        let runs = seconds(trace, "* runs").into_iter().zip(seconds(trace, "* finishes"));
        for (number, (start, end)) in (1..).zip(runs) {
            let (left, width, base) = (x(start), x(end) - x(start), y + 22);
            let (size, middle) = (format!("width=\"{width}\" height=\"35\""), left + width / 2);
            write!(svg, "\n<rect class=\"box accent\" x=\"{left}\" y=\"{y}\" {size}/>").unwrap();
            write!(svg, "<text x=\"{middle}\" y=\"{base}\" text-anchor=\"middle\">{number}</text>")
                .unwrap();
        }
    }
    svg + "\n</svg>"
}
