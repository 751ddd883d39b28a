//! The traces behind the claims about the opening chapters.
