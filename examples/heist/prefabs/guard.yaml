# Give each one a `route`. Its eye is low, so that all cover hides the thief and the cone on the floor tells the truth.
format: 1
entities:
  - name: guard
    tags: [guard]
    components:
      transform: {}
      nav_agent: {radius: 0.35, speed: 1.5, turn_speed: 260}
      senses:
        interval: 0.1
        eye: [0, 0.9, 0]
        sight_range: 6
        lose_range: 9
        fov: 70
        blocked_by: [default]
        hearing_range: 14
        muffling: 0.3
        touch_range: 0.8
        forget_after: 15
        position_key: spot
      behavior: {tree: trees/guard.btree}
      script.Guard: {sign: sign, cone: cone}
  - name: cone
    parent: guard
    components:
      transform: {position: [0, 0.06, 0]}
      script.SightCone: {}
  - name: sign
    parent: guard
    components:
      transform: {position: [0, 1.9, 0]}
      text: {text: "", size: 1.1, anchor: bottom, outline: 0.08, billboard: true}
  - name: figure
    parent: guard
    components:
      transform: {}
      script.Gait: {}
  - name: coat
    parent: figure
    components:
      transform: {position: [0, 0.68, 0], scale: [0.78, 0.68, 0.66]}
      mesh: {asset: "builtin:capsule", color: [0.2, 0.42, 0.95], material: materials/lamplit.material}
  - name: belt
    parent: figure
    components:
      transform: {position: [0, 0.62, 0], scale: [0.81, 0.1, 0.69]}
      mesh: {asset: "builtin:cylinder", color: [0.95, 0.95, 0.9], material: materials/lamplit.material, shadows: false}
  - name: head
    parent: figure
    components:
      transform: {position: [0, 1.48, 0], scale: [0.52, 0.52, 0.52]}
      mesh: {asset: "builtin:sphere", color: [0.98, 0.76, 0.6], material: materials/lamplit.material}
  - name: cap
    parent: figure
    components:
      transform: {position: [0, 1.72, 0.02], scale: [0.6, 0.16, 0.6]}
      mesh: {asset: "builtin:cylinder", color: [0.2, 0.42, 0.95], material: materials/lamplit.material}
  - name: peak
    parent: figure
    components:
      transform: {position: [0, 1.66, -0.32], scale: [0.42, 0.04, 0.26]}
      mesh: {color: [0.09, 0.1, 0.16], material: materials/lamplit.material, shadows: false}
  - name: badge
    parent: figure
    components:
      transform: {position: [0, 1.75, -0.29], scale: [0.13, 0.11, 0.05]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/glow.material, shadows: false}
  - name: torch
    parent: figure
    components:
      transform: {position: [0.36, 0.9, -0.35], scale: [0.13, 0.13, 0.45]}
      mesh: {color: [0.09, 0.1, 0.16], material: materials/lamplit.material, shadows: false}
  - name: lens
    parent: figure
    components:
      transform: {position: [0.36, 0.9, -0.6], scale: [0.18, 0.18, 0.08]}
      mesh: {color: [1, 0.98, 0.85], material: materials/glow.material, shadows: false}
