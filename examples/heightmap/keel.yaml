# Boulders roll down a heightmap that the add-on in module/ imports. Save the map, and the ground follows.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  heightmap: {}
  window:
    settings: {title: "Keel: terrain from a heightmap"}
