# The project's settings and modules. Save this file while the game runs, and the game follows.
format: 1
extends: game
scene: scenes/main.yaml
modules:
  window:
    settings:
      title: $TITLE
  physics3d: {enabled: false}
  physics2d:
    settings: {gravity: [0, -9.81]}
  input:
    settings:
      actions:
        jump: [Space, W, Up]
        fire: [MouseLeft]
      axes:
        run: {negative: [A, Left], positive: [D, Right]}
