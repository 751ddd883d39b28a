//! The traces behind the claims about the simulator and the explorer.
