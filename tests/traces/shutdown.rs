//! The traces behind the claims about shutting down.
