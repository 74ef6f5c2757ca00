# One more to throw.
format: 1
entities:
  - name: spare bottle
    components:
      transform: {}
      collider3d: {shape: sphere, radius: 0.5, trigger: true}
      script.Loot: {prize: bottle}
  - name: glass
    parent: spare bottle
    components:
      transform: {position: [0, 0.2, 0], scale: [0.18, 0.34, 0.18]}
      mesh: {asset: "builtin:cylinder", color: [0.3, 0.85, 0.5], material: materials/glow.material, shadows: false}
  - name: neck
    parent: spare bottle
    components:
      transform: {position: [0, 0.45, 0], scale: [0.07, 0.2, 0.07]}
      mesh: {asset: "builtin:cylinder", color: [0.3, 0.85, 0.5], material: materials/glow.material, shadows: false}
