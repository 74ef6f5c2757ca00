# A lamp post.
format: 1
entities:
  - {name: lamp, components: {transform: {}}}
  - name: post
    parent: lamp
    components:
      transform: {position: [0, 1.2, 0], scale: [0.1, 2.4, 0.1]}
      mesh: {color: [0.09, 0.1, 0.16]}
  - name: lantern
    parent: lamp
    components:
      transform: {position: [0, 2.5, 0], scale: [0.3, 0.36, 0.3]}
      mesh: {color: [1, 0.88, 0.6], material: materials/glow.material, shadows: false}
  - name: lid
    parent: lamp
    components:
      transform: {position: [0, 2.71, 0], scale: [0.3, 0.06, 0.3]}
      mesh: {color: [0.09, 0.1, 0.16]}
  - {name: lamplight, parent: lamp, prefab: prefabs/pool.yaml, components: {transform: {position: [0, 0.03, 0]}}}
