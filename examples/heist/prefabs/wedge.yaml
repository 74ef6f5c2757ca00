# One sliver of a guard's cone of sight.
format: 1
entities:
  - name: wedge
    components:
      transform: {scale: [0.01, 1, 0.01]}
      mesh: {asset: models/wedge.obj, color: [1, 1, 1], material: materials/sight.material, shadows: false}
