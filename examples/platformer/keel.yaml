# Save this file while the platformer runs, and the game follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  platformer: {}
  physics2d:
    settings: {gravity: [0, -25], debug_lines: false}
  window:
    settings: {title: "Keel platformer: A and D to run, Space to jump"}
  input:
    settings:
      actions: {jump: [Space, W, Up]}
      axes:
        run: {negative: [A, Left], positive: [D, Right]}
