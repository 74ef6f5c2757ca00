# A small stealth game. docs/tutorial.md takes it apart.
format: 1
extends: game
project: .
scene: scenes/museum.yaml
# A machine that draws only five frames a second still plays at full speed.
max_catch_up: 12
modules:
  heist: {}
  physics2d: {enabled: false}
  window:
    settings: {title: "Keel: Heist"}
  renderer:
    settings: {shadow_size: 1024}
  audio:
    settings:
      buses: {master: 0.8, music: 0.45}
  input:
    settings:
      actions:
        run: [ShiftLeft, ShiftRight, PadLeftTrigger, PadEast]
        throw: [Space, PadRightTrigger, PadWest]
        confirm: [Enter, PadSouth, PadStart]
        back: [Escape, PadSelect]
      axes:
        east: {negative: [A, Left, PadLeftStickLeft, PadLeft], positive: [D, Right, PadLeftStickRight, PadRight]}
        north: {negative: [S, Down, PadLeftStickDown, PadDown], positive: [W, Up, PadLeftStickUp, PadUp]}
