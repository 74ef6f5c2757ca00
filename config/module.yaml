# What `keel module` runs.
format: 1
modules:
  addons: {}
  rust: {}
