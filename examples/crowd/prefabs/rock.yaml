format: 1
entities:
  - name: rock
    components:
      transform: {scale: [3, 2, 3]}
      mesh: {asset: "builtin:cube", color: [0.5, 0.52, 0.56]}
      collider3d: {}
      nav_source: {}
