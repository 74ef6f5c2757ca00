# Cover indoors, with a vase on it.
format: 1
entities:
  - name: showcase
    components:
      transform: {}
      collider3d: {half_extents: [1, 0.55, 0.5], offset: [0, 0.55, 0]}
      nav_obstacle: {}
  - name: cabinet
    parent: showcase
    components:
      transform: {position: [0, 0.5, 0], scale: [2, 1, 1]}
      mesh: {color: [0.48, 0.29, 0.2], material: materials/lamplit.material}
  - name: rim
    parent: showcase
    components:
      transform: {position: [0, 1.03, 0], scale: [2.1, 0.08, 1.1]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/lamplit.material, shadows: false}
  - name: cloth
    parent: showcase
    components:
      transform: {position: [0, 1.06, 0], scale: [1.9, 0.06, 0.9]}
      mesh: {color: [0.1, 0.3, 0.36], material: materials/lamplit.material, shadows: false}
  - name: vase
    parent: showcase
    components:
      transform: {position: [-0.45, 1.33, 0], scale: [0.48, 0.5, 0.48]}
      mesh: {asset: "builtin:sphere", color: [0.9, 0.45, 0.25], material: materials/lamplit.material}
  - name: neck
    parent: showcase
    components:
      transform: {position: [-0.45, 1.62, 0], scale: [0.2, 0.25, 0.2]}
      mesh: {asset: "builtin:cylinder", color: [0.9, 0.45, 0.25], material: materials/lamplit.material, shadows: false}
  - name: idol
    parent: showcase
    components:
      transform: {position: [0.45, 1.28, 0], rotation: [35, 20, 45], scale: [0.3, 0.3, 0.3]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/lamplit.material}
