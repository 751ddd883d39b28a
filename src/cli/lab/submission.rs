//! Reading a student's folder: which lab it is, and the files that are the student's own.
//!
//! Chapter: book/src/instructors.md

use std::path::Path;
use std::{fmt, fs, io};

use serde_json::{Value, json};

use super::catalogue::{Kind, Lab};
use super::rules;
use super::support::Files;

pub const MARKER: &str = "lab.json";

/// Covers the marker, where the student's files are, the names that those may use, and what a
/// seed means. Every later release must grade this format: `tests/labs/solutions` holds it to that.
const FORMAT: u64 = 1;

const MAX_BYTES: u64 = 256 << 10;

#[derive(Clone, Copy)]
pub struct Assignment {
    pub lab: &'static Lab,
    /// The bug hunt has one, and no other lab does.
    pub seed: Option<u64>,
}

impl Assignment {
    pub fn new(lab: &'static Lab, seed: Option<u64>) -> Result<Self, String> {
        match lab.kind {
            Kind::Hunt => Ok(Self { lab, seed: seed.or(Some(1)) }),
            _ if seed.is_none() => Ok(Self { lab, seed }),
            _ => Err(format!("{} takes no seed; only bug-hunt does", lab.name)),
        }
    }

    pub fn marker(self) -> String {
        let mut marker = json!({ "format": FORMAT, "lab": self.lab.name });
        if let Some(seed) = self.seed {
            marker["seed"] = seed.into();
        }
        format!("{marker:#}\n")
    }

    pub fn read(dir: &Path) -> Result<Self, String> {
        let parse = || {
            let text = read_text(&dir.join(MARKER)).map_err(|problem| {
                format!("{problem}; expected a folder made by `poolbook lab start`")
            })?;
            let marker: Value = serde_json::from_str(&text).map_err(|error| error.to_string())?;
            match marker["format"].as_u64() {
                Some(FORMAT) => {}
                Some(later @ 2..) => return Err(format!("format {later} needs a newer poolbook")),
                _ => return Err(format!("expected \"format\": {FORMAT}")),
            }
            let lab = Lab::named(marker["lab"].as_str().unwrap_or_default())?;
            match marker["seed"].as_u64() {
                None if lab.kind == Kind::Hunt => Err("expected a whole number as \"seed\"".into()),
                seed => Self::new(lab, seed),
            }
        };
        parse().map_err(|problem| format!("{}: {problem}", dir.join(MARKER).display()))
    }

    /// The student's own files, or why they cannot be graded.
    pub fn take_from(self, dir: &Path) -> Result<Files, String> {
        let mut files = Files::new();
        for name in self.lab.own_files() {
            // A file that was uploaded by itself has lost its folder.
            let places = [dir.join(name), dir.join(name.trim_start_matches("src/"))];
            let path = places.iter().find(|path| path.exists()).unwrap_or(&places[0]);
            files.insert(name.into(), read_text(path).map_err(|why| format!("{name}: {why}."))?);
        }
        rules::check(self.lab.file, &files[self.lab.file])?;
        Ok(files)
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.lab.name)?;
        self.seed.map_or(Ok(()), |seed| write!(f, " with seed {seed}"))
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    let explain = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::InvalidData => "it is not UTF-8 text; save it as UTF-8".to_owned(),
        _ => error.to_string(),
    };
    let facts = fs::symlink_metadata(path).map_err(explain)?;
    if !facts.is_file() {
        return Err("it is a link or a folder; expected a plain file".into());
    }
    if facts.len() > MAX_BYTES {
        return Err(format!("it is longer than {} KiB, the limit", MAX_BYTES >> 10));
    }
    let text = fs::read_to_string(path).map_err(explain)?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
