# The project's settings and modules. Save this file while the game runs, and the game follows.
format: 1
extends: game
scene: scenes/main.yaml
modules:
  window:
    settings:
      title: $TITLE
  physics2d: {enabled: false}
  physics3d:
    settings: {gravity: [0, -9.81, 0]}
  input:
    settings:
      actions:
        jump: [Space]
        fire: [MouseLeft]
      axes:
        sideways: {negative: [A, Left], positive: [D, Right]}
        forward: {negative: [S, Down], positive: [W, Up]}
