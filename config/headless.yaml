# No window, and so no audio device. The renderer draws only when asked for a picture.
format: 1
extends: simulation
max_frame_rate: 60
modules:
  renderer: {enabled: true}
  audio: {enabled: true}
