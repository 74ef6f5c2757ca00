# Component types that need no code. Scenes and modules use them like any other.
format: 1
components:
  game.health:
    doc: How much harm an entity can take.
    fields:
      points: {type: f32, default: 100, min: 0}
