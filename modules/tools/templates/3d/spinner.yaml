  - name: spinner
    components:
      transform: {position: [-3, 1.2, 1]}
      mesh: {asset: "builtin:cube", color: [0.65, 0.4, 0.85]}
      script.Spinner: {speed: 90}
