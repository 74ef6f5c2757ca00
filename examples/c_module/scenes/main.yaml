format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 5, 12], rotation: [-13, 0, 0]}
      camera: {fov: 45}
      fly_camera: {}
  - name: sun
    components:
      transform: {rotation: [-55, -30, 0]}
      light: {kind: directional}
      sky: {zenith: [0.25, 0.5, 0.86], horizon: [0.8, 0.88, 0.95], ground: [0.55, 0.7, 0.85]}
  - name: floor
    components:
      transform: {position: [0, -0.5, 0], scale: [13, 1, 5]}
      mesh: {asset: "builtin:cube", color: [0.72, 0.74, 0.7]}
      collider3d: {}
  - name: pad 1
    components:
      transform: {position: [-4.5, 0.15, 0], scale: [2, 0.3, 2]}
      mesh: {asset: "builtin:cube", color: [0.85, 0.2, 0.2]}
      collider3d: {}
      bumpers.pad: {kick: 6, color: [0.85, 0.2, 0.2]}
  - name: ball 1
    components:
      transform: {position: [-4.5, 1.75, 0]}
      mesh: {asset: "builtin:sphere", color: [0.85, 0.2, 0.2]}
      body3d: {}
      collider3d: {shape: sphere}
  - name: pad 2
    components:
      transform: {position: [-1.5, 0.15, 0], scale: [2, 0.3, 2]}
      mesh: {asset: "builtin:cube", color: [0.95, 0.6, 0.1]}
      collider3d: {}
      bumpers.pad: {kick: 7, color: [0.95, 0.6, 0.1]}
  - name: ball 2
    components:
      transform: {position: [-1.5, 2.5, 0]}
      mesh: {asset: "builtin:sphere", color: [0.95, 0.6, 0.1]}
      body3d: {}
      collider3d: {shape: sphere}
  - name: pad 3
    components:
      transform: {position: [1.5, 0.15, 0], scale: [2, 0.3, 2]}
      mesh: {asset: "builtin:cube", color: [0.15, 0.65, 0.3]}
      collider3d: {}
      bumpers.pad: {kick: 8, color: [0.15, 0.65, 0.3]}
  - name: ball 3
    components:
      transform: {position: [1.5, 3.25, 0]}
      mesh: {asset: "builtin:sphere", color: [0.15, 0.65, 0.3]}
      body3d: {}
      collider3d: {shape: sphere}
  - name: pad 4
    components:
      transform: {position: [4.5, 0.15, 0], scale: [2, 0.3, 2]}
      mesh: {asset: "builtin:cube", color: [0.2, 0.35, 0.85]}
      collider3d: {}
      bumpers.pad: {kick: 9, color: [0.2, 0.35, 0.85]}
  - name: ball 4
    components:
      transform: {position: [4.5, 4, 0]}
      mesh: {asset: "builtin:sphere", color: [0.2, 0.35, 0.85]}
      body3d: {}
      collider3d: {shape: sphere}
