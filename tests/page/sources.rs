//! The functions that a recording's events come from.

use serde_json::{Value, json};

use crate::recorder::Table;

/// Replaces each event's file and line by a function of the pool and a line within it, so that a
/// recording goes stale only when code that it shows has changed. `read` gives a file's text.
pub fn quote(recording: &mut Value, read: impl Fn(&str) -> String) {
    let mut sources = Table::default();
    for event in recording["events"].as_array_mut().unwrap() {
        let (file, line) = (event["at"][0].as_str().unwrap(), event["at"][1].as_u64().unwrap());
        event["at"] = if file.starts_with("src/pool/") {
            let (lines, within) = function_around(&read(file), line as usize - 1);
            json!([sources.place_of(json!({ "file": file, "lines": lines })), within])
        } else {
            Value::Null
        };
    }
    recording["sources"] = sources.rows.into();
}

/// The function's lines, less its indentation and the book's anchors, and where `line` is in them.
fn function_around(source: &str, line: usize) -> (Vec<String>, usize) {
    let lines: Vec<_> = source.lines().collect();
    let is_signature = |line: &&str| {
        let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
        words.next() == Some("fn")
    };
    let first = lines[..=line].iter().rposition(is_signature).expect("events come from functions");
    let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
    let length = lines[first..].iter().position(|line| *line == format!("{indent}}}")).unwrap();
    assert!(line <= first + length, "line {line} is not in `{}`", lines[first]);

    let kept = (first..=first + length).filter(|number| !lines[*number].contains("// ANCHOR"));
    let text = kept.clone().map(|number| lines[number].strip_prefix(indent).unwrap_or_default());
    (text.map(String::from).collect(), kept.take_while(|number| *number < line).count())
}

#[test]
fn an_excerpt_is_the_whole_function_without_its_anchors() {
    let source = "\
impl Pool {
    fn before() {}

    pub(super) fn here() {
        // ANCHOR: part
        if true {
        }

        report();
    }
}";
    let (lines, within) = function_around(source, 8);
    assert_eq!(
        lines,
        ["pub(super) fn here() {", "    if true {", "    }", "", "    report();", "}"]
    );
    assert_eq!(lines[within], "    report();");
}
