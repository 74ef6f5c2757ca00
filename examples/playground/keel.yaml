# Save this file while the playground runs, and the game follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  playground: {}
  physics3d:
    settings: {gravity: [0, -9.81, 0], debug_lines: false}
  window:
    settings: {title: "Keel playground: arrow keys to walk, Space to jump, F to kick"}
  input:
    settings:
      actions: {jump: [Space], kick: [F]}
      axes:
        across: {negative: [Left], positive: [Right]}
        ahead: {negative: [Down], positive: [Up]}
