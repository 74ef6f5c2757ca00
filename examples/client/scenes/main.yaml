format: 1
entities:
  # Each of these comes before the canvas that it needs, and starts when that has.
  - name: hero
    components:
      transform: {position: [3.5, -3.4, 0]}
      sprite: {canvas: meadow, texture: textures/hero.png, columns: 4, rows: 4}
      sprite_animation:
        clip: march
        clips:
          march: {frames: [0, 1, 2, 3], rate: 6}
  - name: tiles
    components:
      tilemap:
        canvas: meadow
        tilesets:
          - {texture: textures/terrain.png}
          - {texture: textures/props.png, first: 41}
        layers:
          - rows:
              - [17, 21, 21, 21, 21, 13]
              - [19,  4,  1,  1,  1, 14]
              - [19,  1,  2,  4,  3, 14]
              - [19,  3,  4,  2,  4, 14]
              - [19,  4,  2,  3,  3, 14]
              - [11, 12, 12, 12, 12, 10]
          - rows:
              - []
              - [ 0, 45, 46, 47, 48]
              - [ 0, 53, 54, 55, 56]
              - []
              - [ 0, 49,  0,  0, 43]
  - name: graph
    components:
      polyline:
        canvas: chart
        points: [[-1.3, -0.6], [-0.8, 0.1], [-0.3, -0.25], [0.3, 0.55], [0.7, 0.25], [1.25, 0.7]]
        width: 0.07
        color: [0.45, 0.9, 0.75]
  - name: axes
    components:
      polyline: {canvas: chart, points: [[-1.3, 0.8], [-1.3, -0.8], [1.3, -0.8]], width: 0.03}
  - name: peak
    components:
      transform: {position: [1.25, 0.7, 0]}
      disc: {canvas: chart, radius: 0.13, inner_radius: 0.07, layer: 1, color: [1, 0.8, 0.3]}
  - name: hearts
    components:
      sprite: {canvas: status, texture: textures/props.png, region: [32, 32, 16, 16], tiling: [3, 1]}

  # A canvas on a model, one that stands in the world, and one on the HUD.
  - name: box
    components:
      transform: {position: [-1.6, 1.25, 0], rotation: [0, 35, 0], scale: [2.5, 2.5, 2.5]}
      mesh: {asset: "builtin:cube", texture: "render:meadow"}
  - name: meadow
    components:
      canvas: {target: meadow, center: [3, -3], size: [6, 6], resolution: 384}
  - name: chart
    components:
      transform: {position: [2, 1.6, 0.3], rotation: [0, -25, 0]}
      canvas: {size: [3, 2], resolution: 512, background: [0.08, 0.1, 0.18, 0.95]}
  - name: status
    components:
      canvas: {hud: true, size: [3, 1], coverage: 0.15, hud_position: [0.02, 0.03]}

  - name: floor
    components:
      transform: {position: [0, -0.1, 0], scale: [10, 0.2, 10]}
      mesh: {asset: "builtin:cylinder", color: [0.8, 0.76, 0.7]}
  - name: ball
    components:
      transform: {position: [0.7, 0.6, -2.4], scale: [1.2, 1.2, 1.2]}
      mesh: {asset: "builtin:sphere", color: [0.9, 0.35, 0.3]}
  - name: sun
    components:
      transform: {rotation: [-42, 55, 0]}
      light: {kind: directional, shadow_distance: 20}
      sky: {ground: [0.55, 0.62, 0.7]}
  - name: eye
    components:
      transform: {position: [0, 3.3, 6.5], rotation: [-18, 0, 0]}
      camera: {fov: 45}
      orbit_camera: {offset: [0, 1.2, 0]}
