# The middle of the hall.
format: 1
entities:
  - name: statue
    components:
      transform: {}
      collider3d: {half_extents: [1.1, 0.55, 1.1], offset: [0, 0.55, 0]}
      nav_obstacle: {}
  - name: plinth
    parent: statue
    components:
      transform: {position: [0, 0.5, 0], scale: [2.2, 1, 2.2]}
      mesh: {color: [0.72, 0.7, 0.74], material: materials/lamplit.material}
  - name: stand
    parent: statue
    components:
      transform: {position: [0, 1.1, 0], scale: [1.3, 0.2, 1.3]}
      mesh: {asset: "builtin:cylinder", color: [0.09, 0.1, 0.16], material: materials/lamplit.material}
  - name: globe
    parent: statue
    components:
      transform: {position: [0, 1.8, 0], scale: [1.2, 1.2, 1.2]}
      mesh: {asset: "builtin:sphere", color: [0.95, 0.72, 0.3], material: materials/lamplit.material}
  - name: ring
    parent: statue
    components:
      transform: {position: [0, 1.8, 0], rotation: [12, 0, 22], scale: [2, 0.04, 2]}
      mesh: {asset: "builtin:cylinder", color: [0.8, 0.5, 0.25], material: materials/lamplit.material}
