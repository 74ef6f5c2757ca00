# The player.
format: 1
entities:
  - name: thief
    tags: [thief]
    components:
      transform: {}
      body3d: {kind: kinematic}
      collider3d: {shape: capsule, radius: 0.3, half_height: 0.45, offset: [0, 0.75, 0], layer: thief}
      character3d: {}
      perceivable: {types: [thief], points: [[0, 0.9, 0]], detectable: false}
      audio_listener: {}
      script.Thief: {}
  - name: marker
    parent: thief
    components:
      transform: {position: [0, 0.07, 0], rotation: [-90, 0, 0]}
      disc: {radius: 0.55, inner_radius: 0.48, color: [1, 1, 1, 0.7]}
  - name: figure
    parent: thief
    components:
      transform: {}
      script.Gait: {}
  - name: jumper
    parent: figure
    components:
      transform: {position: [0, 0.58, 0], scale: [0.6, 0.58, 0.54]}
      mesh: {asset: "builtin:capsule", color: [0.09, 0.1, 0.16], material: materials/lamplit.material}
  - name: low stripe
    parent: figure
    components:
      transform: {position: [0, 0.42, 0], scale: [0.62, 0.1, 0.56]}
      mesh: {asset: "builtin:cylinder", color: [1, 1, 1], material: materials/lamplit.material, shadows: false}
  - name: middle stripe
    parent: figure
    components:
      transform: {position: [0, 0.62, 0], scale: [0.62, 0.1, 0.56]}
      mesh: {asset: "builtin:cylinder", color: [1, 1, 1], material: materials/lamplit.material, shadows: false}
  - name: high stripe
    parent: figure
    components:
      transform: {position: [0, 0.82, 0], scale: [0.62, 0.1, 0.56]}
      mesh: {asset: "builtin:cylinder", color: [1, 1, 1], material: materials/lamplit.material, shadows: false}
  - name: head
    parent: figure
    components:
      transform: {position: [0, 1.28, 0], scale: [0.48, 0.48, 0.48]}
      mesh: {asset: "builtin:sphere", color: [0.98, 0.76, 0.6], material: materials/lamplit.material}
  - name: mask
    parent: figure
    components:
      transform: {position: [0, 1.3, -0.02], scale: [0.5, 0.12, 0.5]}
      mesh: {asset: "builtin:cylinder", color: [0.09, 0.1, 0.16], material: materials/lamplit.material, shadows: false}
  - name: hat
    parent: figure
    components:
      transform: {position: [0, 1.47, 0.03], scale: [0.48, 0.32, 0.48]}
      mesh: {asset: "builtin:sphere", color: [1, 0.3, 0.25], material: materials/lamplit.material}
  - name: sack
    parent: figure
    components:
      transform: {position: [0, 0.85, 0.4], scale: [0.5, 0.55, 0.42]}
      mesh: {asset: "builtin:sphere", color: [0.85, 0.68, 0.42], material: materials/lamplit.material}
