# What `keel new` runs.
format: 1
modules:
  tools: {}
  rust: {}
