//! Scenarios drawn from a seed. They are small, so that their few threads keep meeting.

use fastrand::Rng;
use poolbook::scenario::{Scenario, Status};

const POLICIES: &[&str] = &["abort", "abort", "caller-runs", "discard", "discard-oldest"];
/// Multiples of one another, so that things fall due together.
const TIMES: &[&str] = &["5s", "5s", "10s", "10s", "20s"];

struct Generator {
    rng: Rng,
    /// The lines so far.
    text: String,
    tasks: Vec<String>,
    futures: Vec<String>,
    /// Most tasks are brief, so that workers go idle and time out. Otherwise the pool fills up.
    is_calm: bool,
    spawns_may_fail: bool,
}

/// `lines` commands, and a `pool` line. About `races` in ten of them are races.
pub fn scenario(seed: u64, lines: usize, races: u8) -> String {
    let mut rng = Rng::with_seed(seed);
    let (is_calm, spawns_may_fail) = (rng.bool(), rng.u8(..3) == 0);
    let (text, tasks, futures) = Default::default();
    let mut it = Generator { rng, text, tasks, futures, is_calm, spawns_may_fail };
    it.text = it.pool() + "\n";
    for number in 1..=lines {
        // After a shutdown little can happen, so it waits for the last few lines.
        let is_late = number + 1 + lines / 5 > lines;
        let line = if it.rng.u8(..10) < races {
            let parts: Vec<_> = (0..it.rng.u8(2..=3)).map(|_| it.command(is_late)).collect();
            format!("race {}", parts.join(" | "))
        } else {
            it.command(is_late)
        };
        it.text += &(line + "\n");
    }
    it.text
}

impl Generator {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.rng.usize(..words.len())]
    }

    fn pool(&mut self) -> String {
        let shape = if self.rng.u8(..10) == 0 {
            format!("preset={}", self.pick(&["single", "cached", "fixed size=2"]))
        } else {
            let max = self.rng.u8(1..=3);
            let core = self.rng.u8(0..=max);
            let queue = self.pick(&["unbounded", "unbounded", "handoff", "1", "2"]);
            let timing =
                self.pick(&["0s", "10s", "10s", "10s core-timeout=on", "10s core-timeout=on"]);
            format!("core={core} max={max} queue={queue} keep-alive={timing}")
        };
        format!("pool {shape} policy={}", self.pick(POLICIES))
    }

    fn command(&mut self, is_late: bool) -> String {
        if is_late && self.rng.u8(..4) == 0 {
            return self.pick(&["shutdown", "shutdown", "shutdown-now"]).into();
        }
        let command = match self.rng.u8(..24) {
            0..7 => None,
            7..12 => Some(format!("advance {}", self.pick(TIMES))),
            12..15 => {
                let (verb, running) = (self.pick(&["finish", "panic"]), self.running());
                self.rng.choice(running).map(|task| format!("{verb} {task}"))
            }
            15..17 => self.rng.choice(&self.futures).map(|task| format!("cancel {task}")),
            17 => self.rng.choice(&self.tasks).map(|task| format!("remove {task}")),
            18..20 => Some(self.pick(&["prestart", "prestart", "prestart all", "purge"]).into()),
            _ => Some(format!("set {}", self.setting())),
        };
        command.unwrap_or_else(|| self.new_tasks(is_late))
    }

    fn new_tasks(&mut self, is_late: bool) -> String {
        let verb = self.pick(&["execute", "execute", "submit"]);
        let mut line = verb.to_owned();
        for _ in 0..[1, 1, 2, 3][self.rng.usize(..4)] {
            let name = format!("T{}", self.tasks.len() + 1);
            line += &format!(" {name}");
            self.futures.extend((verb == "submit").then(|| name.clone()));
            self.tasks.push(name);
        }
        line += match self.is_calm {
            true => self.pick(&[" takes=0s", " takes=0s", " takes=0s", " takes=5s"]),
            false => self.pick(&["", "", "", " takes=0s", " takes=5s", " takes=10s"]),
        };
        line += self.pick(&["", "", "", " on-interrupt=ignore"]);
        line + if is_late && self.rng.u8(..8) == 0 { " calls=shutdown" } else { "" }
    }

    fn setting(&mut self) -> String {
        match self.rng.u8(..if self.spawns_may_fail { 14 } else { 7 }) {
            0..2 => format!("core={}", self.rng.u8(0..=3)),
            2..4 => format!("max={}", self.rng.u8(0..=4)),
            4 => format!("keep-alive={}", self.pick(&["0s", "5s", "20s"])),
            5 => format!("core-timeout={}", self.pick(&["on", "off"])),
            6 => format!("policy={}", self.pick(POLICIES)),
            _ => format!("spawn={}", self.pick(&["ok", "fail", "fail-once", "fail-once"])),
        }
    }

    /// The tasks that are running by now, under the plainest schedule.
    fn running(&self) -> Vec<String> {
        let scenario: Scenario = self.text.parse().expect("the generator writes sense");
        // A broken invariant is for whoever plays the whole scenario to report.
        let played = scenario.play().unwrap_or_else(|stopped| stopped.so_far);
        let is_running = |task: &&String| played.status(task) == Some(Status::Running);
        self.tasks.iter().filter(is_running).cloned().collect()
    }
}
