//! The traces behind the claims about resizing.
