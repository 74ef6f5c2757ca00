# While this runs, exchange the two `enabled` values and save: rapier takes over the bouncing
# balls. Change them back, and the add-on does.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  physics3d: {enabled: false}
  simple_physics: {enabled: true}
