//! Turns what the simulator films into JSON. The types are in `book/theme/js/types.js`.
//!
//! This needs nothing of the tests, since it is also built as a program on each patched pool.

pub mod race;
mod replay;

use std::collections::HashMap;

use poolbook::scenario::film::Frame;
use serde_json::{Value, json};

/// Values that repeat are stored once, and named by their place in a table.
#[derive(Default)]
pub struct Table {
    pub rows: Vec<Value>,
    places: HashMap<String, usize>,
}

impl Table {
    pub fn place_of(&mut self, row: Value) -> usize {
        *self.places.entry(row.to_string()).or_insert_with(|| {
            self.rows.push(row);
            self.rows.len() - 1
        })
    }
}

/// Who did what. `Sources::quote` later puts an excerpt in place of the file and the line.
pub fn event(frame: &Frame) -> Value {
    let (record, at) = (&frame.record, frame.record.location());
    json!({
        "thread": record.thread(),
        "name": record.event(),
        "words": frame.words,
        "at": [at.file().replace('\\', "/"), at.line()],
    })
}

/// The pool as it stood.
pub fn scene(frame: &Frame) -> Value {
    let workers = frame.workers.iter().map(|it| json!([it.name, it.lock, it.is_interrupted]));
    json!({
        "time": frame.time,
        "ctl": frame.record.ctl(),
        "state": frame.record.state().to_string(),
        "count": frame.record.workers(),
        "queue": frame.queue,
        "queued": frame.record.queued(),
        "workers": workers.collect::<Value>(),
    })
}
