//! The traces behind the claims about try_terminate.
