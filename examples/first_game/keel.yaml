# The game that docs/scripting.md builds. Save this file while it runs, and the game follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  scripting: {}
  first_game: {}
  physics2d: {enabled: false}
  window:
    settings: {title: "Keel first game: W, A, S and D to roll"}
  input:
    settings:
      axes:
        sideways: {negative: [A, Left], positive: [D, Right]}
        forward: {negative: [S, Down], positive: [W, Up]}
