//! Tests that ask for what only code inside the crate can.
//!
//! Chapter: book/src/reference.md

mod designs;
mod digests;
