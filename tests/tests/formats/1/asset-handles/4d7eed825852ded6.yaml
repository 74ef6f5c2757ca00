format: 1
path: materials/stone.material
was: [stone.material]
seen:
  - content: "238-913ce0f604f7eabf"
