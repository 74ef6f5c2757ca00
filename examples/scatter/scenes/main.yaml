format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 13, 21], rotation: [-32, 0, 0]}
      camera: {fov: 50}
  - name: sun
    components:
      transform: {position: [-12, 8, -12], rotation: [-40, -50, 0]}
      light: {kind: directional}
      sky: {}
  - name: meadow
    components:
      transform: {position: [0, -0.25, 0], scale: [24, 0.5, 24]}
      mesh: {asset: "builtin:cube", color: [0.45, 0.6, 0.35]}
      collider3d: {}
  - name: hill
    components:
      transform: {position: [4, -5, -3], scale: [15, 15, 15]}
      mesh: {asset: "builtin:sphere", color: [0.55, 0.6, 0.38]}
      collider3d: {shape: sphere}
  - name: grove
    components:
      transform: {}
