//! The traces behind the claims about interrupts.
