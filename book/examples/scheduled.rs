//! A heartbeat shares a scheduled pool with a slow backup. In virtual time.

use std::time::Duration;

use poolbook::{ScheduledPool, interrupt, sim};

const MINUTE: Duration = Duration::from_secs(60);

fn say(words: &str) {
    println!("{:>2} min  {words}", sim::elapsed().as_secs() / 60);
}

// ANCHOR: main
fn main() {
    sim::run(|| {
        let pool = ScheduledPool::new(1);
        let heartbeat = pool.schedule_at_fixed_rate(MINUTE, MINUTE, || say("beat")).unwrap();
        let backup = || {
            say("the backup starts");
            interrupt::sleep(3 * MINUTE).unwrap();
            say("the backup ends");
        };
        pool.schedule(2 * MINUTE, backup).unwrap();

        sim::advance(6 * MINUTE);
        pool.close().unwrap();
        say(&format!("the heartbeat's future: {:?}", heartbeat.state()));
    });
}
// ANCHOR_END: main
