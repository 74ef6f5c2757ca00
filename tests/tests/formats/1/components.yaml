format: 1
components:
  health:
    doc: Hit points.
    was: [life]
    fields:
      points: {type: f32, default: 100, min: 0, max: 500, unit: hp}
      mood: {type: {enum: [calm, angry]}, live: true}
      title: string
      scars: {type: {list: u8}}
      purse: {type: {map: i32}}
      home: {type: {optional: vec3}}
      shield: {type: {record: {layers: u32, tint: color}}}
  healer:
    fields:
      patient: {type: entity, needs: health}
