format: 1
entities:
  - name: hero
    prefab: prefabs/figure.yaml
    components:
      body2d: {kind: kinematic}
      collider2d: {shape: circle, radius: 0.3}
      character2d: {}
      perceivable: {types: [player]}
      script.Hero: {}
