//! A scratch copy of the crate, to patch and build without touching the checkout.
//!
//! There is one copy, in `target/tmp/scratch`, so each build is incremental, and a file lock makes
//! tests take turns with it. It uses the dependencies that cargo has built for the checkout.

#![allow(dead_code, reason = "each test crate uses its own part of this")]

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use diffy::patch_set::{FileOperation, ParseOptions, PatchKind, PatchSet};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const TMP: &str = env!("CARGO_TARGET_TMPDIR");
const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/scratch");

/// The `poolbook` command with `tests/mutants/patches/GUARD.patch` applied. The first test crate to
/// ask builds it, and the others use the same one.
#[track_caller]
pub fn without(guard: &str) -> Poolbook {
    let mut copy = Scratch::new().without(guard);
    // A guard that only saves work gets long searches. For the others, optimising does not pay.
    let scenario = copy.read(&format!("tests/mutants/scenarios/{guard}.pool"));
    copy.opt_level = scenario.contains("# needless:").into();
    copy.build(guard)
}

/// The checkout's files and our changes to them. They stay in memory until something is built.
pub struct Scratch {
    files: BTreeMap<PathBuf, Vec<u8>>,
    opt_level: u8,
}

impl Scratch {
    pub fn new() -> Self {
        Self { files: read_tree(Path::new(CHECKOUT)), opt_level: 0 }
    }

    /// A file as it stands now. Paths are relative to the top of the crate.
    #[track_caller]
    pub fn read(&self, path: &str) -> &str {
        let bytes = self.files.get(Path::new(path)).unwrap_or_else(|| panic!("there is no {path}"));
        str::from_utf8(bytes).unwrap()
    }

    /// Adds or replaces a file.
    pub fn write(mut self, path: &str, text: impl Into<String>) -> Self {
        self.files.insert(path.into(), text.into().into_bytes());
        self
    }

    /// Applies a unified diff that edits existing files, named `a/PATH` and `b/PATH` as git does.
    pub fn apply(mut self, patch: &str) -> Result<Self, String> {
        for file in PatchSet::parse(patch, ParseOptions::unidiff()) {
            let file = file.map_err(|error| error.to_string())?;
            let (FileOperation::Modify { modified: path, .. }, PatchKind::Text(hunks)) =
                (file.operation().strip_prefix(1), file.patch())
            else {
                return Err("a patch may only edit text files that exist".into());
            };
            let text = diffy::apply(self.read(&path), hunks);
            self = self.write(&path, text.map_err(|error| format!("{path}: {error}"))?);
        }
        Ok(self)
    }

    /// Applies `tests/mutants/patches/GUARD.patch`.
    #[track_caller]
    pub fn without(self, guard: &str) -> Self {
        let path = format!("tests/mutants/patches/{guard}.patch");
        let patch = self.read(&path).to_owned();
        self.apply(&patch).unwrap_or_else(|problem| {
            panic!("{path} does not apply: {problem}\nIf you have applied it: git apply -R {path}")
        })
    }

    /// Runs cargo in the copy.
    pub fn cargo(&self, arguments: &[&str]) -> Output {
        self.cargo_in_turn(&wait_for_turn(), arguments)
    }

    /// Builds the `poolbook` command, which must compile without a warning, and keeps it under
    /// `name`. That is used again for as long as `src` and the manifest are the same.
    #[track_caller]
    pub fn build(&self, name: &str) -> Poolbook {
        let turn = wait_for_turn();
        let folder = Path::new(SCRATCH).join("built").join(name);
        let program = folder.join(format!("poolbook-{:016x}{EXE_SUFFIX}", self.digest()));
        if !program.exists() {
            // Whatever the library's level, the command itself has little to do.
            let built =
                self.cargo_in_turn(&turn, &["rustc", "--bin=poolbook", "--", "-Copt-level=0"]);
            let complaints = String::from_utf8_lossy(&built.stderr);
            let is_clean = built.status.success() && !complaints.contains("--> src");
            assert!(is_clean, "{name} does not build cleanly:\n{complaints}");
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder).unwrap();
            // Not copied: a file that any thread has open for writing cannot be run.
            fs::rename(format!("{SCRATCH}/target/debug/poolbook{EXE_SUFFIX}"), &program).unwrap();
        }
        Poolbook(program)
    }

    fn cargo_in_turn(&self, _turn: &File, arguments: &[&str]) -> Output {
        let copy = Path::new(SCRATCH).join("crate");
        mirror(&self.files, &copy);
        let mut cargo = Command::new(env!("CARGO"));
        cargo.env("CARGO_TARGET_DIR", Path::new(SCRATCH).join("target"));
        cargo.env("CARGO_BUILD_BUILD_DIR", Path::new(TMP).parent().unwrap());
        // Cargo files a build under its settings, and not under its folder. An odd number of
        // codegen units keeps it from ever taking a patched build for the checkout's. A large one
        // gives each module its own, so that a patch rebuilds no others.
        let opt_level = format!("opt-level={}", self.opt_level);
        for setting in [&opt_level, "debug=false", "codegen-units=2047"] {
            cargo.arg("--config").arg(format!("profile.dev.package.poolbook.{setting}"));
        }
        cargo.env("INSTA_UPDATE", "no").env_remove("INSTA_WORKSPACE_ROOT");
        cargo.env("CARGO_TERM_COLOR", "never").current_dir(copy).args(arguments).output().unwrap()
    }

    fn digest(&self) -> u64 {
        let is_source = |path: &Path| {
            ["src", "Cargo.toml", "Cargo.lock"].iter().any(|source| path.starts_with(source))
        };
        let mut hasher = DefaultHasher::new();
        self.files.iter().filter(|(path, _)| is_source(path)).for_each(|it| it.hash(&mut hasher));
        hasher.finish()
    }
}

/// A `poolbook` command.
pub struct Poolbook(PathBuf);

impl Poolbook {
    /// The one that cargo built from the checkout.
    pub fn intact() -> Self {
        Self(env!("CARGO_BIN_EXE_poolbook").into())
    }

    /// Ready to run at the top of the checkout, without colour.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.current_dir(CHECKOUT).env("NO_COLOR", "1");
        command
    }

    /// What it prints. Its exit status must be `status`: 0, or 1 for a broken invariant.
    #[track_caller]
    pub fn run(&self, arguments: &[&str], status: i32) -> String {
        let output = self.command().args(arguments).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let (arguments, errors) = (arguments.join(" "), String::from_utf8_lossy(&output.stderr));
        assert_eq!(output.status.code(), Some(status), "poolbook {arguments}\n{printed}{errors}");
        printed
    }
}

/// The copy is ours until this is dropped.
fn wait_for_turn() -> File {
    fs::create_dir_all(SCRATCH).unwrap();
    let lock = File::create(Path::new(SCRATCH).join("lock")).unwrap();
    lock.lock().unwrap();
    lock
}

/// Makes `top` hold these files, and no others.
pub fn mirror(files: &BTreeMap<PathBuf, Vec<u8>>, top: &Path) {
    fs::create_dir_all(top).unwrap();
    let old = read_tree(top);
    for path in old.keys().filter(|path| !files.contains_key(*path)) {
        fs::remove_file(top.join(path)).unwrap();
    }
    // Cargo goes by when a file was written, so leave alone those that are right already.
    for (path, bytes) in files.iter().filter(|(path, new)| old.get(*path) != Some(new)) {
        fs::create_dir_all(top.join(path).parent().unwrap()).unwrap();
        fs::write(top.join(path), bytes).unwrap();
    }
}

/// Every file below `top`, but for hidden ones and what tools have built or fetched.
pub fn read_tree(top: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![top.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_string_lossy();
            if name.starts_with('.') || name == "target" || name == "node_modules" {
                continue;
            }
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(top).unwrap().into(), fs::read(&path).unwrap());
            }
        }
    }
    files
}
