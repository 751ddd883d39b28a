//! The traces behind the claims about execute.
