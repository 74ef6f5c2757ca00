# The museum. The garden is to the south (+Z), and the gallery and the vault are upstairs to the north.
format: 1
entities:
  - name: rules
    components:
      script.Rules: {thief: thief, exit: exit}
      audio_source: {asset: sounds/theme.wav, looping: true, bus: music}
  - {name: screens, prefab: prefabs/screens.yaml}
  - name: eye
    components:
      transform: {position: [-6.5, 15, 19], rotation: [-50, 0, 0]}
      camera: {fov: 44, background: [0.03, 0.04, 0.09]}
      follow_camera: {target: thief, offset: [0, 15.5, 10], lag: 0.25}
  - name: moon
    components:
      transform: {rotation: [-52, -38, 0]}
      light: {kind: directional, color: [0.7, 0.76, 1], intensity: 0.62, shadow_distance: 30}
      sky: {zenith: [0.3, 0.36, 0.66], horizon: [0.26, 0.28, 0.5], ground: [0.1, 0.1, 0.18], ambient: 0.8}
  - {name: thief, prefab: prefabs/thief.yaml, components: {transform: {position: [-6.5, 0.02, 11], rotation: [0, -90, 0]}}}
  - name: Bruno
    prefab: prefabs/guard.yaml
    components:
      transform: {position: [-4, 0, 7.2], rotation: [0, -90, 0]}
      behavior: {blackboard: {route: garden round}}
  - name: Ada
    prefab: prefabs/guard.yaml
    components:
      transform: {position: [3.5, 0, 1], rotation: [0, 0, 0]}
      behavior: {blackboard: {route: hall round}}
  - name: Otto
    prefab: prefabs/guard.yaml
    components:
      transform: {position: [9.5, 0, 0], rotation: [0, 180, 0]}
      behavior: {blackboard: {route: office round}}
  - name: Vera
    prefab: prefabs/guard.yaml
    components:
      transform: {position: [2, 2.8, -7], rotation: [0, -90, 0]}
      behavior: {blackboard: {route: gallery round}}

  - {name: garden round}
  - {name: garden stop 1, parent: garden round, components: {transform: {position: [8, 0, 7.2]}}}
  - {name: garden stop 2, parent: garden round, components: {transform: {position: [-6, 0, 7.2]}}}

  - {name: hall round}
  - {name: hall stop 1, parent: hall round, components: {transform: {position: [3.5, 0, -2.5]}}}
  - {name: hall stop 2, parent: hall round, components: {transform: {position: [-5.5, 0, -2.5]}}}
  - {name: hall stop 3, parent: hall round, components: {transform: {position: [-5.5, 0, 2.5]}}}
  - {name: hall stop 4, parent: hall round, components: {transform: {position: [3.5, 0, 2.5]}}}

  - {name: office round}
  - {name: office stop 1, parent: office round, components: {transform: {position: [10, 0, 2.5]}}}
  - {name: office stop 2, parent: office round, components: {transform: {position: [9, 0, -1]}}}
  - {name: office stop 3, parent: office round, components: {transform: {position: [5, 0, -1]}}}
  - {name: office stop 4, parent: office round, components: {transform: {position: [9, 0, -1]}}}

  - {name: gallery round}
  - {name: gallery stop 1, parent: gallery round, components: {transform: {position: [10, 2.8, -7]}}}
  - {name: gallery stop 2, parent: gallery round, components: {transform: {position: [-7, 2.8, -7]}}}
  - {name: gallery stop 3, parent: gallery round, components: {transform: {position: [-7, 2.8, -12.3]}}}
  - {name: gallery stop 4, parent: gallery round, components: {transform: {position: [2.5, 2.8, -12.3]}}}
  - {name: gallery stop 5, parent: gallery round, components: {transform: {position: [2.5, 2.8, -7]}}}

  - {name: garden}
  - name: grounds
    parent: garden
    components:
      transform: {position: [0, -0.35, -15], scale: [90, 0.5, 90]}
      mesh: {color: [0.1, 0.2, 0.19], shadows: false}
      collider3d: {}
  - name: pavement
    parent: garden
    components:
      transform: {position: [0, -0.25, 14.6], scale: [90, 0.5, 1.6]}
      mesh: {color: [0.36, 0.37, 0.46], material: materials/paving.material, shadows: false}
  - name: road
    parent: garden
    components:
      transform: {position: [0, -0.29, 18.7], scale: [90, 0.42, 6.6]}
      mesh: {color: [0.14, 0.15, 0.21], shadows: false}
  - name: road line
    parent: garden
    components:
      transform: {position: [0, -0.085, 17.975], scale: [90, 0.03, 0.15]}
      mesh: {color: [0.7, 0.62, 0.4], shadows: false}
  - {name: street lamp, parent: garden, prefab: prefabs/lamp.yaml, components: {transform: {position: [7, 0, 15]}}}
  - name: park tree 1
    parent: garden
    prefab: prefabs/tree.yaml
    components:
      transform: {position: [-16, -0.1, 11], scale: [1.5, 1.5, 1.5]}
  - name: park tree 2
    parent: garden
    prefab: prefabs/tree.yaml
    components:
      transform: {position: [-17, -0.1, 5], scale: [1.5, 1.5, 1.5]}
  - name: park tree 3
    parent: garden
    prefab: prefabs/tree.yaml
    components:
      transform: {position: [-16, -0.1, -1], scale: [1.5, 1.5, 1.5]}
  - name: park tree 4
    parent: garden
    prefab: prefabs/tree.yaml
    components:
      transform: {position: [-17.5, -0.1, -7], scale: [1.5, 1.5, 1.5]}
  - name: park tree 5
    parent: garden
    prefab: prefabs/tree.yaml
    components:
      transform: {position: [16, -0.1, 9], scale: [1.5, 1.5, 1.5]}
  - name: park tree 6
    parent: garden
    prefab: prefabs/tree.yaml
    components:
      transform: {position: [17, -0.1, 3], scale: [1.5, 1.5, 1.5]}
  - name: park tree 7
    parent: garden
    prefab: prefabs/tree.yaml
    components:
      transform: {position: [16, -0.1, -4], scale: [1.5, 1.5, 1.5]}
  - name: lawn
    parent: garden
    components:
      transform: {position: [0, -0.25, 9], scale: [26, 0.5, 8]}
      mesh: {color: [0.25, 0.47, 0.32], material: materials/lawn.material, shadows: false}
      collider3d: {}
      nav_source: {}
  - name: terrace
    parent: garden
    components:
      transform: {position: [0, -0.018, 6.7], scale: [26, 0.065, 3.4]}
      mesh: {color: [0.52, 0.52, 0.6], material: materials/paving.material, shadows: false}
  - name: path
    parent: garden
    components:
      transform: {position: [1.5, -0.018, 10.7], scale: [2.6, 0.065, 4.6]}
      mesh: {color: [0.52, 0.52, 0.6], material: materials/paving.material, shadows: false}
  - name: west hedge
    parent: garden
    prefab: prefabs/hedge.yaml
    components:
      transform: {position: [-4, 0.575, 9.3], scale: [8, 1.15, 0.8]}
  - name: east hedge
    parent: garden
    prefab: prefabs/hedge.yaml
    components:
      transform: {position: [6, 0.575, 9.3], scale: [6, 1.15, 0.8]}
  - name: west bounds
    parent: garden
    prefab: prefabs/hedge.yaml
    components:
      transform: {position: [-13.4, 0.575, 9.5], scale: [0.8, 1.15, 8.6]}
  - name: east bounds
    parent: garden
    prefab: prefabs/hedge.yaml
    components:
      transform: {position: [13.4, 0.575, 9.5], scale: [0.8, 1.15, 8.6]}
  - name: south bounds
    parent: garden
    prefab: prefabs/hedge.yaml
    components:
      transform: {position: [0, 0.5, 13.4], scale: [26, 1, 0.8]}
  - {name: van, parent: garden, prefab: prefabs/van.yaml, components: {transform: {position: [-10.4, 0, 11.5]}}}
  - {name: west lamp, parent: garden, prefab: prefabs/lamp.yaml, components: {transform: {position: [-7.7, 0, 9.3]}}}
  - {name: gate lamp, parent: garden, prefab: prefabs/lamp.yaml, components: {transform: {position: [3.3, 0, 9.3]}}}
  - {name: east tree, parent: garden, prefab: prefabs/tree.yaml, components: {transform: {position: [11.3, 0, 11.3]}}}
  - {name: lawn tree, parent: garden, prefab: prefabs/tree.yaml, components: {transform: {position: [6, 0, 12]}}}
  - {name: garden bottle, parent: garden, prefab: prefabs/spare_bottle.yaml, components: {transform: {position: [9, 0, 11.5]}}}
  - name: exit
    parent: garden
    components:
      transform: {position: [-6.9, 0.04, 11.1], rotation: [-90, 0, 0]}
      disc: {radius: 1.3, inner_radius: 1.18, color: [0.3, 1, 0.6]}
  - name: exit sign
    parent: garden
    components:
      transform: {position: [-6.9, 0.5, 12.3]}
      text: {text: EXIT, size: 0.42, color: [0.3, 1, 0.6], outline: 0.07, billboard: true}

  - {name: hall}
  - name: hall floor
    parent: hall
    components:
      transform: {position: [-3, -0.25, -1], scale: [20, 0.5, 12]}
      mesh: {color: [0.76, 0.68, 0.62], material: materials/marble.material, shadows: false}
      collider3d: {}
      nav_source: {}
  - name: front wall west
    parent: hall
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [-11.7, 0.85, 5], scale: [3.4, 1.7, 0.4]}
  - name: front wall
    parent: hall
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [-3.75, 0.85, 5], scale: [8.5, 1.7, 0.4]}
  - name: front wall east
    parent: hall
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [7.95, 0.85, 5], scale: [10.9, 1.7, 0.4]}
  - {name: side door, parent: hall, prefab: prefabs/door.yaml, components: {transform: {position: [-9, 0, 5]}}}
  - {name: front door, parent: hall, prefab: prefabs/door.yaml, components: {transform: {position: [1.5, 0, 5]}}}
  - name: west wall
    parent: hall
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [-13.2, 1.6, -0.1], scale: [0.4, 3.2, 9.8]}
  - name: east wall
    parent: hall
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [13.2, 1.6, -0.1], scale: [0.4, 3.2, 9.8]}
  - name: arcade wall
    parent: hall
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [0, 1.2, -10.5], scale: [26, 2.4, 7]}
      mesh: {color: [0.5, 0.2, 0.26]}
  - {name: stairs, parent: hall, prefab: prefabs/stairs.yaml, components: {transform: {position: [-11.5, 0, 1]}}}
  - name: stair wall
    parent: hall
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [-11.4, 1.2, -6], scale: [3.2, 2.4, 2]}
  - {name: column 1, parent: hall, prefab: prefabs/column.yaml, components: {transform: {position: [-6.5, 0, -5.3]}}}
  - {name: column 2, parent: hall, prefab: prefabs/column.yaml, components: {transform: {position: [-2.8, 0, -5.3]}}}
  - {name: column 3, parent: hall, prefab: prefabs/column.yaml, components: {transform: {position: [0.8, 0, -5.3]}}}
  - {name: column 4, parent: hall, prefab: prefabs/column.yaml, components: {transform: {position: [4.5, 0, -5.3]}}}
  - {name: hall painting 1, parent: hall, prefab: prefabs/painting.yaml, components: {transform: {position: [-8, 1, -6.95]}}}
  - {name: hall painting 2, parent: hall, prefab: prefabs/painting.yaml, components: {transform: {position: [-4.6, 1, -6.95]}}}
  - {name: hall painting 3, parent: hall, prefab: prefabs/painting.yaml, components: {transform: {position: [-1, 1, -6.95]}}}
  - {name: hall painting 4, parent: hall, prefab: prefabs/painting.yaml, components: {transform: {position: [2.7, 1, -6.95]}}}
  - name: rug
    parent: hall
    components:
      transform: {position: [-1, 0.01, 0], scale: [6.4, 0.02, 3.4]}
      mesh: {color: [0.55, 0.13, 0.2], material: materials/lamplit.material, shadows: false}
  - {name: statue, parent: hall, prefab: prefabs/statue.yaml, components: {transform: {position: [-1, 0, 0]}}}
  - name: west showcase
    parent: hall
    prefab: prefabs/showcase.yaml
    components:
      transform: {position: [-7.4, 0, 0], rotation: [0, 90, 0]}
  - {name: north showcase, parent: hall, prefab: prefabs/showcase.yaml, components: {transform: {position: [-1, 0, -3.9]}}}
  - name: east showcase
    parent: hall
    prefab: prefabs/showcase.yaml
    components:
      transform: {position: [5.1, 0, 2.4], rotation: [0, 90, 0]}
  - name: west hall light
    parent: hall
    prefab: prefabs/pool.yaml
    components:
      transform: {position: [-5, 0.03, 0], scale: [8.75, 1, 8.75]}
  - name: east hall light
    parent: hall
    prefab: prefabs/pool.yaml
    components:
      transform: {position: [3, 0.03, -1], scale: [8.75, 1, 8.75]}
  - {name: arcade bottle, parent: hall, prefab: prefabs/spare_bottle.yaml, components: {transform: {position: [-8.8, 0, -6]}}}

  - {name: office}
  - name: office floor
    parent: office
    components:
      transform: {position: [10, -0.25, -1], scale: [6, 0.5, 12]}
      mesh: {color: [0.55, 0.38, 0.27], material: materials/parquet.material, shadows: false}
      collider3d: {}
      nav_source: {}
  - name: office wall south
    parent: office
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [7, 0.85, 2.4], scale: [0.4, 1.7, 4.8]}
  - name: office wall north
    parent: office
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [7, 0.85, -3.5], scale: [0.4, 1.7, 3]}
  - {name: office door, parent: office, prefab: prefabs/door.yaml, components: {transform: {position: [7, 0, -1], rotation: [0, 90, 0]}}}
  - {name: desk, parent: office, prefab: prefabs/showcase.yaml, components: {transform: {position: [10.4, 0, -3]}}}
  - name: office light
    parent: office
    prefab: prefabs/pool.yaml
    components:
      transform: {position: [10.1, 0.03, 0], scale: [6.5, 1, 6.5]}
  - name: key
    parent: office
    components:
      transform: {position: [11.8, 0.9, 0]}
      collider3d: {shape: sphere, radius: 0.7, trigger: true}
      script.Loot: {prize: key}
  - name: bow
    parent: key
    components:
      transform: {position: [-0.28, 0, 0], scale: [0.36, 0.08, 0.36]}
      mesh: {asset: "builtin:cylinder", color: [0.95, 0.72, 0.3], material: materials/glow.material, shadows: false}
  - name: shank
    parent: key
    components:
      transform: {position: [0.12, 0, 0], scale: [0.6, 0.08, 0.09]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/glow.material, shadows: false}
  - name: bit
    parent: key
    components:
      transform: {position: [0.32, 0, 0.11], scale: [0.16, 0.08, 0.2]}
      mesh: {color: [0.95, 0.72, 0.3], material: materials/glow.material, shadows: false}
  - name: key sign
    parent: key
    components:
      transform: {position: [0, 0.9, 0]}
      text: {text: KEY, size: 0.42, color: [0.95, 0.72, 0.3], outline: 0.07, billboard: true}

  - {name: gallery}
  - name: gallery floor
    parent: gallery
    components:
      transform: {position: [0, 2.65, -9.5], scale: [26, 0.3, 9]}
      mesh: {color: [0.58, 0.4, 0.29], material: materials/parquet.material}
      collider3d: {}
      nav_source: {}
  - name: parapet
    parent: gallery
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [1.5, 3.325, -5.075], scale: [23, 1.05, 0.25]}
  - name: back wall
    parent: gallery
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [0, 3.1, -14.2], scale: [26.8, 6.2, 0.4]}
      mesh: {color: [0.24, 0.38, 0.46]}
  - name: gallery wall west
    parent: gallery
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [-13.2, 2.7, -9.5], scale: [0.4, 5.4, 9]}
  - name: gallery wall east
    parent: gallery
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [13.2, 2.7, -9.5], scale: [0.4, 5.4, 9]}
  - name: museum sign
    parent: gallery
    components:
      transform: {position: [-1, 3.25, -4.93]}
      text: {text: M U S E U M   O F   G E M S, size: 0.6, color: [0.95, 0.72, 0.3]}
  - {name: window 1, parent: gallery, prefab: prefabs/window.yaml, components: {transform: {position: [-10.5, 4.7, -13.96]}}}
  - {name: window 2, parent: gallery, prefab: prefabs/window.yaml, components: {transform: {position: [-4.5, 4.7, -13.96]}}}
  - {name: window 3, parent: gallery, prefab: prefabs/window.yaml, components: {transform: {position: [1.5, 4.7, -13.96]}}}
  - {name: gallery painting 1, parent: gallery, prefab: prefabs/painting.yaml, components: {transform: {position: [-7.5, 4.6, -13.95]}}}
  - {name: gallery painting 2, parent: gallery, prefab: prefabs/painting.yaml, components: {transform: {position: [-1.5, 4.6, -13.95]}}}
  - {name: first showcase, parent: gallery, prefab: prefabs/showcase.yaml, components: {transform: {position: [-4.3, 2.8, -9.6]}}}
  - {name: second showcase, parent: gallery, prefab: prefabs/showcase.yaml, components: {transform: {position: [-0.3, 2.8, -9.6]}}}
  - name: stair showcase
    parent: gallery
    prefab: prefabs/showcase.yaml
    components:
      transform: {position: [-9.2, 2.8, -9], rotation: [0, 90, 0]}
  - name: gallery light
    parent: gallery
    prefab: prefabs/pool.yaml
    components:
      transform: {position: [-2.3, 2.83, -9.5], scale: [8.75, 1, 8.75]}
  - name: landing light
    parent: gallery
    prefab: prefabs/pool.yaml
    components:
      transform: {position: [-10.5, 2.83, -10.5], scale: [5.5, 1, 5.5]}
  - name: vault door light
    parent: gallery
    prefab: prefabs/pool.yaml
    components:
      transform: {position: [8, 2.83, -7.5], scale: [5, 1, 5]}

  - {name: vault}
  - name: vault wall west
    parent: vault
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [5, 3.65, -11.6], scale: [0.4, 1.7, 4.8]}
      mesh: {color: [0.36, 0.42, 0.54]}
  - name: vault front west
    parent: vault
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [5.9, 3.65, -9], scale: [2.2, 1.7, 0.4]}
      mesh: {color: [0.36, 0.42, 0.54]}
  - name: vault front east
    parent: vault
    prefab: prefabs/wall.yaml
    components:
      transform: {position: [11, 3.65, -9], scale: [4, 1.7, 0.4]}
      mesh: {color: [0.36, 0.42, 0.54]}
  - name: vault door
    parent: vault
    prefab: prefabs/door.yaml
    components:
      transform: {position: [8, 2.8, -9]}
      nav_door: {open: false}
      script.Door: {locked: true}
    overrides:
      left leaf: {components: {mesh: {color: [0.95, 0.72, 0.3]}}}
      right leaf: {components: {mesh: {color: [0.95, 0.72, 0.3]}}}
  - name: vault sign
    parent: vault
    components:
      transform: {position: [8, 4.9, -9]}
      text: {text: VAULT, size: 0.42, color: [0.95, 0.72, 0.3], outline: 0.07, billboard: true}
  - name: vault floor
    parent: vault
    components:
      transform: {position: [9.1, 2.81, -11.6], scale: [7.8, 0.02, 4.8]}
      mesh: {color: [0.25, 0.32, 0.45], material: materials/marble.material, shadows: false}
  - name: pedestal
    parent: vault
    components:
      transform: {position: [9, 3.25, -12], scale: [0.8, 0.9, 0.8]}
      mesh: {asset: "builtin:cylinder", color: [0.72, 0.7, 0.74], material: materials/lamplit.material}
      collider3d: {shape: cylinder}
      nav_obstacle: {}
  - name: diamond
    parent: vault
    components:
      transform: {position: [9, 4.3, -12]}
      mesh: {asset: models/diamond.obj, color: [0.45, 0.92, 1], material: materials/gem.material}
      collider3d: {shape: sphere, radius: 1, trigger: true}
      script.Loot: {prize: diamond}
  - name: gleam
    parent: vault
    prefab: prefabs/pool.yaml
    components:
      transform: {position: [9, 2.84, -11.8], scale: [6, 1, 5]}
      mesh: {color: [0.2, 0.8, 1, 0.45]}
