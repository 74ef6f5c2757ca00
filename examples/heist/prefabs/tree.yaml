# A clipped tree.
format: 1
entities:
  - name: tree
    components:
      transform: {}
      collider3d: {half_extents: [0.2, 1, 0.2], offset: [0, 1, 0]}
      nav_obstacle: {}
  - name: trunk
    parent: tree
    components:
      transform: {position: [0, 0.6, 0], scale: [0.3, 1.2, 0.3]}
      mesh: {color: [0.48, 0.29, 0.2]}
  - name: crown
    parent: tree
    components:
      transform: {position: [0, 1.8, 0], scale: [1.7, 1.6, 1.7]}
      mesh: {asset: "builtin:sphere", color: [0.18, 0.45, 0.34]}
