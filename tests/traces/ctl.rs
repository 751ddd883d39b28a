//! The traces behind the claims about ctl.
