//! Interfaces that are drawn over the picture.
