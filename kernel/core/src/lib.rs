//! Keel's main loop, message bus and module lifecycle.
