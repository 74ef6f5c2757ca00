# It holds up the gallery.
format: 1
entities:
  - name: column
    components:
      transform: {}
      collider3d: {half_extents: [0.3, 1.25, 0.3], offset: [0, 1.25, 0]}
      nav_obstacle: {}
  - name: shaft
    parent: column
    components:
      transform: {position: [0, 1.25, 0], scale: [0.55, 2.5, 0.55]}
      mesh: {asset: "builtin:cylinder", color: [0.72, 0.7, 0.74], material: materials/lamplit.material}
  - name: foot
    parent: column
    components:
      transform: {position: [0, 0.12, 0], scale: [0.75, 0.24, 0.75]}
      mesh: {color: [0.72, 0.7, 0.74], material: materials/lamplit.material}
