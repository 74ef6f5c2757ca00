# Lamplight, painted on. A driver that draws on the CPU pays several times less for it than for a point light.
format: 1
entities:
  - name: pool
    components:
      transform: {scale: [7, 1, 7]}
      mesh: {asset: "builtin:plane", color: [1, 0.7, 0.26, 0.3], material: materials/pool.material, shadows: false}
