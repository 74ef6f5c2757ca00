format: 1
entities:
  - name: sheep
    components:
      transform: {scale: [0.6, 0.6, 0.9]}
      mesh: {asset: "builtin:cube", color: [0.95, 0.93, 0.86]}
      perceivable: {types: [sheep]}
      senses: {sight_range: 7, lose_range: 9, fov: 300, sight_types: [wolf], hearing: false, touch: false, target_key: wolf}
      nav_agent: {radius: 0.4, offset: 0.3, speed: 1.5}
      behavior: {tree: trees/sheep.btree, interval: 0.1}
      script.Sheep: {}
