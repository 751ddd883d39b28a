//! The traces behind the claims about run_worker.
