//! The traces behind the claims about pools in practice. The figures in a chapter's plot and the
//! claims about them come from running the chapter's own example.

#![allow(dead_code, reason = "each example brings its `main`")]

#[path = "practice/plot.rs"]
mod plot;
#[path = "../../book/examples/presets.rs"]
mod presets;
#[path = "../../book/examples/sizing.rs"]
mod sizing;
#[path = "../../book/examples/starvation.rs"]
mod starvation;
#[path = "../../book/examples/unreached-max.rs"]
mod unreached_max;

use std::time::Duration;

use poolbook::scenario::Playback;
use poolbook::trace::Trace;
use poolbook::{Queue, Stats, TaskError, ThreadPool, sim};

use crate::support::{play, snapshot};
use plot::{Axis, Line, Plot};

fn last_stats(played: &Playback) -> Stats {
    played.steps.last().unwrap().stats
}

/// The second at which the one record that matches was made.
#[track_caller]
fn second_of(trace: &Trace, pattern: &str) -> u64 {
    let [record] = trace.matching(pattern)[..] else { panic!("expected one `{pattern}`") };
    record.time().as_secs()
}

#[test]
fn fixed_pool_queues_without_limit() {
    let played = play("fixed-pool-queues-without-limit");
    assert_eq!((last_stats(&played).workers, last_stats(&played).queued), (2, 4));
    snapshot("fixed-pool-queues-without-limit", played.trace.only(&["starts", "queues"]));
}

#[test]
fn cached_pool_grows_without_limit() {
    let played = play("cached-pool-grows-without-limit");
    assert_eq!((last_stats(&played).workers, last_stats(&played).queued), (6, 0));
    snapshot("cached-pool-grows-without-limit", played.trace.only(&["starts", "queues"]));
}

#[test]
fn hand_off_lets_spare_workers_retire() {
    let played = play("hand-off-lets-spare-workers-retire");
    let trace = &played.trace;
    assert!(trace.in_order(&["w3 runs D", "w3 runs E", "w3 runs F", "w3 runs G"]));
    assert_eq!([second_of(trace, "w1 retires"), second_of(trace, "w2 retires")], [61, 61]);
    assert_eq!(last_stats(&played).workers, 1);
    snapshot("hand-off-lets-spare-workers-retire", trace.only(&["runs", "retires"]));
}

#[test]
fn a_stall_grows_the_fixed_pools_queue_and_the_cached_pools_threads() {
    let [fixed, cached, bounded] =
        [presets::fixed, presets::cached, presets::bounded].map(presets::serve);
    for second in 12..30 {
        assert_eq!(fixed.queued[second + 1] - fixed.queued[second], 10);
        assert_eq!(cached.threads[second + 1] - cached.threads[second], 10);
    }
    assert!(fixed.queued[49] > 0 && fixed.queued[50] == 0);
    assert!(cached.threads[90] > 200 && cached.threads[91] <= 3);
    assert_eq!((fixed.rejected, cached.rejected), (0, 0));
    assert!(bounded.rejected > 0 && bounded.queued[32] == 0);
    assert!(bounded.queued.iter().all(|&queued| queued <= 20));

    let stall = (presets::STALL_BEGINS.as_secs() as usize, presets::STALL_ENDS.as_secs() as usize);
    let plot = |title, description| Plot {
        description,
        x: Axis { title: "seconds", end: presets::SECONDS as usize, step: 10 },
        y: Axis { title, end: 250, step: 50 },
        band: ("database stalled", stall.0, stall.1),
    };
    let line = |label, class, values: &[usize], label_at| Line {
        label,
        class,
        points: values.iter().copied().enumerate().collect(),
        label_at,
    };
    let queues = plot(
        "tasks queued",
        "During the stall the fixed pool's queue climbs to about 200 tasks, and takes 20 seconds \
         to drain. The bounded pool's stops at 20, and the cached pool has none.",
    );
    let lines = [
        line("fixed", "bad", &fixed.queued, (40, 120)),
        line("bounded", "good dashed", &bounded.queued, (19, 28)),
    ];
    snapshot("figures/presets-queue-growth", queues.draw(&lines));
    let threads = plot(
        "threads",
        "During the stall the cached pool climbs to about 200 threads, and keeps them for a \
         minute. The other two pools stay at 4.",
    );
    assert_eq!(fixed.threads, bounded.threads);
    let lines = [
        line("cached", "bad", &cached.threads, (55, 210)),
        line("fixed and bounded", "good dashed", &fixed.threads, (50, 14)),
    ];
    snapshot("figures/presets-thread-growth", threads.draw(&lines));
}

#[test]
fn unbounded_queue_never_reaches_max() {
    let played = play("unbounded-queue-never-reaches-max");
    assert_eq!(last_stats(&played).largest, 2);
    assert_eq!(second_of(&played.trace, "* finishes F"), 3);
    snapshot("unbounded-queue-never-reaches-max", played.trace.only(&["queues", "runs"]));
}

#[test]
fn growth_lets_late_tasks_overtake() {
    let trace = play("growth-lets-late-tasks-overtake").trace;
    assert!(trace.in_order(&["w3 runs E", "w4 runs F", "* runs C", "* runs D"]));
    snapshot("growth-lets-late-tasks-overtake", trace.only(&["queues", "finds-no-room", "runs"]));
}

#[test]
fn core_timeout_grows_first_and_shrinks() {
    let played = play("core-timeout-grows-first-and-shrinks");
    assert!(played.trace.in_order(&["main starts w4", "main queues E"]));
    assert_eq!((last_stats(&played).largest, last_stats(&played).workers), (4, 0));
    let trace = played.trace.only(&["starts", "queues", "retires"]);
    snapshot("core-timeout-grows-first-and-shrinks", trace);
}

#[test]
fn only_a_full_queue_or_a_large_core_reaches_max() {
    let bursts = unreached_max::pools().map(|(_, builder)| unreached_max::burst(builder));
    assert_eq!(bursts.each_ref().map(|burst| burst.most_workers), [2, 2, 1, 8, 8]);
    assert_eq!(bursts.each_ref().map(|burst| burst.rejected), [0, 0, 0, 28, 0]);
    assert_eq!((bursts[4].seconds, bursts[4].workers_later), (5, 0));
}

#[test]
fn subtasks_starve_their_own_pool() {
    let (done, stats, trace) = sim::run(|| {
        let pool = ThreadPool::fixed(2).unwrap();
        (starvation::done_in_an_hour(2, &pool, &pool), pool.stats(), sim::trace())
    });
    assert_eq!((done, stats.active, stats.queued, stats.completed), (0, 2, 2, 0));
    assert!(trace.in_order(&["w1 queues price1", "w2 queues price2"]));
    snapshot("subtasks-starve-their-own-pool", trace.only(&["runs", "queues", "finishes"]));
}

#[test]
fn starvation_needs_as_many_waiting_tasks_as_workers() {
    let done = |count| starvation::DESIGNS.map(|(_, design)| starvation::try_out(design, count));
    assert_eq!(done(1), [1; 5]);
    assert_eq!(done(7), [0, 7, 0, 7, 7]);
    assert_eq!(done(8), [0, 0, 0, 8, 8]);
}

#[test]
fn a_starved_pool_is_not_saved_by_its_maximum_but_is_by_its_core_size() {
    sim::run(|| {
        let pool = ThreadPool::builder().core_size(2).max_size(100).queue(Queue::bounded(100));
        let pool = pool.build().unwrap();
        assert_eq!(starvation::done_in_an_hour(2, &pool, &pool), 0);
        pool.set_core_size(3).unwrap();
        sim::settle();
        assert_eq!(pool.stats().completed, 4);
    });
}

#[test]
fn a_starved_pool_outlasts_shutdown_but_not_shutdown_now() {
    sim::run(|| {
        let pool = ThreadPool::single();
        let helpers = pool.clone();
        let order = pool.submit(move || starvation::order(1, &helpers)).unwrap();
        sim::advance(Duration::from_secs(1));
        pool.shutdown();
        sim::advance(Duration::from_secs(3600));
        assert!(!pool.is_terminated());

        let never_ran = pool.shutdown_now();
        sim::settle();
        assert_eq!(order.get(), Ok(Err(TaskError::Interrupted)));
        assert!(pool.is_terminated() && never_ran.len() == 1);
    });
}

#[test]
fn workers_past_the_knee_add_only_waiting() {
    let results = sizing::WORKER_COUNTS.map(|workers| (workers, sizing::with_workers(workers)));
    for (workers, (rate, millis)) in results {
        assert_eq!(rate, workers.min(20) * 20);
        assert_eq!(rate * millis, workers * 1000, "Little's law");
    }
    let plot = Plot {
        description: "Tasks a second rise in step with the workers up to 20 workers, and then \
                      stay at 400. The time that each task takes stays at 50 ms up to 20 workers, \
                      and then rises.",
        x: Axis { title: "workers", end: 60, step: 10 },
        y: Axis { title: "", end: 500, step: 100 },
        band: ("every core is busy", 20, 60),
    };
    let rates = results.map(|(workers, (rate, _))| (workers, rate)).into();
    let times = results.map(|(workers, (_, millis))| (workers, millis)).into();
    let lines = [
        Line { label: "tasks a second", class: "accent", points: rates, label_at: (34, 355) },
        Line { label: "ms each takes", class: "bad dashed", points: times, label_at: (34, 135) },
    ];
    snapshot("figures/sizing-knee", plot.draw(&lines));
}

#[test]
fn a_longer_queue_absorbs_a_burst_but_only_delays_an_overload() {
    assert!(sizing::with_queue(10, 2).0 > 0);
    assert_eq!(sizing::with_queue(20, 2).0, 0);
    assert_eq!(sizing::with_queue(20, 2), sizing::with_queue(1000, 2));
    // Each further place saves one task, once, and makes the wait 25 ms longer.
    let ((rejected, wait), longer) = (sizing::with_queue(20, 20), sizing::with_queue(80, 20));
    assert_eq!(longer, (rejected - 60, wait + 60 * 25));
}
