format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 24, 40], rotation: [-30, 0, 0]}
      camera: {fov: 50}
      fly_camera: {}
  - name: sun
    components:
      transform: {rotation: [-30, -60, 0]}
      light: {kind: directional}
      sky: {}
  - name: valley
    components:
      transform: {scale: [48, 10, 48]}
      mesh: {asset: terrain/valley.r16, color: [0.45, 0.58, 0.33]}
      collider3d: {shape: mesh, asset: terrain/valley.r16}
  - name: west boulder
    components:
      transform: {position: [-11, 12, -6], scale: [2, 2, 2]}
      mesh: {asset: "builtin:sphere", color: [0.62, 0.58, 0.55]}
      body3d: {}
      collider3d: {shape: sphere}
  - name: north boulder
    components:
      transform: {position: [10, 12, -9], scale: [2, 2, 2]}
      mesh: {asset: "builtin:sphere", color: [0.62, 0.58, 0.55]}
      body3d: {}
      collider3d: {shape: sphere}
  - name: east boulder
    components:
      transform: {position: [12, 12, 6], scale: [2, 2, 2]}
      mesh: {asset: "builtin:sphere", color: [0.62, 0.58, 0.55]}
      body3d: {}
      collider3d: {shape: sphere}
