# Save this file while the example runs, and the game follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  window:
    settings: {title: "Keel client: drag to orbit"}
