//! Readers are invited to edit the pool, and the labs must not mind.

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::answers::solution;
use crate::desk::{printed, take_the_build};
use crate::lab::catalogue;
use crate::lab::outline::{Outline, splice};
use crate::lab_build::{CACHE, UNOPTIMISED};
use crate::scratch::Scratch;
use crate::support;

fn narrowed(source: &str) -> String {
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args([
        "--edition=2024",
        "--config=max_width=60,use_small_heuristics=Default,hard_tabs=true",
    ]);
    let mut rustfmt = rustfmt.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    rustfmt.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = rustfmt.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn renamed(source: &str, old: &str, new: &str) -> String {
    let words = Outline::of(source).unwrap().words.into_iter().filter(|(word, _)| word == old);
    let edits: Vec<_> = words.map(|(_, at)| (at..at + old.len(), new.to_owned())).collect();
    assert!(!edits.is_empty(), "there is no `{old}` to rename");
    splice(source, edits)
}

#[test]
#[ignore = "builds the command, and every lab"]
fn every_lab_starts_and_grades_after_reformatting_and_renaming() {
    let mut edited = Scratch::new();
    for path in
        [support::files("src", "rs"), support::files("book/labs/bug-hunt/first-format", "rs")]
            .concat()
    {
        let source = support::read(&path);
        let source = match path.as_str() {
            "src/pool/add_worker.rs" => renamed(&source, "first_task", "job"),
            "src/pool/get_task.rs" => renamed(&source, "timed_out", "waited_in_vain"),
            _ => source,
        };
        edited = edited.write(&path, narrowed(&source));
    }
    let poolbook = edited.build("edited-pool");

    take_the_build();
    for lab in catalogue::all().unwrap() {
        let folder = TempDir::new().unwrap();
        let run = |arguments: &[&str]| {
            let mut command = poolbook.command();
            command.arg("lab").args(arguments).current_dir(&folder).env("POOLBOOK_CACHE", CACHE);
            command.envs(UNOPTIMISED);
            printed(command, 0)
        };
        run(&["start", &lab.name, "."]);
        std::fs::write(folder.path().join(lab.file()), solution(&lab.name)).unwrap();
        if lab.is_hunt() {
            std::fs::write(folder.path().join(lab.file()), &lab.material["starter.rs"]).unwrap();
            std::fs::write(folder.path().join("exposes.pool"), crate::hunt::stored_proof(1))
                .unwrap();
        }
        run(&["grade", "--only", lab.rubric()[0].name]);
    }
}
