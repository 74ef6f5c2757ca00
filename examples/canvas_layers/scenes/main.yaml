format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 0, 10]}
      camera: {projection: orthographic, height: 11.25, background: [0.12, 0.13, 0.18]}
  - name: screen
    components:
      canvas: {hud: true, center: [10, -5.5], size: [20, 11.25], background: [0.247, 0.525, 0.776]}
  # The hero is on layer 0: over the ground and the trunks, and under the crowns and the glass.
  - name: garden
    components:
      tilemap:
        canvas: screen
        tilesets:
          - {texture: textures/terrain.png}
          - {texture: textures/props.png, first: 41, solid: [5, 6, 7, 8, 43, 44, 53, 54, 55, 56, 58]}
        layers:
          - name: ground
            layer: -2
            rows:
              - [ 8,  5,  5, 17, 21, 21, 21, 21, 21, 21, 21, 21, 21, 21, 21, 21, 13,  5,  8,  8]
              - [ 8, 17, 21, 23,  3,  3,  3,  1,  3,  3,  2,  2,  1,  3,  1,  1, 22, 21, 13,  5]
              - [17, 23,  2,  2,  4,  4,  1,  3,  4,  3,  1,  3,  1,  4,  4,  4,  3,  1, 22, 13]
              - [19,  2,  3,  3,  1,  1,  2,  2,  4,  1,  1,  3,  4,  1,  2,  4,  3,  4,  2, 14]
              - [19,  1,  4, 33, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 37, 29,  2,  2, 14]
              - [19,  2,  2, 35, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 30,  4,  4, 14]
              - [19,  2,  1, 27, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 28, 26,  1,  3, 14]
              - [19,  1,  3,  4,  2,  1,  1,  2,  2,  1,  1,  2,  3,  1,  2,  3,  1,  1,  4, 14]
              - [11, 20,  2,  3,  1,  4,  1,  3,  1,  1,  4,  4,  2,  3,  1,  1,  2,  4, 16, 10]
              - [ 5, 11, 12, 20,  1,  3,  1,  1,  3,  2,  1,  4,  2,  3,  1,  1, 16, 12, 10,  5]
              - [ 5,  5,  5, 11, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 10,  8,  5,  5]
          - name: trunks
            layer: -1
            rows:
              - []
              - []
              - [ 0,  0,  0,  0,  0,  0, 53, 54,  0,  0,  0,  0, 49]
              - [ 0,  0,  0,  0, 53, 54,  0,  0, 49,  0, 58,  0,  0,  0, 58]
              - [ 0,  0, 49,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 55, 56]
              - []
              - []
              - [ 0,  0,  0, 43,  0,  0,  0,  0,  0,  0, 58,  0,  0,  0, 58,  0, 44]
              - [ 0,  0,  0,  0,  0,  0, 53, 54,  0, 50,  0,  0, 49]
          - name: crowns
            layer: 1
            rows:
              - []
              - [ 0,  0,  0,  0,  0,  0, 45, 46]
              - [ 0,  0,  0,  0, 45, 46]
              - [ 0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 47, 48]
              - []
              - []
              - []
              - [ 0,  0,  0,  0,  0,  0, 45, 46]
          - name: glass
            layer: 2
            offset: [10, 2.5]
            color: [1, 1, 1, 0.45]
            rows:
              - [57, 57, 57, 57, 57]
              - [57, 57, 57, 57, 57]
              - [57, 57, 57, 57, 57]
              - [57, 57, 57, 57, 57]
              - [57, 57, 57, 57, 57]
  - name: hero
    components:
      transform: {position: [10.1, -5.6, 0]}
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
  # A second canvas lies over the first, and is faded as one.
  - name: status
    components:
      canvas: {hud: true, layer: 1, center: [0, 0], size: [4, 1.5], coverage: 0.2, hud_position: [0.01, 0.01], color: [1, 1, 1, 0.9]}
  - name: plate
    components:
      polyline: {canvas: status, points: [[-1.2, 0], [1.2, 0]], width: 1.2, color: [0.12, 0.13, 0.18]}
  - name: hearts
    components:
      sprite: {canvas: status, layer: 1, texture: textures/props.png, region: [32, 32, 16, 16], tiling: [3, 1]}
