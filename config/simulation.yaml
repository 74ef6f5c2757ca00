# Every simulation module, and nothing that needs a GPU, a display or a port.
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
  scripting: {}
  csharp: {}
  rust: {}
  behavior: {}
  perception: {}
  navmesh: {}
  timeline: {}
  net: {}
  renderer: {enabled: false}
  audio: {enabled: false}
  window: {enabled: false}
  gamepad: {enabled: false}
  editor: {enabled: false}
