//! Keys, the pointer and named actions, as the simulation sees them.
