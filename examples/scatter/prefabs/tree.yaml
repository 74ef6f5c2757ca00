format: 1
entities:
  - name: tree
    components:
      transform: {}
  - name: trunk
    parent: tree
    components:
      transform: {position: [0, 0.4, 0], scale: [0.22, 1, 0.22]}
      mesh: {asset: "builtin:cylinder", color: [0.4, 0.27, 0.16]}
  - name: crown
    parent: tree
    components:
      transform: {position: [0, 1.5, 0], scale: [1.1, 1.5, 1.1]}
      mesh: {asset: "builtin:sphere", color: [0.16, 0.42, 0.2]}
