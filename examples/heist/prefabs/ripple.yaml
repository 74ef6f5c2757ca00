# The ring that a noise makes.
format: 1
entities:
  - name: ripple
    components:
      transform: {rotation: [-90, 0, 0]}
      disc: {radius: 0, color: [1, 1, 1, 0]}
      script.Ripple: {}
