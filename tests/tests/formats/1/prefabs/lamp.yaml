format: 1
entities:
  - name: lamp
    components:
      transform: {}
  - name: bulb
    parent: lamp
    components:
      transform: {position: [0, 0.25, 0]}
      health: {points: 1}
