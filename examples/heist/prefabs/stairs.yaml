# Three metres wide, rising 2.8 m along -Z. Feet walk on the unseen ramp.
format: 1
entities:
  - {name: stairs, components: {transform: {}}}
  - name: ramp
    parent: stairs
    components:
      transform: {position: [0, 1.309, -3.042], rotation: [25.02, 0, 0], scale: [3, 0.2, 6.621]}
      collider3d: {}
      nav_source: {}
  - name: side
    parent: stairs
    components:
      transform: {position: [1.6, 1.95, -3], scale: [0.2, 3.9, 6]}
      collider3d: {}
      nav_obstacle: {}
  - name: banister
    parent: stairs
    components:
      transform: {position: [1.6, 1.65, -3], rotation: [25.02, 0, 0], scale: [0.25, 1.3, 6.621]}
      mesh: {color: [0.56, 0.55, 0.66]}
  - name: step 1
    parent: stairs
    components:
      transform: {position: [0.1, 0.07, -0.25], scale: [3.2, 0.14, 0.5]}
      mesh: {color: [0.62, 0.17, 0.24], material: materials/lamplit.material}
  - name: step 2
    parent: stairs
    components:
      transform: {position: [0.1, 0.187, -0.75], scale: [3.2, 0.373, 0.5]}
      mesh: {color: [0.55, 0.13, 0.2], material: materials/lamplit.material}
  - name: step 3
    parent: stairs
    components:
      transform: {position: [0.1, 0.303, -1.25], scale: [3.2, 0.607, 0.5]}
      mesh: {color: [0.62, 0.17, 0.24], material: materials/lamplit.material}
  - name: step 4
    parent: stairs
    components:
      transform: {position: [0.1, 0.42, -1.75], scale: [3.2, 0.84, 0.5]}
      mesh: {color: [0.55, 0.13, 0.2], material: materials/lamplit.material}
  - name: step 5
    parent: stairs
    components:
      transform: {position: [0.1, 0.537, -2.25], scale: [3.2, 1.073, 0.5]}
      mesh: {color: [0.62, 0.17, 0.24], material: materials/lamplit.material}
  - name: step 6
    parent: stairs
    components:
      transform: {position: [0.1, 0.653, -2.75], scale: [3.2, 1.307, 0.5]}
      mesh: {color: [0.55, 0.13, 0.2], material: materials/lamplit.material}
  - name: step 7
    parent: stairs
    components:
      transform: {position: [0.1, 0.77, -3.25], scale: [3.2, 1.54, 0.5]}
      mesh: {color: [0.62, 0.17, 0.24], material: materials/lamplit.material}
  - name: step 8
    parent: stairs
    components:
      transform: {position: [0.1, 0.887, -3.75], scale: [3.2, 1.773, 0.5]}
      mesh: {color: [0.55, 0.13, 0.2], material: materials/lamplit.material}
  - name: step 9
    parent: stairs
    components:
      transform: {position: [0.1, 1.003, -4.25], scale: [3.2, 2.007, 0.5]}
      mesh: {color: [0.62, 0.17, 0.24], material: materials/lamplit.material}
  - name: step 10
    parent: stairs
    components:
      transform: {position: [0.1, 1.12, -4.75], scale: [3.2, 2.24, 0.5]}
      mesh: {color: [0.55, 0.13, 0.2], material: materials/lamplit.material}
  - name: step 11
    parent: stairs
    components:
      transform: {position: [0.1, 1.237, -5.25], scale: [3.2, 2.473, 0.5]}
      mesh: {color: [0.62, 0.17, 0.24], material: materials/lamplit.material}
  - name: step 12
    parent: stairs
    components:
      transform: {position: [0.1, 1.353, -5.75], scale: [3.2, 2.707, 0.5]}
      mesh: {color: [0.55, 0.13, 0.2], material: materials/lamplit.material}
