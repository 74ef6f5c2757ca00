format: 1
extends: simulation
project: .
scene: scenes/typed.yaml
seed: 7
step_rate: 50
max_catch_up: 4
max_frame_rate: 100
library_paths: [modules]
modules:
  script_probe: {}
  animation: {enabled: false}
  physics3d:
    settings: {gravity: [0, -5, 0]}
  input:
    settings:
      actions:
        jump: [Space, PadSouth]
      axes:
        east: {negative: [A, Left], positive: [D, Right]}
