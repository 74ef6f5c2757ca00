# What builds a project's Rust scripts before it is launched.
format: 1
modules:
  rust: {}
