format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 42, 62], rotation: [-34, 0, 0]}
      camera: {fov: 45}
      orbit_camera: {}
  - name: sun
    components:
      transform: {rotation: [-50, 35, 0]}
      light: {kind: directional, shadows: false}
      sky: {}
  - name: plain
    components:
      transform: {position: [0, -0.5, 0]}
      mesh: {asset: "builtin:cube", color: [0.27, 0.47, 0.27]}
      collider3d: {}
      nav_source: {}
      script.Plain: {agents: 5000, sign: sign}
  - name: sign
    components:
      panel: {anchor: top, offset: [0, 14], size: [620, 46]}
      label: {anchor: center}
      frame_rate: {milliseconds: true}
