//! `poolbook quiz`: its questions, its papers for a class, and its marking.

#[path = "../../src/cli/quiz/graph.rs"]
mod graph;
#[path = "../../src/cli/quiz/questions/mod.rs"]
#[allow(dead_code, reason = "some of it is tested through the command")]
mod questions;
#[path = "../support/scratch.rs"]
mod scratch;
#[path = "../support/mod.rs"]
mod support;

mod class;
mod command;
mod guessing;
mod papers;
mod recordings;
