# Save this file while the example runs, and the game follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  window:
    settings: {title: "Keel canvas: WASD or the arrows to walk"}
  walker: {}
  physics2d:
    settings: {gravity: [0, 0]}
  input:
    settings:
      axes:
        east: {negative: [A, Left], positive: [D, Right]}
        north: {negative: [S, Down], positive: [W, Up]}
