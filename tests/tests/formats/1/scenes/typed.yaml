format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 4, 10], rotation: [-20, 0, 0]}
      camera: {fov: 50}
  - name: sun
    components:
      transform: {rotation: [-50, 30, 0]}
      light: {kind: directional}
  - name: floor
    tags: [ground, stone]
    components:
      transform: {position: [0, -0.5, 0]}
      mesh: {asset: "builtin:cube", color: [1, 0, 0, 1], material: materials/stone.material}
      collider3d: {shape: box, half_extents: [4, 0.5, 4]}
      nav_source: {}
      nav_mesh: {radius: 0.4, baked: level.navmesh}
  - name: ramp
    components:
      transform: {position: [2, 0, 2]}
      mesh: {asset: models/ramp.obj}
      collider3d: {shape: mesh, asset: models/ramp.obj}
  - name: crate
    components:
      transform: {position: [-2, 6, 2], scale: [1, 1, 1]}
      body3d: {kind: dynamic, velocity: [0, 0, 0]}
      collider3d: {shape: box, half_extents: [0.5, 0.5, 0.5], trigger: false}
      perceivable: {types: [loot]}
      health: {points: 40, mood: angry, title: Olé, scars: [1, 2], purse: {gold: 3}, home: [1, 2, 3], shield: {layers: 2}}
  - name: Bruno
    prefab: prefabs/guard.yaml
    components:
      transform: {position: [-3, 0, -3], rotation: [0, 180, 0]}
      behavior: {blackboard: {coins: 5}}
      healer: {patient: crate}
    without: [light]
    overrides:
      hat: {removed: true}
      lamp/bulb: {name: spark, components: {transform: {scale: [2, 2, 2]}}}
  - name: moth
    parent: Bruno/lamp
    components:
      script.Witness: {speed: 4, friend: crate}
      wings: {span: 3}
  - name: yard
    components:
      transform: {position: [0, -20, 0]}
      tilemap:
        map: maps/yard.tmx
        tilesets: [{texture: textures/tiles.png, first: 5, tile_size: [2, 2], solid: [6]}]
        layers: [{name: top, rows: [[5, 6], [0, 6]]}]
  - name: ball
    components:
      transform: {position: [1.5, -18, 0]}
      body2d: {}
      collider2d: {shape: circle, radius: 0.25}
