format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  window:
    settings: {title: "Keel lights: drag to orbit, scroll to zoom"}
