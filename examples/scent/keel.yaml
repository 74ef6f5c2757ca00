# A blind hound tracks a fox round the hedges, with the add-on in module/.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  scent:
    settings: {draw: true}
  window:
    settings: {title: "Keel: a hound follows a scent"}
