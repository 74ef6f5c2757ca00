# A module in C. bumpers.c says how to compile it, which `cargo xtask run c_module` does at each save.
# Ask for the score with `keel call bumpers.score`.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  bumpers:
    settings: {points: 10}
