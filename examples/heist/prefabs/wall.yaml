# A box with a dark top. Scale it.
format: 1
entities:
  - name: wall
    components:
      transform: {}
      mesh: {color: [0.56, 0.55, 0.66]}
      collider3d: {}
      nav_obstacle: {}
  - name: top
    parent: wall
    components:
      transform: {position: [0, 0.51, 0], scale: [1.002, 0.02, 1.002]}
      mesh: {color: [0.16, 0.16, 0.26], shadows: false}
