format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 0, 10]}
      camera: {projection: orthographic, height: 11.25, background: [0.12, 0.13, 0.18]}
  # All that names this canvas is drawn on it, and it fills the window.
  - name: screen
    components:
      canvas: {hud: true, center: [10, -5.5], size: [20, 11.25]}
  - name: yard
    components:
      tilemap:
        canvas: screen
        tilesets:
          - {texture: textures/terrain.png}
          - {texture: textures/props.png, first: 41, solid: [41, 43, 44, 51, 52]}
        layers:
          - name: ground
            rows:
              - [ 4,  3,  1,  3,  2,  1,  1,  2,  2,  3,  2,  4,  2,  1,  1,  2,  1,  2,  1,  1]
              - [ 1,  1,  1,  2,  4,  1,  1,  4,  4,  2,  4,  2,  3,  1,  3,  2,  3,  3,  3,  1]
              - [ 1,  1,  1,  4,  2,  1,  4,  1, 33, 37, 37, 29,  2,  3,  1,  3,  2,  3,  3,  4]
              - [ 1,  2,  2,  1,  4,  2,  1,  3, 35, 40, 40, 30,  1,  4,  4,  4,  3,  1,  4,  4]
              - [ 2,  1, 33, 37, 37, 37, 37, 37, 39, 40, 40, 38, 37, 37, 37, 37, 37, 29,  1,  4]
              - [ 3,  4, 35, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 30,  1,  1]
              - [ 3,  3, 27, 28, 28, 28, 28, 28, 36, 40, 40, 32, 28, 28, 28, 28, 28, 26,  1,  2]
              - [ 2,  1,  1,  3,  4,  1,  2,  1, 35, 40, 40, 30,  3,  1,  3,  2,  4,  2,  4,  1]
              - [ 4,  2,  1,  1,  1,  1,  1,  2, 27, 28, 28, 26,  3,  3,  3,  1,  1,  3,  4,  1]
              - [ 1,  1,  2,  4,  1,  1,  2,  1,  3,  4,  4,  4,  1,  1,  3,  2,  1,  1,  3,  2]
              - [ 1,  1,  4,  1,  3,  1,  2,  3,  3,  1,  4,  1,  2,  1,  1,  1,  1,  1,  2,  3]
          - name: blocks
            rows:
              - [51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51]
              - [51, 41,  0,  0, 49,  0,  0, 51,  0,  0,  0,  0,  0, 49,  0,  0,  0, 41, 41, 51]
              - [51,  0,  0,  0,  0,  0,  0, 51,  0,  0,  0,  0,  0,  0,  0,  0,  0, 43, 41, 51]
              - [51,  0,  0, 51, 51,  0,  0, 51,  0,  0,  0,  0,  0, 51, 51, 51,  0,  0,  0, 51]
              - [51,  0,  0, 51, 52,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 51,  0, 49,  0, 51]
              - [51,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 51]
              - [51,  0, 49,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 51]
              - [51,  0,  0,  0,  0, 51, 51, 51,  0,  0,  0,  0,  0, 52,  0,  0, 44,  0,  0, 51]
              - [51, 43,  0,  0,  0, 51,  0, 50,  0,  0,  0,  0,  0, 52, 52,  0,  0,  0,  0, 51]
              - [51, 41, 43,  0,  0, 51,  0,  0,  0, 49,  0,  0,  0,  0,  0,  0,  0,  0, 49, 51]
              - [51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51]
  - name: hero
    components:
      transform: {position: [10, -5.5, 0]}
      sprite: {canvas: screen, texture: textures/hero.png, columns: 4, rows: 4, pivot: [0.5, 0.3]}
      sprite_animation:
        clip: down
        clips:
          down: {frames: [1, 2, 3, 0], by: distance, rate: 2.5, rest: 0}
          left: {frames: [5, 6, 7, 4], by: distance, rate: 2.5, rest: 4}
          right: {frames: [9, 10, 11, 8], by: distance, rate: 2.5, rest: 8}
          up: {frames: [13, 14, 15, 12], by: distance, rate: 2.5, rest: 12}
      body2d: {kind: kinematic}
      collider2d: {shape: circle, radius: 0.3}
      character2d: {}
      walker.walker: {}
