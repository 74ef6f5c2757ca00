format: 1
entities:
  - name: eye
    components:
      transform: {position: [2.6, 4.4, 10.2], rotation: [-20, 14, 0]}
      camera: {fov: 42}
  - name: sun
    components:
      transform: {rotation: [-45, -25, 0]}
      light: {kind: directional, intensity: 0.9, color: [1, 0.96, 0.9]}
      sky: {zenith: [0.25, 0.5, 0.86], horizon: [0.8, 0.88, 0.95], ground: [0.45, 0.6, 0.78], ambient: 0.4}
  - name: floor
    components:
      transform: {position: [0, 0, -0.5], scale: [8.5, 1, 6.5]}
      mesh: {asset: "builtin:plane", texture: textures/chequer.png}
  - name: plinth
    components:
      transform: {position: [0, -0.21, -0.5], scale: [9, 0.4, 7]}
      mesh: {asset: "builtin:cube", color: [0.55, 0.38, 0.26]}
      collider3d: {}
  - name: block
    components:
      transform: {position: [-2.6, 0.75, 0], scale: [1.5, 1.5, 1.5], rotation: [0, 35, 0]}
      mesh: {asset: "builtin:cube", color: [0.92, 0.3, 0.25]}
  - name: spinner
    components:
      transform: {position: [-2.6, 2.4, 0], scale: [0.8, 0.8, 0.8], rotation: [45, 0, 35]}
      mesh: {asset: "builtin:cube", color: [1, 0.8, 0.15]}
      body3d: {kind: kinematic, angular_velocity: [0, 60, 0]}
  - name: column
    components:
      transform: {position: [0.9, 1.5, -2.2], scale: [1.3, 3, 1.3]}
      mesh: {asset: "builtin:cylinder", color: [0.95, 0.94, 0.9]}
  - name: pawn
    components:
      transform: {position: [3.1, 1, -0.6]}
      mesh: {asset: "builtin:capsule", color: [0.25, 0.55, 0.9]}
  - name: ball
    components:
      transform: {position: [-0.2, 2.6, 0.6], scale: [1.3, 1.3, 1.3]}
      mesh: {asset: "builtin:sphere", color: [0.2, 0.72, 0.65]}
      body3d: {}
      collider3d: {shape: sphere, restitution: 1}
  - name: lamp
    components:
      transform: {position: [1.7, 0.8, 1.6], scale: [0.3, 0.3, 0.3]}
      mesh: {asset: "builtin:sphere", material: glow.material, color: [1, 0.85, 0.55], shadows: false}
      light: {kind: point, color: [1, 0.6, 0.25], intensity: 0.6, range: 6}
