//! The scenario language's words, as `poolbook --help` has them.

use poolbook::scenario::{self, Word};
use serde_json::{Value, json};

/// The commands, and then each option under the first command that takes it.
pub fn words() -> Value {
    let row = |group: &str, Word { name, example, help, options, .. }: &Word| {
        let options: Value = options.iter().map(|option| option.name).collect();
        json!({ "group": group, "name": name, "example": example, "help": help, "options": options })
    };
    let mut rows: Vec<_> = scenario::words().map(|command| row("commands", command)).collect();
    let mut described = Vec::new();
    for command in scenario::words() {
        for option in command.options {
            if !described.contains(&option.name) {
                described.push(option.name);
                rows.push(row(&format!("options of {}", command.name), option));
            }
        }
    }
    rows.into()
}
