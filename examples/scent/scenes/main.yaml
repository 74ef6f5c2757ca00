format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 17, 12], rotation: [-56, 0, 0]}
      camera: {fov: 50}
      fly_camera: {}
  - name: sun
    components:
      transform: {rotation: [-55, -35, 0]}
      light: {kind: directional}
      sky: {}
  - name: field
    components:
      transform: {position: [0, -0.25, 0], scale: [20, 0.5, 16]}
      mesh: {asset: "builtin:cube", color: [0.3, 0.42, 0.28]}
      nav_source: {}
  - name: west hedge
    components:
      transform: {position: [-3.5, 0.6, 0], scale: [1, 1.2, 8]}
      mesh: {asset: "builtin:cube", color: [0.12, 0.3, 0.14]}
      nav_obstacle: {}
  - name: east hedge
    components:
      transform: {position: [3.5, 0.6, 0], scale: [1, 1.2, 8]}
      mesh: {asset: "builtin:cube", color: [0.12, 0.3, 0.14]}
      nav_obstacle: {}
  - name: fox
    components:
      transform: {position: [-7, 0.3, 4], scale: [0.4, 0.6, 1]}
      mesh: {asset: "builtin:cube", color: [0.95, 0.45, 0.1]}
      nav_agent: {radius: 0.4, offset: 0.3, speed: 3}
      behavior: {tree: trees/fox.btree}
      scent.source: {lasts: 15}
  - name: hound
    components:
      transform: {position: [-8.5, 0.4, 5], scale: [0.6, 0.8, 1.3]}
      mesh: {asset: "builtin:cube", color: [0.9, 0.88, 0.82]}
      nav_agent: {radius: 0.4, offset: 0.4, speed: 4.5}
      senses: {sight: false, hearing: false, addons: {smell: 2.5}, target_key: quarry}
      behavior: {tree: trees/hound.btree}
