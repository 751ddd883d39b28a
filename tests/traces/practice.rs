//! The traces behind the claims about pools in practice.
