//! The keel executable.
