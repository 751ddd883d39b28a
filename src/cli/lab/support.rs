//! The support copy: this crate's library, with a lab's cuts made and its checks added.
//!
//! Chapter: book/src/instructors.md

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use super::catalogue::Lab;
use super::cut::Pieces;

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
static MATERIAL: Dir = include_dir!("$CARGO_MANIFEST_DIR/book/labs");

/// Text by path. Paths use `/`.
pub type Files = BTreeMap<String, String>;

/// A file from `book/labs`.
pub fn material(path: &str) -> Option<&'static str> {
    MATERIAL.get_file(path)?.contents_utf8()
}

pub fn required(path: &str) -> String {
    material(path).unwrap_or_else(|| panic!("book/labs/{path} is not built in")).into()
}

/// The files of `support/`, and what was cut out of them.
pub fn copy(lab: &Lab) -> (Files, Pieces) {
    let (mut files, mut taken) = (Files::new(), Pieces::default());
    add_tree(&mut files, &SOURCE, "");
    files.retain(|path, _| !path.starts_with("cli/"));
    for cut in lab.cuts {
        let source = file(&mut files, &format!("pool/{}", cut.file));
        let pieces = cut.apply(source);
        source.clone_from(&pieces.rest);
        taken.push(pieces);
    }

    let root = file(&mut files, "lib.rs");
    *root = format!("#![allow(dead_code, unused_imports)]\n{root}\npub mod lab;\nuse pool::kit;\n");
    let modules = format!("#[path = \"../../{}\"]\npub(crate) mod yours;", lab.file);
    file(&mut files, "pool/mod.rs").push_str(&format!("\n{modules}\npub(crate) mod kit;\n"));
    let kit = if lab.cuts.is_empty() { "kit/outside.rs" } else { "kit/inside.rs" };
    files.insert("pool/kit.rs".into(), required(kit));

    // The checks' runs are short, so one that never rests can be told apart much sooner.
    let machine = file(&mut files, "sim/machine.rs");
    replace_once(machine, "max_operations: 10_000_000", "max_operations: 20_000");
    if lab.name == "grow-first" {
        let (declared, built) = ("pub struct Pool {\n", "Arc::new_cyclic(|me| Pool {\n");
        let field = format!("{declared}    shared: yours::Shared,\n");
        replace_once(file(&mut files, "pool/mod.rs"), declared, &field);
        let value = format!("{built}            shared: super::yours::Shared::new(),\n");
        replace_once(file(&mut files, "pool/builder.rs"), built, &value);
    }

    add_tree(&mut files, MATERIAL.get_dir("checker").expect("it is built in"), "lab/");
    let scenarios = material(&format!("checks/{}.txt", lab.name)).unwrap_or_default();
    files.insert("lab/checks.txt".into(), scenarios.into());
    let tests = material(&format!("checks/{}.rs", lab.name));
    let no_tests = "pub(super) const TESTS: &[super::Test] = &[];\n";
    files.insert("lab/checks.rs".into(), tests.unwrap_or(no_tests).into());
    (files, taken)
}

/// Adds the Rust files below `dir`, under `prefix`.
fn add_tree(files: &mut Files, dir: &Dir, prefix: &str) {
    let name = |path: &std::path::Path| path.file_name().unwrap_or_default().display().to_string();
    for source in dir.files().filter(|file| file.path().extension().is_some_and(|it| it == "rs")) {
        let text = source.contents_utf8().expect("Rust is UTF-8");
        files.insert(format!("{prefix}{}", name(source.path())), text.into());
    }
    for below in dir.dirs() {
        add_tree(files, below, &format!("{prefix}{}/", name(below.path())));
    }
}

pub fn file<'a>(files: &'a mut Files, path: &str) -> &'a mut String {
    files.get_mut(path).unwrap_or_else(|| panic!("the labs need {path}"))
}

/// The tests start every lab, so an edit that no longer fits the source fails there.
pub fn replace_once(text: &mut String, old: &str, new: &str) {
    assert_eq!(text.matches(old).count(), 1, "the labs need to find this exactly once:\n{old}");
    *text = text.replace(old, new);
}
