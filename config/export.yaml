# What `keel export` runs. The game itself is played in another process.
format: 1
modules:
  export: {}
  rust: {}
