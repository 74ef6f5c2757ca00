# While this runs, delete the `library` line and save: rapier takes over the bouncing balls. Put
# the line back, and the add-on does. On Windows the file is simple_physics.dll.
format: 1
extends: game
project: .
scene: scenes/main.yaml
modules:
  physics3d:
    library: ../../target/release/libsimple_physics.so
    settings: {gravity: [0, -9.81, 0]}
