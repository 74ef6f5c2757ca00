# Cover outdoors. Scale it.
format: 1
entities:
  - name: hedge
    components:
      transform: {}
      mesh: {color: [0.2, 0.5, 0.32]}
      collider3d: {}
      nav_obstacle: {}
