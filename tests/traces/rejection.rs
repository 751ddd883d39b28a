//! The traces behind the claims about rejection.
