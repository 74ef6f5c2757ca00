# A player's config. `keel run server --project .` runs the same project as its server.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  commons: {}
  net:
    settings: {connect: "127.0.0.1:7777"}
  window:
    settings: {title: "Keel commons: WASD or the arrows to walk"}
  physics2d:
    settings: {gravity: [0, 0]}
  input:
    settings:
      axes:
        east: {negative: [A, Left], positive: [D, Right]}
        north: {negative: [S, Down], positive: [W, Up]}
