format: 1
entities:
  - name: wolf
    components:
      transform: {scale: [0.7, 1, 1.4]}
      mesh: {asset: "builtin:cube", color: [0.75, 0.08, 0.1]}
      perceivable: {types: [wolf]}
      senses: {sight_range: 12, fov: 140, sight_types: [sheep], hearing: false, touch: false, target_key: prey}
      nav_agent: {radius: 0.4, offset: 0.5, speed: 2}
      behavior: {tree: trees/wolf.btree, interval: 0.1}
