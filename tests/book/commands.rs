//! Every command that the book prints is run: page by page, in order, in a copy of the checkout.
//!
//! A block marked `sh,fails` must fail at its last line. A `text` block straight after one is that
//! line's output. What `.ci/run` does word for word, such as installing, is not done twice.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::page::{self, Block, Page};
use crate::{assert_none, support};

const TMP: &str = env!("CARGO_TARGET_TMPDIR");

#[test]
#[ignore = "rebuilds the crate for each patch that a page applies; needs git and Java"]
fn every_printed_command_does_what_its_page_says() {
    let only = env::var("PAGE").unwrap_or_default();
    let pages = page::all().into_iter().filter(|page| page.path.contains(&only));
    assert_none(pages.filter_map(|page| Some(format!("{}: {}", page.path, follow(&page).err()?))));
}

fn follow(page: &Page) -> Result<(), String> {
    let blocks = page::blocks(&page.expanded());
    let (top, ci) = (fresh_copy(), support::read(".ci/run"));
    let mut folder = top.clone();
    for (index, block) in blocks.iter().enumerate().filter(|(_, it)| it.language.starts_with("sh"))
    {
        let lines: Vec<_> = block.text.lines().filter(|line| !line.is_empty()).collect();
        for (number, line) in (1..).zip(&lines) {
            let is_last = number == lines.len();
            let must_fail = is_last && block.language == "sh,fails";
            let is_in_ci = ci.lines().any(|step| step.trim().trim_end_matches(" &") == *line);
            if let Some(name) = line.strip_prefix("cd ") {
                folder =
                    folder.join(name).canonicalize().map_err(|why| format!("{line}: {why}"))?;
            } else if must_fail || folder != top || !is_in_ci {
                let is_output = |next: &&Block| next.follows_a_block && next.language == "text";
                let shown = blocks.get(index + 1).filter(is_output).filter(|_| is_last);
                run(line, &folder, folder == top, must_fail, shown)
                    .map_err(|problem| format!("{line}\n{problem}"))?;
            }
        }
    }
    let changed = git(&top, &["diff", "--stat", "--", "src"]);
    if changed.is_empty() { Ok(()) } else { Err(format!("leaves a patch applied:\n{changed}")) }
}

fn run(
    line: &str,
    folder: &Path,
    is_checkout: bool,
    must_fail: bool,
    shown: Option<&Block>,
) -> Result<(), String> {
    println!("{line}");
    let words = words(line);
    let program = if words[0] == "poolbook" { env!("CARGO_BIN_EXE_poolbook") } else { words[0] };
    // The first shares its dependencies with the tests of the guards. A lab is a crate of its own.
    let target = if is_checkout { "scratch/target" } else { "lab-target" };
    let mut command = Command::new(program);
    command.args(&words[1..]).current_dir(folder).env("NO_COLOR", "1").env("INSTA_UPDATE", "no");
    command.env("CARGO_TARGET_DIR", Path::new(TMP).join(target));
    if is_checkout {
        // Each patch means a rebuild, and these runs are too short to repay optimising it.
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    }
    command.env("POOLBOOK_CACHE", Path::new(TMP).join("labs")).env_remove("INSTA_WORKSPACE_ROOT");
    let output = command.output().map_err(|error| error.to_string())?;
    let (out, errors) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    // Neither a mistake in the command nor a broken build is the failure that a page promises.
    let is_broken = output.status.code() == Some(2) || errors.contains("could not compile");
    if output.status.success() == must_fail || is_broken {
        return Err(format!("{}\n{out}{errors}", output.status));
    }
    match shown {
        Some(shown) if shown.text.trim() != out.trim() => Err(format!("prints instead:\n{out}")),
        _ => Ok(()),
    }
}

/// The book's commands use nothing of a shell but double quotes.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('"').enumerate();
    let split = |(index, piece)| match index % 2 {
        0 => str::split_whitespace(piece).collect(),
        _ => vec![piece],
    };
    pieces.flat_map(split).collect()
}

/// Always in one place, and written only where it differs, so that builds are incremental.
fn fresh_copy() -> PathBuf {
    let copy = Path::new(TMP).join("commands");
    fs::create_dir_all(&copy).unwrap();
    git(&copy, &["init", "--quiet"]);
    git(&copy, &["clean", "--quiet", "--force", "-dx"]);
    let list = ["ls-files", "--cached", "--others", "--exclude-standard"];
    let wanted = git(&support::path(""), &list);
    for gone in git(&copy, &list).lines().filter(|file| !support::path(file).exists()) {
        fs::remove_file(copy.join(gone)).unwrap();
    }
    for (file, bytes) in
        wanted.lines().filter_map(|it| Some((it, fs::read(support::path(it)).ok()?)))
    {
        if fs::read(copy.join(file)).ok().as_ref() != Some(&bytes) {
            fs::create_dir_all(copy.join(file).parent().unwrap()).unwrap();
            fs::write(copy.join(file), bytes).unwrap();
        }
    }
    git(&copy, &["add", "--all"]);
    copy.canonicalize().unwrap()
}

fn git(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new("git").args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
