# The game that docs/csharp.md builds. Save a script while it runs, and the game follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  scripting: {}
  csharp: {}
  physics2d: {enabled: false}
  window:
    settings: {title: "Keel first game in C#: W, A, S and D to roll"}
  input:
    settings:
      axes:
        sideways: {negative: [A, Left], positive: [D, Right]}
        forward: {negative: [S, Down], positive: [W, Up]}
