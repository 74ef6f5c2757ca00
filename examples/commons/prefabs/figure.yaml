format: 1
entities:
  - name: figure
    components:
      transform: {}
      networked: {}
      sprite: {texture: textures/hero.png, columns: 4, rows: 4, pivot: [0.5, 0.3], layer: 1}
      sprite_animation:
        clip: down
        clips:
          down: {frames: [1, 2, 3, 0], by: distance, rate: 2.5, rest: 0}
          left: {frames: [5, 6, 7, 4], by: distance, rate: 2.5, rest: 4}
          right: {frames: [9, 10, 11, 8], by: distance, rate: 2.5, rest: 8}
          up: {frames: [13, 14, 15, 12], by: distance, rate: 2.5, rest: 12}
