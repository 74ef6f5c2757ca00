# The editor, on a scene that stands still until it is played.
format: 1
extends: game
max_frame_rate: 60
modules:
  world: {settings: {mode: edit}}
  window: {settings: {width: 1400, height: 880, mode: maximized, cursor: free}}
  editor: {enabled: true}
  export: {}
