# What `keel call` runs: only the client that reaches another, running engine.
format: 1
modules:
  remote: {settings: {listen: false}}
