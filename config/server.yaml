# Every simulation module, and nothing that needs a GPU or a display.
format: 1
modules:
  remote: {}
  assets: {}
  world: {}
  input: {}
  ui: {}
  physics2d: {}
  physics3d: {}
  tilemap: {}
  animation: {}
  renderer: {enabled: false}
  window: {enabled: false}
