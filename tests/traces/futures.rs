//! The traces behind the claims about futures.
