//! Finds, imports and keeps a project's assets.
