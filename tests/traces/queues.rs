//! The traces behind the claims about the queues.
