//! Four of the pool's mechanisms, with one fault somewhere among them. See README.md.

use crate::kit::*;
