# A prefab. Save it while the game runs, and its instances follow.
format: 1
entities:
  - name: box
    components:
      transform: {}
      # For a picture in place of the plain colour, add `texture: assets/box.png`.
      sprite: {color: [0.9, 0.55, 0.2]}
      body2d: {kind: dynamic}
      collider2d: {}
      game.health: {points: 20}
