# A bottle in flight.
format: 1
entities:
  - name: bottle
    components:
      transform: {}
      body3d: {continuous: true}
      collider3d: {shape: sphere, radius: 0.12, layer: thrown, ignores: [thief]}
      script.Bottle: {}
  - name: glass
    parent: bottle
    components:
      transform: {scale: [0.18, 0.34, 0.18]}
      mesh: {asset: "builtin:cylinder", color: [0.3, 0.85, 0.5], material: materials/glow.material, shadows: false}
  - name: neck
    parent: bottle
    components:
      transform: {position: [0, 0.25, 0], scale: [0.07, 0.2, 0.07]}
      mesh: {asset: "builtin:cylinder", color: [0.3, 0.85, 0.5], material: materials/glow.material, shadows: false}
