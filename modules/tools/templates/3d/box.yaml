# A prefab. Save it while the game runs, and its instances follow.
format: 1
entities:
  - name: box
    components:
      transform: {}
      mesh: {asset: "builtin:cube", color: [0.9, 0.55, 0.2]}
      body3d: {kind: dynamic}
      collider3d: {}
      game.health: {points: 20}
