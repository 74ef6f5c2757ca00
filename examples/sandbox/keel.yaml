# Save this file while the sandbox runs, and the game follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  sandbox: {}
  window:
    settings: {title: "Keel sandbox: WASD, Q, E and right-drag to fly, Space to blast"}
  input:
    settings:
      actions: {blast: [Space]}
