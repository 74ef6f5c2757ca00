# The way out. It faces -X.
format: 1
entities:
  - name: van
    components:
      transform: {}
      collider3d: {half_extents: [1.9, 0.95, 0.9], offset: [0, 0.95, 0]}
      nav_obstacle: {}
  - name: hold
    parent: van
    components:
      transform: {position: [0.5, 1.1, 0], scale: [2.8, 1.6, 1.8]}
      mesh: {color: [0.85, 0.3, 0.25], material: materials/lamplit.material}
  - name: cab
    parent: van
    components:
      transform: {position: [-1.4, 0.75, 0], scale: [1, 0.9, 1.75]}
      mesh: {color: [0.85, 0.3, 0.25], material: materials/lamplit.material}
  - name: windscreen
    parent: van
    components:
      transform: {position: [-1.2, 1.45, 0], scale: [0.6, 0.55, 1.6]}
      mesh: {color: [0.12, 0.2, 0.32], material: materials/lamplit.material}
  - name: roof
    parent: van
    components:
      transform: {position: [0.5, 1.93, 0], scale: [2.7, 0.08, 1.7]}
      mesh: {color: [0.92, 0.88, 0.8], material: materials/lamplit.material}
  - name: lettering
    parent: van
    components:
      transform: {position: [0.5, 1.25, 0.91]}
      text: {text: LAUNDRY, size: 0.42, color: [0.95, 0.9, 0.8]}
  - name: front wheels
    parent: van
    components:
      transform: {position: [-1.2, 0.35, 0], rotation: [90, 0, 0], scale: [0.7, 1.9, 0.7]}
      mesh: {asset: "builtin:cylinder", color: [0.09, 0.1, 0.16], material: materials/lamplit.material}
  - name: rear wheels
    parent: van
    components:
      transform: {position: [1.1, 0.35, 0], rotation: [90, 0, 0], scale: [0.7, 1.9, 0.7]}
      mesh: {asset: "builtin:cylinder", color: [0.09, 0.1, 0.16], material: materials/lamplit.material}
