//! The traces behind the claims about the scheduled pool.
