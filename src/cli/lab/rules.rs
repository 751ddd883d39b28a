//! Refusing, by name, what the simulator cannot see or cannot repeat. A lab's `cargo test` and the
//! grader both use this file. It catches honest mistakes: it is not a sandbox.
//!
//! Chapter: book/src/instructors.md

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// What may be named below `std`, `core` and `alloc`, and all that is in it.
const ALLOWED: &str = "array borrow boxed cell clone cmp convert default error fmt hint iter \
    marker mem num ops option primitive result slice str string vec i32 u32 i64 u64 usize \
    collections::BTreeMap collections::BTreeSet collections::BinaryHeap collections::VecDeque \
    collections::btree_map io::Error io::ErrorKind io::Result sync::Arc sync::Weak time::Duration";

pub fn check(file: &str, source: &str) -> Result<(), String> {
    // The compiler explains what cannot even be split into tokens.
    let Ok(tokens) = source.parse() else { return Ok(()) };
    let mut refusals = Vec::new();
    scan(tokens, 0, &mut refusals);
    refusals.dedup();
    let lines = refusals.iter().take(10).map(|(line, why)| format!("\n{file}:{line}: {why}"));
    match lines.collect::<String>() {
        lines if lines.is_empty() => Ok(()),
        lines => Err(format!("{file} uses something that a lab cannot.{lines}")),
    }
}

/// `depth` counts the student's own modules around these tokens.
fn scan(tokens: TokenStream, depth: usize, refusals: &mut Vec<(usize, String)>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let behind = |distance: usize| at.checked_sub(distance).map(|at| &tokens[at]);
        match token {
            TokenTree::Group(group) => {
                scan(group.stream(), depth + usize::from(is(behind(2), "mod")), refusals);
            }
            // Not a lifetime, such as `'static`.
            TokenTree::Ident(name) if !is(behind(1), "'") => {
                let name = name.to_string();
                let refused = refuse(name.trim_start_matches("r#"), &tokens[at + 1..], depth);
                refusals.extend(refused.map(|why| (token.span().start().line, why)));
            }
            _ => {}
        }
    }
}

fn refuse(name: &str, rest: &[TokenTree], depth: usize) -> Option<String> {
    let starts_a_path = is(rest.first(), ":") && is(rest.get(1), ":");
    let paths = || if starts_a_path { paths(&rest[2..]) } else { vec![String::new()] };
    let is_below = |path: &str, top: &str| path == top || path.starts_with(&format!("{top}::"));
    let why = match name {
        "std" | "core" | "alloc" if starts_a_path || name == "std" => {
            let is_allowed = |path: &String| ALLOWED.split(' ').any(|top| is_below(path, top));
            let path = paths().into_iter().find(|path| !is_allowed(path))?;
            return Some(format!(
                "the simulator cannot see or repeat what `{name}::{path}` does. Take locks, \
                 atomics and waits from `crate::kit`, and collections that keep their order."
            ));
        }
        "crate" if starts_a_path && !paths().iter().all(|path| is_below(path, "kit")) => {
            "only `crate::kit` is open to a lab."
        }
        "super" if starts_a_path && (depth == 0 || is(rest.get(2), "super")) => {
            "only `crate::kit` is open to a lab, and it has all that you need from `super`."
        }
        "parking_lot" | "crossbeam_channel" | "generator" | "fastrand" | "cpu_time"
            if starts_a_path =>
        {
            "other crates are hidden from the simulator. Use `crate::kit`."
        }
        "static" | "thread_local" => "it would carry state from one simulated run into the next.",
        "include" | "include_str" | "include_bytes" | "env" | "option_env"
            if is(rest.first(), "!") && matches!(rest.get(1), Some(TokenTree::Group(_))) =>
        {
            "only this one file is graded."
        }
        "mod" if is(rest.get(1), ";") => "only this one file is graded.",
        "unsafe" | "extern" => "a lab is written in safe Rust.",
        _ => return None,
    };
    Some(format!("`{name}`: {why}"))
}

/// Every path that these tokens begin with: one, or several in a `use` with braces.
fn paths(tokens: &[TokenTree]) -> Vec<String> {
    match tokens {
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inside: Vec<_> = group.stream().into_iter().collect();
            inside.split(|token| is(Some(token), ",")).flat_map(paths).collect()
        }
        [name, one, two, rest @ ..] if is(Some(one), ":") && is(Some(two), ":") => {
            paths(rest).iter().map(|path| format!("{name}::{path}")).collect()
        }
        [name, ..] => vec![name.to_string()],
        [] => Vec::new(),
    }
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}
