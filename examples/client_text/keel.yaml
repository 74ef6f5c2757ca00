format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  window:
    settings: {title: "Keel client_text: drag to orbit"}
