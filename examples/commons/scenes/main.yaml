format: 1
entities:
  - name: eye
    components:
      transform: {position: [10, -5.5, 10]}
      camera: {projection: orthographic, height: 11.25, background: [0.12, 0.13, 0.18]}
  - name: sign
    components:
      panel: {anchor: top, offset: [0, 14], size: [680, 46]}
      label: {text: "Waiting for a server. Start one with: keel run server", anchor: center}
  - name: gate
    components:
      transform: {position: [8.5, -5.5, 0]}
      script.Gate: {sign: sign}
  - {name: west warden, prefab: prefabs/warden.yaml, components: {transform: {position: [2.5, -5.5, 0]}}}
  - {name: east warden, prefab: prefabs/warden.yaml, components: {transform: {position: [17.5, -5.5, 0]}}}
  - {name: north warden, prefab: prefabs/warden.yaml, components: {transform: {position: [11.5, -1.5, 0]}}}
  - name: yard
    components:
      nav_source: {}
      tilemap:
        tilesets:
          - {texture: textures/terrain.png}
          - {texture: textures/props.png, first: 41, solid: [41, 43, 44, 51, 52]}
        layers:
          - name: ground
            rows:
              - [ 4,  3,  1,  3,  2,  1,  1,  2,  2,  3,  2,  4,  2,  1,  1,  2,  1,  2,  1,  1]
              - [ 1,  1,  1,  2,  4,  1,  1,  4,  4,  2,  4,  2,  3,  1,  3,  2,  3,  3,  3,  1]
              - [ 1,  1,  1,  4,  2,  1,  4,  1, 33, 37, 37, 29,  2,  3,  1,  3,  2,  3,  3,  4]
              - [ 1,  2,  2,  1,  4,  2,  1,  3, 35, 40, 40, 30,  1,  4,  4,  4,  3,  1,  4,  4]
              - [ 2,  1, 33, 37, 37, 37, 37, 37, 39, 40, 40, 38, 37, 37, 37, 37, 37, 29,  1,  4]
              - [ 3,  4, 35, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 30,  1,  1]
              - [ 3,  3, 27, 28, 28, 28, 28, 28, 36, 40, 40, 32, 28, 28, 28, 28, 28, 26,  1,  2]
              - [ 2,  1,  1,  3,  4,  1,  2,  1, 35, 40, 40, 30,  3,  1,  3,  2,  4,  2,  4,  1]
              - [ 4,  2,  1,  1,  1,  1,  1,  2, 27, 28, 28, 26,  3,  3,  3,  1,  1,  3,  4,  1]
              - [ 1,  1,  2,  4,  1,  1,  2,  1,  3,  4,  4,  4,  1,  1,  3,  2,  1,  1,  3,  2]
              - [ 1,  1,  4,  1,  3,  1,  2,  3,  3,  1,  4,  1,  2,  1,  1,  1,  1,  1,  2,  3]
          - name: blocks
            rows:
              - [51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51]
              - [51, 41,  0,  0, 49,  0,  0, 51,  0,  0,  0,  0,  0, 49,  0,  0,  0, 41, 41, 51]
              - [51,  0,  0,  0,  0,  0,  0, 51,  0,  0,  0,  0,  0,  0,  0,  0,  0, 43, 41, 51]
              - [51,  0,  0, 51, 51,  0,  0, 51,  0,  0,  0,  0,  0, 51, 51, 51,  0,  0,  0, 51]
              - [51,  0,  0, 51, 52,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 51,  0, 49,  0, 51]
              - [51,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 51]
              - [51,  0, 49,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 51]
              - [51,  0,  0,  0,  0, 51, 51, 51,  0,  0,  0,  0,  0, 52,  0,  0, 44,  0,  0, 51]
              - [51, 43,  0,  0,  0, 51,  0, 50,  0,  0,  0,  0,  0, 52, 52,  0,  0,  0,  0, 51]
              - [51, 41, 43,  0,  0, 51,  0,  0,  0, 49,  0,  0,  0,  0,  0,  0,  0,  0, 49, 51]
              - [51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51, 51]
