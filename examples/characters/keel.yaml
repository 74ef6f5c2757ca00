format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  characters: {}
  window:
    settings: {title: "Keel characters: save a shader or a material while it runs"}
