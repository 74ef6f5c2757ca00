format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 3, 5], rotation: [-22, 0, 0]}
      camera: {fov: 50}
      fly_camera: {}   # WASD, Q, E and right-drag
  - name: sun
    components:
      transform: {rotation: [-45, -35, 0]}
      light: {kind: directional}
      sky: {}
  - name: ground
    components:
      transform: {position: [0, -0.25, 0], scale: [8, 0.5, 8]}
      mesh: {asset: "builtin:cube", color: [0.45, 0.62, 0.42]}
  - name: fan
    components:
      transform: {position: [0, 1, 0], scale: [3, 0.3, 0.6]}
      mesh: {asset: "builtin:cube", color: [0.65, 0.4, 0.85]}
      $NAME.spin: {speed: 90}
