# While this runs, remove the `renderer` line and save: the standard renderer takes over the window,
# with shadows. Put it back, and the add-on does.
format: 1
extends: game
project: .
scene: scenes/main.yaml
max_frame_rate: 60
modules:
  renderer: {library: simple_renderer}
  window: {settings: {width: 960, height: 540}}
