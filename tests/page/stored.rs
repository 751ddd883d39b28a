//! The recordings as files in the book, and which of them its pages ask for.

use std::{env, fs};

use serde_json::Value;

use crate::support;

const MAX_BYTES: usize = 300_000;

/// The values that the book's pages give to an attribute, such as `data-guard`.
pub fn wanted(attribute: &str) -> Vec<String> {
    let mut names = Vec::new();
    for page in support::files("book/src", "md") {
        let text = support::read(page);
        let values =
            text.split(&format!(" {attribute}=\"")).skip(1).map(String::from).collect::<Vec<_>>();
        names.extend(values.iter().map(|rest| rest.split('"').next().unwrap().to_owned()));
    }
    names.sort();
    names.dedup();
    names
}

/// Requires `book/src/recordings/KIND` to hold exactly these. `INSTA_UPDATE=always` makes it so.
pub fn keep(kind: &str, recordings: impl IntoIterator<Item = (String, Value)>) {
    let folder = format!("book/src/recordings/{kind}");
    let is_updating = env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    fs::create_dir_all(support::path(&folder)).unwrap();
    let (mut unwanted, mut stale) = (support::files(&folder, "js"), Vec::new());
    for (name, recording) in recordings {
        let (file, text) = (format!("{folder}/{name}.js"), script(&recording));
        assert!(text.len() < MAX_BYTES, "{file} would have {} bytes", text.len());
        unwanted.retain(|other| *other != file);
        if is_updating {
            fs::write(support::path(&file), text).unwrap();
        } else if fs::read_to_string(support::path(&file)).ok() != Some(text) {
            stale.push(file);
        }
    }
    if is_updating {
        unwanted.drain(..).for_each(|file| fs::remove_file(support::path(file)).unwrap());
    }
    assert!(
        stale.is_empty() && unwanted.is_empty(),
        "stale: {stale:?}\nnot on any page: {unwanted:?}\n\
         Run this test again with INSTA_UPDATE=always in the environment."
    );
}

/// A script, since a page opened from a file may load one of those but may not fetch JSON.
fn script(recording: &Value) -> String {
    let header = "// Recorded from the Rust code by tests/page. Do not edit.";
    format!("{header}\ndocument.currentScript.recording = {};\n", row_a_line(recording))
}

/// JSON with each row of a table on its own line, so that a change makes a small diff.
fn row_a_line(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{key:?}:{}", row_a_line(value)));
            format!("{{\n{}\n}}", fields.collect::<Vec<_>>().join(",\n"))
        }
        Value::Array(rows) if rows.iter().any(|row| !row.is_number()) => {
            format!("[\n{}\n]", rows.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n"))
        }
        other => other.to_string(),
    }
}
