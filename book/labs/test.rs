//! `cargo test` runs every check, and `cargo test NAME` those with NAME in their name.
//! The grader has its own copy of all this. Tests of your own go in another file in `tests/`.

mod marks;
mod rubric;
mod rules;
mod supervise;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use marks::Mark;
use rubric::{CHECKS, FILE};

fn main() -> ExitCode {
    let source = fs::read_to_string(FILE).expect("it has just been compiled");
    if let Err(refusal) = rules::check(FILE, &source) {
        println!("{refusal}");
        return ExitCode::FAILURE;
    }
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let checks = CHECKS.iter().filter(|check| check.name.contains(&wanted.to_lowercase()));
    let run = |name| supervise::check(Path::new(env!("CARGO_BIN_EXE_lab")), Path::new("."), name);
    let marks: Vec<_> = checks
        .map(|&check| Mark { check, failure: run(check.name).expect("the checker starts") })
        .collect();
    println!("{}", marks::describe(&marks, 1));
    let (score, out_of) = marks::total(&marks);
    if score == out_of { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
