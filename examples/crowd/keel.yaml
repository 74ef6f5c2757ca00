# Five thousand agents that perceive, decide and navigate. The scene's `agents` says how many.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  crowd: {}
  physics2d: {enabled: false}
  window:
    settings: {title: "Keel crowd: drag to turn, and scroll to zoom"}
