//! Writes a game that a player can run.
#![forbid(unsafe_code)]
