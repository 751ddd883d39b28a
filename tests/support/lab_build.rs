//! The one folder in which every test, of whichever crate, builds labs.

#![allow(dead_code, reason = "each test crate uses its own part of this")]

use std::fs::{self, File};
use std::path::PathBuf;

/// For `POOLBOOK_CACHE`.
pub const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/labs");

/// For the environment of a build that runs too little to be worth optimising. Cargo keeps such a
/// build beside the grader's, so neither undoes the other.
pub const UNOPTIMISED: [(&str, &str); 1] = [("CARGO_PROFILE_DEV_OPT_LEVEL", "0")];

/// Where the grader has its `copy` of a lab, or that copy's `target`.
pub fn workshop(part: &str) -> PathBuf {
    format!("{CACHE}/labs-{}/{part}", env!("CARGO_PKG_VERSION")).into()
}

/// The folder is ours until this is dropped. If two tests took turns, each would undo the other's
/// build.
pub fn wait_for_turn() -> File {
    fs::create_dir_all(CACHE).unwrap();
    let lock = File::create(format!("{CACHE}/turn")).unwrap();
    lock.lock().unwrap();
    lock
}
