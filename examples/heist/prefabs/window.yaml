# Moonlit glass. It faces +Z.
format: 1
entities:
  - name: window
    components:
      transform: {scale: [1.2, 1.8, 0.06]}
      mesh: {color: [0.42, 0.56, 0.9], material: materials/glow.material, shadows: false}
  - name: mullion
    parent: window
    components:
      transform: {position: [0, 0, 0.5], scale: [0.07, 1, 1]}
      mesh: {color: [0.09, 0.1, 0.16], shadows: false}
  - name: transom
    parent: window
    components:
      transform: {position: [0, 0.15, 0.5], scale: [1, 0.05, 1]}
      mesh: {color: [0.09, 0.1, 0.16], shadows: false}
