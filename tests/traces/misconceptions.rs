//! The traces behind the claims about the common misconceptions.
