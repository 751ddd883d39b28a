//! `poolbook lab`.
//!
//! A lab folder is this crate's own source, built into the command, with one mechanism cut out
//! and left to the student. The checks that run inside the folder are in `book/labs`.
//!
//! Chapter: book/src/instructors.md

mod catalogue;
mod class;
mod cut;
mod faults;
mod folder;
mod grade;
mod handout;
mod marks;
mod rules;
mod submission;
mod supervise;
mod support;
mod workshop;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Failure;
use catalogue::{LABS, Lab};
use handout::Handout;
use submission::Assignment;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the labs, one a line
    List,
    /// Write a lab into a new folder
    Start {
        /// The lab, as `list` names it
        #[arg(value_parser = Lab::named)]
        name: &'static Lab,
        /// A folder that is empty, or does not exist yet
        dir: PathBuf,
        /// For the bug hunt: the number from your instructor, which chooses the fault [default: 1]
        #[arg(long, value_name = "NUMBER")]
        seed: Option<u64>,
    },
    /// Show the next hint, and keep it in HINTS.md
    Hint {
        /// The lab's folder
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Score a lab, or a whole class
    #[command(after_help = grade::HELP)]
    Grade(grade::Arguments),
}

pub fn lab(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::List => list(out),
        Command::Start { name, dir, seed } => {
            start(Assignment::new(name, *seed).map_err(Failure::Mistake)?, dir, out)
        }
        Command::Hint { dir } => hint(dir, out),
        Command::Grade(arguments) => grade::grade(arguments, out),
    }
}

fn list(out: &mut impl Write) -> Result<(), Failure> {
    for lab in LABS {
        let handout = Handout::of(lab);
        writeln!(out, "{:16} {:>4} min  {}", lab.name, handout.minutes(), handout.title())?;
    }
    Ok(())
}

fn start(assignment: Assignment, dir: &Path, out: &mut impl Write) -> Result<(), Failure> {
    if fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some()) {
        let problem = "is not empty, and nothing was changed; expected a new folder";
        return Err(Failure::Mistake(format!("{} {problem}", dir.display())));
    }
    for (path, text) in folder::for_student(assignment) {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().expect("a file is in a folder"))
            .and_then(|()| fs::File::create_new(&path)?.write_all(text.as_bytes()))
            .map_err(|error| Failure::Mistake(cannot("write", &path, &error)))?;
    }
    writeln!(out, "Started {assignment} in {}. In that folder:", dir.display())?;
    writeln!(out, "  read  README.md")?;
    writeln!(out, "  edit  {}", assignment.lab.own_files().join(" and "))?;
    Ok(writeln!(out, "  run   cargo test, which is meant to fail at first")?)
}

fn hint(dir: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let hints = Handout::of(Assignment::read(dir).map_err(Failure::Mistake)?.lab).hints();
    let path = dir.join("HINTS.md");
    let unusable = |error| Failure::Mistake(cannot("keep hints in", &path, &error));
    let mut file = OpenOptions::new().create(true).append(true).open(&path).map_err(unusable)?;
    let kept = fs::read(&path).map_err(unusable)?;
    let shown = String::from_utf8_lossy(&kept).matches("## Hint ").count();
    let Some(next) = hints.get(shown) else {
        return Ok(writeln!(out, "There are no more hints. All {} are in HINTS.md.", hints.len())?);
    };
    let text = format!("Hint {} of {}\n\n{next}", shown + 1, hints.len());
    writeln!(file, "## {text}\n").map_err(unusable)?;
    Ok(writeln!(out, "{text}")?)
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> String {
    format!("cannot {verb} {}: {error}", path.display())
}
