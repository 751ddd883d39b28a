//! From text to commands. Every mistake that needs no pool to be seen is found here.
//!
//! Chapter: book/src/reference.md

use std::collections::HashMap;
use std::time::Duration;

use super::Error;
use super::command::{
    Command, Line, Order, PoolSpec, QueueSpec, Script, Setting, Shape, Spawn, TaskIndex, TaskSpec,
};
use super::options::{self, Parsed, Words, choose, duration, one_of, quote, size, switch};

const VERBS: &[&str] = &[
    "execute",
    "submit",
    "finish",
    "panic",
    "cancel",
    "remove",
    "purge",
    "advance",
    "set",
    "prestart",
    "shutdown",
    "shutdown-now",
    "race",
];
const MAX_NAME_CHARS: usize = 40;

pub(super) fn script(text: &str) -> Result<Script, Error> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut commands = (1..)
        .zip(text.split(['\n', '\r']))
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()))
        .filter(|(_, line)| !line.is_empty());
    let at = |line| move |message| Error::Line { line, message };

    let (number, first) = commands.next().unwrap_or((1, ""));
    let (pool, text) = pool_line(first).map_err(at(number))?;
    let mut lines = vec![Line { number, text: text.into(), command: Command::Pool }];
    let mut tasks = Tasks::default();
    for (number, line) in commands {
        let (command, text) = tasks.line(line).map_err(at(number))?;
        lines.push(Line { number, text: text.into(), command });
    }
    Ok(Script { pool, tasks: tasks.specs, lines })
}

fn pool_line(line: &str) -> Parsed<(PoolSpec, String)> {
    const EXAMPLE: &str = "a first command such as `pool core=1 max=2`";
    let words = match line.split_whitespace().next() {
        None => return Err(format!("the scenario is empty; expected {EXAMPLE}")),
        Some(verb) if verb.eq_ignore_ascii_case("pool") => Words::split(line)?,
        Some(verb) => return Err(format!("expected {EXAMPLE}, not {}", quote(verb))),
    };
    words.no_names("options such as `core=1` or `keep-alive=30s`")?;
    let required =
        |key| words.get(key, size)?.ok_or(format!("expected `{key}=N` on the pool line"));
    let presets =
        [("fixed", None), ("single", Some(Shape::Fixed(1))), ("cached", Some(Shape::Cached))];
    let shape = match words
        .get("preset", |word| Ok(word.to_owned()))?
        .map(|word| choose(&word, &presets))
    {
        Some(Err(problem)) => return Err(format!("preset: {problem}")),
        Some(Ok(Some(shape))) => words.allow(&["preset", "policy", "spawn"]).map(|()| shape)?,
        Some(Ok(None)) => {
            words.allow(&["preset", "size", "policy", "spawn"])?;
            Shape::Fixed(required("size")?)
        }
        None => {
            words.allow(&[
                "core",
                "max",
                "queue",
                "keep-alive",
                "core-timeout",
                "policy",
                "spawn",
                "preset",
            ])?;
            Shape::Sized {
                core: required("core")?,
                max: required("max")?,
                queue: words.get("queue", options::queue)?.unwrap_or(QueueSpec::Unbounded),
                keep_alive: words.get("keep-alive", duration)?.unwrap_or(Duration::from_secs(60)),
                core_timeout: words.get("core-timeout", switch)?.unwrap_or(false),
            }
        }
    };
    let policy = words.get("policy", options::policy)?.unwrap_or_default();
    let spawn = words.get("spawn", options::spawn)?.unwrap_or(Spawn::Ok);
    Ok((PoolSpec { shape, policy, spawn }, words.canonical(&[])))
}

/// The tasks named so far. Letter case does not tell names apart.
#[derive(Default)]
struct Tasks {
    specs: Vec<TaskSpec>,
    by_name: HashMap<String, TaskIndex>,
}

impl Tasks {
    fn line(&mut self, line: &str) -> Parsed<(Command, String)> {
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if !verb.eq_ignore_ascii_case("race") {
            if line.contains('|') {
                return Err("`|` belongs in a race; expected `race COMMAND | COMMAND`".into());
            }
            return self.command(&Words::split(line)?);
        }
        let parts = rest.split('|').map(|part| {
            let words = Words::split(part)
                .map_err(|problem| format!("in a part of the race: {problem}"))?;
            self.command(&words)
        });
        let (parts, texts): (Vec<_>, Vec<_>) = parts.collect::<Parsed<_>>()?;
        Ok((Command::Race(parts), format!("race {}", texts.join(" | "))))
    }

    fn command(&mut self, words: &Words<'_>) -> Parsed<(Command, String)> {
        let verb = words.verb.as_str();
        if verb == "pool" || verb == "race" {
            let rule = if verb == "pool" {
                "only the first line can be `pool`"
            } else {
                "a race cannot hold a race"
            };
            return Err(format!("{rule}; expected another command"));
        }
        if !VERBS.contains(&verb) {
            return Err(format!("unknown command {}; expected {}", quote(verb), one_of(VERBS)));
        }
        words.allow(match verb {
            "execute" | "submit" => &["on-interrupt", "takes", "calls"],
            "set" => &["core", "max", "keep-alive", "core-timeout", "policy", "spawn"],
            _ => &[],
        })?;
        let command = match verb {
            "execute" | "submit" => Command::Start(self.introduce(words)?),
            "finish" => Command::End(self.look_up(words)?, Order::Finish),
            "panic" => Command::End(self.look_up(words)?, Order::Panic),
            "cancel" => Command::Cancel(self.look_up(words)?),
            "remove" => Command::Remove(self.look_up(words)?),
            _ => return plain_command(words),
        };
        let (Command::Start(tasks)
        | Command::End(tasks, _)
        | Command::Cancel(tasks)
        | Command::Remove(tasks)) = &command
        else {
            unreachable!("the others have returned")
        };
        if tasks.is_empty() {
            return Err(format!("expected a task's name after `{verb}`"));
        }
        let names: Vec<_> = tasks.iter().map(|task| &*self.specs[*task].name).collect();
        let text = words.canonical(&names);
        Ok((command, text))
    }

    fn introduce(&mut self, words: &Words<'_>) -> Parsed<Vec<TaskIndex>> {
        let ignores =
            words.get("on-interrupt", |word| choose(word, &[("ignore", true), ("stop", false)]))?;
        let takes = words.get("takes", duration)?.unwrap_or(Duration::MAX);
        let calls_shutdown =
            words.get("calls", |word| choose(word, &[("shutdown", ())]))?.is_some();
        let introduce = |name: &&str| {
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            if !name.chars().all(is_plain) || name.chars().count() > MAX_NAME_CHARS {
                let rule = format!("up to {MAX_NAME_CHARS} letters, digits, `-`, `_` and `.`");
                return Err(format!("{} is no name for a task; expected {rule}", quote(name)));
            }
            if let Some(taken) = self.by_name.insert(name.to_lowercase(), self.specs.len()) {
                let taken = &self.specs[taken].name;
                let case = if **taken == **name { "" } else { " (letter case does not count)" };
                return Err(format!("the name `{taken}` is used twice{case}; expected a new one"));
            }
            let (has_future, ignores_interrupts) =
                (words.verb == "submit", ignores.unwrap_or(false));
            self.specs.push(TaskSpec {
                name: (*name).into(),
                has_future,
                ignores_interrupts,
                calls_shutdown,
                takes,
            });
            Ok(self.specs.len() - 1)
        };
        words.names.iter().map(introduce).collect()
    }

    fn look_up(&self, words: &Words<'_>) -> Parsed<Vec<TaskIndex>> {
        let look_up = |name: &&str| match self.by_name.get(&name.to_lowercase()) {
            None => Err(format!(
                "no task is called {}; expected a name from `execute` or `submit`",
                quote(name)
            )),
            Some(task) if words.verb == "cancel" && !self.specs[*task].has_future => {
                Err(format!("`{name}` has no future to cancel; expected a task from `submit`"))
            }
            Some(task) => Ok(*task),
        };
        words.names.iter().map(look_up).collect()
    }
}

/// A command that names no task.
fn plain_command(words: &Words<'_>) -> Parsed<(Command, String)> {
    let argument = words.names.join(" ").to_lowercase();
    let nothing_more = |command| {
        words.no_names("the end of the command").map(|()| (command, words.canonical(&[])))
    };
    match (words.verb.as_str(), argument.as_str()) {
        ("advance", "") => Err("expected a time such as 30s after `advance`".into()),
        ("advance", time) => {
            // `30 s` is one time, and `3 0s` is not.
            let time = match time.split_once(' ') {
                Some((count, unit)) if unit.chars().all(char::is_alphabetic) => {
                    format!("{count}{unit}")
                }
                _ => time.into(),
            };
            Ok((Command::Advance(duration(&time)?), words.canonical(&[&time])))
        }
        ("prestart", "all") => Ok((Command::PrestartAll, words.canonical(&["all"]))),
        ("prestart", _) => {
            words.no_names("`all` or nothing").and_then(|()| nothing_more(Command::Prestart))
        }
        ("purge", _) => nothing_more(Command::Purge),
        ("shutdown", _) => words
            .no_names("`shutdown` or `shutdown-now`")
            .and_then(|()| nothing_more(Command::Shutdown)),
        ("shutdown-now", _) => nothing_more(Command::ShutdownNow),
        _ => {
            words.no_names("KEY=VALUE, such as `core=2`")?;
            let [(key, value)] = &words.options[..] else {
                return Err("expected exactly one KEY=VALUE after `set`".into());
            };
            let setting = match key.as_str() {
                "core" => size(value).map(Setting::Core),
                "max" => size(value).map(Setting::Max),
                "keep-alive" => duration(value).map(Setting::KeepAlive),
                "core-timeout" => switch(value).map(Setting::CoreTimeout),
                "policy" => options::policy(value).map(Setting::Policy),
                _ => options::spawn(value).map(Setting::Spawn),
            };
            nothing_more(Command::Set(setting.map_err(|problem| format!("{key}: {problem}"))?))
        }
    }
}
