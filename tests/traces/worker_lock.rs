//! The traces behind the claims about the Worker lock.
