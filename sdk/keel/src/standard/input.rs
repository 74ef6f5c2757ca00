//! Keys and the pointer.
