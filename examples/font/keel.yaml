format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  font_example: {}
  window:
    settings: {title: "Keel font: Space writes atlas.png again"}
