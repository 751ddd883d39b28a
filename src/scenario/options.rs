//! The words of one command: names, `key=value` options, and what the values mean.
//!
//! Chapter: book/src/reference.md

use std::time::Duration;

use super::command::{QueueSpec, Spawn};
use crate::Policy;

pub(super) type Parsed<T> = Result<T, String>;

/// One command, split up. The verb, keys and values are in lower case.
pub(super) struct Words<'a> {
    pub(super) verb: String,
    pub(super) names: Vec<&'a str>,
    pub(super) options: Vec<(String, String)>,
}

impl<'a> Words<'a> {
    pub(super) fn split(text: &'a str) -> Parsed<Self> {
        let words_of = |text: &'a str| {
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
        };
        // An `=` binds the words on either side of it, however many spaces surround it.
        let mut pieces = text.split('=');
        let mut names: Vec<_> = words_of(pieces.next().unwrap_or_default()).collect();
        let (mut options, mut free) =
            (Vec::<(String, String)>::new(), names.len().saturating_sub(1));
        for piece in pieces {
            let mut words = words_of(piece);
            let key = names
                .pop()
                .filter(|_| free > 0)
                .ok_or("expected KEY=VALUE, but a key is missing")?;
            let key = keyword(key);
            let value = words
                .next()
                .ok_or_else(|| format!("expected a value after {}", quote(&format!("{key}="))))?;
            if options.iter().any(|(other, _)| *other == key) {
                return Err(format!("{} is given twice; expected it once", quote(&key)));
            }
            if options.len() == 16 {
                return Err("expected fewer options".into());
            }
            options.push((key, keyword(value)));
            let before = names.len();
            names.extend(words);
            free = names.len() - before;
        }
        if names.is_empty() {
            return Err("expected a command".into());
        }
        Ok(Self { verb: keyword(names.remove(0)), names, options })
    }

    /// Fails on an option that is not one of these.
    pub(super) fn allow(&self, keys: &[&str]) -> Parsed<()> {
        match self.options.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            None => Ok(()),
            Some((key, _)) if keys.is_empty() => {
                Err(format!("`{}` takes no option, but has {}", self.verb, quote(key)))
            }
            Some((key, _)) => {
                Err(format!("unknown option {}; expected {}", quote(key), one_of(keys)))
            }
        }
    }

    pub(super) fn no_names(&self, expected: &str) -> Parsed<()> {
        self.names
            .first()
            .map_or(Ok(()), |word| Err(format!("unexpected {}; expected {expected}", quote(word))))
    }

    pub(super) fn get<T>(&self, key: &str, parse: fn(&str) -> Parsed<T>) -> Parsed<Option<T>> {
        let value = self.options.iter().find(|(other, _)| other == key);
        value
            .map(|(_, value)| parse(value).map_err(|problem| format!("{key}: {problem}")))
            .transpose()
    }

    pub(super) fn canonical(&self, names: &[&str]) -> String {
        let options = self.options.iter().map(|(key, value)| format!("{key}={value}"));
        let words = [&*self.verb].into_iter().chain(names.iter().copied()).map(String::from);
        words.chain(options).collect::<Vec<_>>().join(" ")
    }
}

/// Rust's spelling, `shutdown_now`, is as good as ours.
fn keyword(word: &str) -> String {
    word.to_lowercase().replace('_', "-")
}

/// The user's word, cut short and with nothing in it that a terminal would obey.
pub(super) fn quote(word: &str) -> String {
    let start: String = word.chars().take(40).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < word.len() { "..." } else { "" })
}

pub(super) fn one_of(words: &[&str]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

pub(super) fn choose<T: Clone>(word: &str, choices: &[(&str, T)]) -> Parsed<T> {
    let chosen = choices.iter().find(|(name, _)| *name == word).map(|(_, value)| value.clone());
    chosen.ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        format!("expected {}, not {}", one_of(&names), quote(word))
    })
}

/// A number too large for the machine is as large as can be, which the pool reads as its capacity.
pub(super) fn size(word: &str) -> Parsed<usize> {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("expected a whole number, 0 or more, not {}", quote(word)));
    }
    Ok(word.parse().unwrap_or(usize::MAX))
}

pub(super) fn duration(word: &str) -> Parsed<Duration> {
    let (digits, unit) =
        word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
    let unit =
        choose(unit, &[("ms", 1), ("s", 1000), ("m", 60_000)]).ok().filter(|_| !digits.is_empty());
    let unit = unit
        .ok_or_else(|| format!("expected a time such as 500ms, 30s or 2m, not {}", quote(word)))?;
    let millis = digits.parse::<u64>().ok().and_then(|count| count.checked_mul(unit));
    millis
        .map(Duration::from_millis)
        .ok_or_else(|| format!("{} is too long; expected less than 2^64 ms", quote(word)))
}

pub(super) fn switch(word: &str) -> Parsed<bool> {
    choose(word, &[("on", true), ("off", false)])
}

pub(super) fn queue(word: &str) -> Parsed<QueueSpec> {
    match word {
        "unbounded" => Ok(QueueSpec::Unbounded),
        "handoff" | "hand-off" => Ok(QueueSpec::HandOff),
        _ => size(word)
            .map(QueueSpec::Bounded)
            .map_err(|_| format!("expected unbounded, handoff or a capacity, not {}", quote(word))),
    }
}

pub(super) fn policy(word: &str) -> Parsed<Policy> {
    let policies = [
        ("abort", Policy::Abort),
        ("caller-runs", Policy::CallerRuns),
        ("discard", Policy::Discard),
        ("discard-oldest", Policy::DiscardOldest),
    ];
    choose(word, &policies)
}

pub(super) fn spawn(word: &str) -> Parsed<Spawn> {
    choose(word, &[("ok", Spawn::Ok), ("fail", Spawn::Fail), ("fail-once", Spawn::FailOnce)])
}
