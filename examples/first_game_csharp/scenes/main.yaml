format: 1
entities:
  - name: eye
    components:
      transform: {position: [0, 9, 13.5], rotation: [-36, 0, 0]}
      camera: {fov: 42}
  - name: sun
    components:
      transform: {rotation: [-55, -35, 0]}
      light: {kind: directional}
      sky: {ground: [0.45, 0.62, 0.8]}
  - name: table
    components:
      transform: {position: [0, -0.25, 0], scale: [12, 0.5, 12]}
      mesh: {asset: "builtin:cube", color: [0.25, 0.55, 0.4]}
      collider3d: {}
      script.Mint: {}
  - name: ball
    components:
      transform: {position: [0, 0.5, 2]}
      mesh: {asset: "builtin:sphere", color: [0.9, 0.25, 0.25]}
      body3d: {}
      collider3d: {shape: sphere}
      script.Player: {display: score}
  - name: prize
    prefab: assets/coin.yaml
    components:
      transform: {position: [0, 0.6, -2]}
      script.Coin: {worth: 5}
  - name: score
    components:
      label: {text: "Score: 0", size: 36, anchor: top, offset: [0, 24]}
