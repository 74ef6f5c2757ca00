format: 1
# Clients get its looks and its motion. Its senses, its tree and its agent stay on the server.
entities:
  - name: warden
    prefab: prefabs/figure.yaml
    components:
      sprite: {color: [0.45, 0.4, 0.55]}
      senses: {flat: true, sight_range: 3, lose_range: 4.5, fov: 360, sight_types: [player], target_key: guest}
      nav_agent: {radius: 0.3, speed: 1.5, stopping_distance: 0.2}
      behavior: {tree: trees/warden.btree}
      script.Warden: {}
