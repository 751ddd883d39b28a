//! The bug hunt's faults. Each is a slip of a line or two, and none is one of the book's own
//! patches, which a reader would know by sight.
//!
//! Chapter: book/src/instructors.md

use super::support::replace_once;

pub struct Fault {
    /// Each text to find in the pool, once its comments are gone, and what takes its place.
    edits: &'static [(&'static str, &'static str)],
}

/// Folders are graded by their seed, so this list can never be reordered, or grow, in format 1.
const FAULTS: [Fault; 6] = [
    // The second look uses the first look's ctl.
    Fault {
        edits: &[
            ("self.recheck(id)", "self.recheck(ctl, id)"),
            (
                "fn recheck(&self, id: TaskId) -> Result<(), Rejected> {\n        let ctl = self.read_ctl();\n",
                "fn recheck(&self, ctl: Ctl, id: TaskId) -> Result<(), Rejected> {\n",
            ),
        ],
    },
    // Taking a task back may empty the queue, and nobody tries to terminate.
    Fault { edits: &[("        self.try_terminate();\n        task\n", "        task\n")] },
    // A lost CAS tries again in any state but STOP.
    Fault {
        edits: &[(
            "if ctl.is_running() {\n                    continue 'count;",
            "if ctl.state() != RunState::Stop {\n                    continue 'count;",
        )],
    },
    // A slot given back may have been all that kept the pool from terminating.
    Fault {
        edits: &[(
            "self.report_failed_start(),\n        }\n        self.try_terminate();\n",
            "self.report_failed_start(),\n        }\n",
        )],
    },
    // A worker decides to retire on one count, and takes itself off another.
    Fault { edits: &[("try_remove_worker(ctl)", "try_remove_worker(self.ctl.load())")] },
    // The way to TIDYING is open to more than one thread.
    Fault {
        edits: &[(
            "self.ctl.try_start_tidying(ctl)",
            "self.ctl.try_start_tidying(self.ctl.load())",
        )],
    },
];

impl Fault {
    pub fn chosen_by(seed: u64) -> &'static Self {
        &FAULTS[(seed % FAULTS.len() as u64) as usize]
    }

    /// The comments go, since one of them would describe the line that is missing.
    pub fn plant(&self, correct: &str) -> String {
        let code = correct.lines().filter(|line| !line.trim_start().starts_with("//"));
        let mut code: String = code.map(|line| format!("{line}\n")).collect();
        self.edits.iter().for_each(|(old, new)| replace_once(&mut code, old, new));
        code
    }
}
