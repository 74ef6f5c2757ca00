format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  text_example: {}
  window:
    settings: {title: "Keel text: drag to orbit, wheel to come close"}
