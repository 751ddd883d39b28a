//! Builds the engine for the intact pool and once without each guard, into one script for the book.

mod compile;
mod inputs;
mod script;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use compile::Stage;
use inputs::Inputs;

const BUILT: &str = "book/src/engine/built.js";
const COMMAND: &str = "cargo run --manifest-path book/engine/builder/Cargo.toml";
const USAGE: &str = "expected one of these after `--`:
  (nothing)         build the engine with every guard's variant
  only [GUARD...]   build it with just these variants, to try something out
  check             lint and build it for the intact pool, and fail if the book's is stale";

fn main() -> Result<()> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).expect("three folders up");
    let (inputs, stage) = (Inputs::read(top)?, Stage::new(top)?);
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let (guards, digest) = match arguments[..] {
        [] => (inputs.guards().collect(), inputs.digest()),
        ["only", ref guards @ ..] => (guards.to_vec(), "only some of them".into()),
        ["check"] => return check(&inputs, &stage, &top.join(BUILT)),
        _ => bail!(USAGE),
    };

    // Every patch is tried before the first build, which is slow.
    let trees = guards.iter().map(|guard| Ok((*guard, inputs.tree(Some(guard))?)));
    let trees = trees.collect::<Result<Vec<_>>>()?;
    let intact = stage.build(&inputs.tree(None)?)?;
    let mut variants = Vec::new();
    for (guard, tree) in trees {
        eprintln!("Without {guard}:");
        variants.push((guard, stage.build(&tree)?));
    }
    let script = script::write(&digest, &intact, &variants)?;
    fs::create_dir_all(top.join(BUILT).with_file_name(""))?;
    fs::write(top.join(BUILT), &script)?;
    println!("{BUILT} has {} bytes, with {} variants.", script.len(), variants.len());
    Ok(())
}

/// The module's bytes depend on the compiler and on where it is installed, so they are not compared.
fn check(inputs: &Inputs, stage: &Stage, built: &Path) -> Result<()> {
    let is_fresh =
        fs::read_to_string(built).is_ok_and(|it| it.starts_with(&script::header(&inputs.digest())));
    ensure!(is_fresh, "{BUILT} was not built from these sources. Rebuild it with:\n  {COMMAND}");
    stage.build_and_lint(&inputs.tree(None)?)?;
    println!("{BUILT} is fresh.");
    Ok(())
}
