# A game in a window.
format: 1
extends: headless
max_frame_rate: 240
modules:
  window: {enabled: true}
  gamepad: {enabled: true}
