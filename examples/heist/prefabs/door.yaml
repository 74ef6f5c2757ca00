# Two sliding leaves, for a gap of two metres along X.
format: 1
entities:
  - name: door
    components:
      transform: {}
      nav_door: {half_extents: [1, 1, 0.3], open: true}
      script.Door: {left: left leaf, right: right leaf}
  - name: left leaf
    parent: door
    components:
      transform: {position: [-0.5, 0.8, 0], scale: [1, 1.6, 0.14]}
      mesh: {color: [0.75, 0.42, 0.22], material: materials/lamplit.material}
      body3d: {kind: kinematic}
      collider3d: {}
  - name: right leaf
    parent: door
    components:
      transform: {position: [0.5, 0.8, 0], scale: [1, 1.6, 0.14]}
      mesh: {color: [0.75, 0.42, 0.22], material: materials/lamplit.material}
      body3d: {kind: kinematic}
      collider3d: {}
  - name: left post
    parent: door
    components:
      transform: {position: [-1.12, 0.95, 0], scale: [0.24, 1.9, 0.55]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/lamplit.material}
  - name: right post
    parent: door
    components:
      transform: {position: [1.12, 0.95, 0], scale: [0.24, 1.9, 0.55]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/lamplit.material}
