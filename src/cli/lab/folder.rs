//! Everything in a lab folder.
//!
//! Chapter: book/src/instructors.md

use super::catalogue::{EXPOSES, Kind, Lab};
use super::faults::Fault;
use super::handout::Handout;
use super::submission::{Assignment, MARKER};
use super::support::{self, Files, file, required};

/// The checks that a bug hunter's fix must pass. They would give the fault away, so only the
/// grader's copy has them.
const HIDDEN_CHECKS: [&str; 4] = ["execute", "add-worker", "get-task", "try-terminate"];

pub fn for_student(assignment: Assignment) -> Files {
    let Assignment { lab, seed } = assignment;
    let (mut support, taken) = support::copy(lab);
    let mut files = Files::new();
    let starter = match lab.kind {
        Kind::Build => format!("{}\n{}", required("starters/build.rs"), taken.starter),
        Kind::Design => required(&format!("starters/{}.rs", lab.name)),
        Kind::Hunt => {
            let fault = Fault::chosen_by(seed.expect("a hunt has a seed"));
            let faulty =
                format!("{}\n{}", required("starters/bug-hunt.rs"), fault.plant(&taken.answer));
            keep_as_handed_out(&mut support, &faulty);
            files.insert(EXPOSES.into(), required("starters/exposes.pool"));
            faulty
        }
    };
    files.extend(support.into_iter().map(|(path, text)| (format!("support/{path}"), text)));
    let others = [
        (lab.file, starter),
        (MARKER, assignment.marker()),
        ("README.md", Handout::of(lab).for_folder()),
        ("Cargo.toml", required("manifest.toml")),
        ("Cargo.lock", include_str!("../../../Cargo.lock").into()),
        (".gitignore", "target/\n".into()),
        ("support/main.rs", required("main.rs")),
        ("tests/lab/main.rs", required("test.rs")),
        ("tests/lab/rubric.rs", rubric(lab)),
        ("tests/lab/marks.rs", include_str!("marks.rs").into()),
        ("tests/lab/rules.rs", include_str!("rules.rs").into()),
        ("tests/lab/supervise.rs", include_str!("supervise.rs").into()),
    ];
    files.extend(others.map(|(path, text)| (path.into(), text)));
    files
}

pub fn for_grader(assignment: Assignment) -> Files {
    let mut files = for_student(assignment);
    if assignment.lab.kind == Kind::Hunt {
        let checks = HIDDEN_CHECKS.map(|lab| required(&format!("checks/{lab}.txt")));
        *file(&mut files, "support/lab/checks.txt") = checks.join("\n");
    }
    files
}

/// A scenario must go on exposing the fault after the student has fixed it, so the folder has the
/// faulty code twice, and the checker chooses which one runs.
fn keep_as_handed_out(support: &mut Files, faulty: &str) {
    support.insert("pool/handed_out.rs".into(), faulty.replace("impl Pool {", "impl Pool<true> {"));
    file(support, "pool/mod.rs").push_str("mod handed_out;\n");
    let kit = file(support, "pool/kit.rs");
    support::replace_once(
        kit,
        "pub(super) use call_yours as yours;",
        "pub(super) use call_either as yours;",
    );
}

fn rubric(lab: &Lab) -> String {
    let rows = Handout::of(lab).rubric().into_iter().map(|check| format!("    {check:?},\n"));
    let (rows, file) = (rows.collect::<String>(), lab.file);
    format!(
        "use crate::marks::Check;\n\npub const FILE: &str = {file:?};\n\n\
         pub const CHECKS: &[Check] = &[\n{rows}];\n"
    )
}
