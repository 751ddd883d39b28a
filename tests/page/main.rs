//! What the book's pages draw and play: timelines, steppers and puzzles.

#[path = "../support/scratch.rs"]
mod scratch;
#[path = "../support/mod.rs"]
mod support;

mod puzzles;
mod recorder;
mod sources;
mod steppers;
mod stored;
mod svg;
