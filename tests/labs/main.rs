//! The labs, through the `poolbook` command, as a student or an instructor meets them.
//!
//! Whatever has to build a lab is ignored by default: `cargo test --test labs -- --ignored`.
//!
//! The files in `solutions` are submissions in format 1. They stand for the folders that students
//! have kept, so a change that stops one from earning full marks is mended in `book/labs/kit`,
//! never by editing the solution.

#[allow(dead_code, reason = "the tests need only what a reference solution is made from")]
#[path = "../../src/cli/lab/catalogue.rs"]
mod catalogue;
#[allow(dead_code, reason = "the tests need only what a reference solution is made from")]
#[path = "../../src/cli/lab/cut.rs"]
mod cut;
#[path = "../support/scratch.rs"]
mod scratch;
#[path = "../support/mod.rs"]
mod support;

mod build_labs;
mod class;
mod design_labs;
mod desk;
mod flow;
mod hunt;
mod limits;
mod refusals;
