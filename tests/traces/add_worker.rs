//! The traces behind the claims about add_worker.
