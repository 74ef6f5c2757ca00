format: 1
entities:
  - name: coin
    tags: [coin]
    components:
      transform: {scale: [0.8, 0.8, 0.2]}
      mesh: {asset: "builtin:sphere", color: [1, 0.8, 0.15]}
      collider3d: {trigger: true}
      script.Coin: {}
