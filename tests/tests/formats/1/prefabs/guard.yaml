format: 1
entities:
  - name: guard
    tags: [guard]
    components:
      transform: {}
      light: {kind: point}
      nav_agent: {radius: 0.4, speed: 2}
      senses: {sight_range: 12, fov: 120}
      behavior: {tree: trees/guard.btree, team: watch}
  - name: hat
    parent: guard
  - name: lamp
    parent: guard
    prefab: prefabs/lamp.yaml
    components:
      transform: {position: [0, 1, 0]}
