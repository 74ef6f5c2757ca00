# It faces +Z.
format: 1
entities:
  - name: painting
    components:
      transform: {scale: [1.7, 1.2, 0.08]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/lamplit.material, shadows: false}
  - name: canvas
    parent: painting
    components:
      transform: {position: [0, 0, 0.3], scale: [0.88, 0.82, 1]}
      mesh: {color: [0.15, 0.35, 0.55], material: materials/lamplit.material, shadows: false}
  - name: land
    parent: painting
    components:
      transform: {position: [0, -0.27, 0.4], scale: [0.88, 0.28, 1]}
      mesh: {color: [0.12, 0.2, 0.25], material: materials/lamplit.material, shadows: false}
  - name: sun
    parent: painting
    components:
      transform: {position: [0.18, 0.1, 0.5], scale: [0.17, 0.24, 1]}
      mesh: {asset: "builtin:sphere", color: [1, 0.85, 0.55], material: materials/lamplit.material, shadows: false}
