format: 1
versions: {healer: 1, health: 1, script.Witness: 1}
entities:
  - id: 1
    name: eye
    components:
      transform: {position: [0.0, 4.0, 10.0], rotation: [-20.0, 0.0, 0.0]}
      camera: {fov: 50.0}
  - id: 2
    name: sun
    components:
      transform: {rotation: [-50.0, 30.0, 0.0]}
      light: {}
  - id: 3
    name: floor
    tags: [ground, stone]
    components:
      transform: {position: [0.0, -0.5, 0.0]}
      collider3d: {half_extents: [4.0, 0.5, 4.0]}
      mesh: {color: [1.0, 0.0, 0.0, 1.0], material: materials/stone.material}
      nav_mesh: {baked: level.navmesh}
      nav_source: {}
  - id: 4
    name: ramp
    components:
      transform: {position: [2.0, 0.0, 2.0]}
      collider3d: {shape: mesh, asset: models/ramp.obj}
      mesh: {asset: models/ramp.obj}
  - id: 5
    name: crate
    components:
      transform: {position: [-2.0, 6.0, 2.0]}
      body3d: {}
      collider3d: {}
      health:
        points: 40.0
        mood: angry
        title: Olé
        scars: [1, 2]
        purse: {gold: 3}
        home: [1.0, 2.0, 3.0]
        shield: {layers: 2, tint: [1.0, 1.0, 1.0, 1.0]}
      perceivable: {types: [loot]}
  - id: 6
    prefab: prefabs/guard.yaml
    name: Bruno
    components:
      transform: {position: [-3.0, 0.0, -3.0], rotation: [0.0, 180.0, 0.0]}
      behavior:
        blackboard: {coins: 5}
      healer: {patient: "5"}
    without: [light]
    ids: {hat: 7, lamp: 8, lamp/bulb: 9}
    overrides:
      hat: {removed: true}
      lamp/bulb:
        name: spark
        components:
          transform: {scale: [2.0, 2.0, 2.0]}
  - id: 10
    name: moth
    parent: 8
    components:
      script.Witness: {speed: 4.0, friend: "5"}
      wings: {span: 3}
  - id: 11
    name: yard
    components:
      transform: {position: [0.0, -20.0, 0.0]}
      collider2d:
        shape: boxes
        points:
          - [1.0, -0.0]
          - [2.0, -2.0]
          - [1.0, -0.0]
          - [2.0, -2.0]
      tilemap:
        map: maps/yard.tmx
        tilesets:
          - texture: textures/tiles.png
            first: 5
            tile_size: [2.0, 2.0]
            margin: 0
            spacing: 0
            solid: [6]
            smooth: false
        layers:
          - name: top
            rows:
              - [5, 6]
              - [0, 6]
            offset: [0.0, 0.0]
            color: [1.0, 1.0, 1.0, 1.0]
            layer: 0
            solid: null
  - id: 12
    name: ball
    components:
      transform: {position: [1.5, -18.0, 0.0]}
      body2d: {}
      collider2d: {shape: circle, radius: 0.25}
