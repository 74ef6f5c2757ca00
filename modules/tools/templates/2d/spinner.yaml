  - name: spinner
    components:
      transform: {position: [-5, 4, 0]}
      sprite: {color: [0.65, 0.4, 0.85]}
      script.Spinner: {speed: 90, axis: [0, 0, 1]}
