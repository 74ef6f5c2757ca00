//! Each component, as the world has it after the import.

use super::*;

pub const EVERYTHING: &str = r#"Scene: all
Entities:
  - Entity: 18000000000000000000
    EntityNameComponent:
      Name: 007
    TagComponent:
      Tags:
        - 1
        - null
    TransformComponent:
      Position: [1, 2, -3e0]
      Rotation: [0, 1.5707964, 0]
      Scale: [2, -1, 1]
    TextComponent:
      TextString: "a: #b\tc\n"
    Rigidbody3DComponent:
      BodyType: Kinematic
      LockPositionY: true
      LockRotationZ: true
      Friction: 0.75
      Convex Radius: 0.02
    BoxCollider3DComponent:
      Size: [1, 2, 3]
      Offset: [0, 1, 0]
      IsTrigger: true
    AIControllerComponent:
      SightEnabled: true
      SightConfig:
        SightRadius: 6
        DetectableTypes:
          - 0
          - 3
    PerceivableComponent:
      Types: [1]
      DetectablePointsOffsets:
        - [0, 1, 0]
    LightComponent:
      Type: Directional
      Direction: [-2, 0, 0]
    FogComponent: {}
  - Entity: 5
    EntityNameComponent:
      Name: eye
    CameraComponent:
      Camera:
        ProjectionType: 0
        PerspectiveFOV: 1.0471976
    CircleRendererComponent:
      Thickness: 0.5
    ScriptComponent:
      ClassName: My.Game.Watcher
      ScriptFields:
        - {Name: Target, Type: Entity, Data: 18000000000000000000}
        - {Name: HPOfBox1, Type: Int, Data: -3}
        - {Name: seed2D, Type: ULong, Data: 18446744073709551615}
        - {Name: m_Letter, Type: Char, Data: A}
        - {Name: Enabled, Type: Bool, Data: false}
"#;

const OLD: &str = r"Scene: Untitled
Entities:
  - Entity: 1
    TagComponent:
      Tag: crate
    Rigidbody3DComponent:
      BodyType: Dynamic
      CollisionShape: Box
    SpriteRendererComponent:
      TexturePath: assets\textures\face.png
  - Entity: 1
    TagComponent:
      Tag: twin
    Rigidbody2DComponent:
      BodyType: Dynamic
";

const FLAT: &str = "Scene: flat
Entities:
  - Entity: 1
    EntityNameComponent: {Name: cart}
    TransformComponent: {Position: [0, 0, 0.5], Scale: [2, 2, 1]}
    SpriteRendererComponent: {Color: [1, 0, 0, 1], OrderInLayer: 2}
    Rigidbody2DComponent: {BodyType: Dynamic, FixedRotation: true}
    BoxCollider2DComponent: {Size: [1, 0.25], Offset: [9, 9], Density: 3}
    CircleCollider2DComponent: {Offset: [1, 0]}
  - Entity: 2
    EntityNameComponent: {Name: ghost}
    BoxCollider2DComponent: {}
  - Entity: 3
    CameraComponent: {}
";

#[test]
fn every_component_is_kept() {
    let import = Import::of(&[("all.hrs", EVERYTHING)]);
    mentions(
        &import.run("all.hrs"),
        &["`FogComponent` is left out", "`Enabled` is now `enabled_2`"],
    );
    let mut game = import.launch();
    let components = json!({
        "transform": {"position": [1, 2, -3], "scale": [2, -1, 1]},
        "text": {"text": "a: #b    c", "align": "left"},
        "body3d": {"kind": "kinematic", "lock_position": ["y"], "lock_rotation": ["z"]},
        "collider3d": {"half_extents": [1, 2, 3], "offset": [0, -1, 0], "trigger": true, "friction": 0.75},
        "senses": {"sight": true, "hearing": false, "sight_range": 6, "sight_types": ["player", "environment"]},
        "perceivable": {"types": ["enemy"], "points": [[0, 1, 0]], "world_axes": true},
    });
    check(
        entity(&mut game, "1"),
        json!({"name": "007", "tags": ["1", "null"], "components": components}),
    );
    // Its parent already faces -X.
    let sun = json!({"light": {"kind": "directional"}, "transform": {"position": [0, 0, 0]}});
    check(entity(&mut game, "007 light")["components"].take(), sun);
    check(
        game.get("eye", "camera"),
        json!({"projection": "perspective", "fov": 60, "priority": 1}),
    );
    check(
        game.get("eye", "disc"),
        json!({"radius": 0.5, "inner_radius": 0.25}),
    );
}

#[test]
fn a_script_wakes_with_its_fields() {
    let import = Import::of(&[("all.hrs", EVERYTHING)]);
    import.run("all.hrs");
    let code = r#"namespace My.Game;
        public class Watcher : Script
        {
            public Entity Target;
            public int HPOfBox1;
            public ulong seed2D;
            public ushort m_Letter;
            protected override void OnCreate() => World.SetGlobal("seen", $"{Target.Name} {HPOfBox1} {seed2D} {(char)m_Letter}");
        }"#;
    let Some(mut game) = import.launch_with_code(code) else {
        return;
    };
    game.step(1);
    check(
        game.call("world.globals", json!({})),
        json!({"seen": "007 -3 18446744073709551615 A"}),
    );
}

#[test]
fn older_spellings_are_read() {
    let import = Import::of(&[
        ("assets/scenes/old.hrs", OLD),
        ("assets/Textures/Face.PNG", ""),
    ]);
    import.run("assets/scenes/old.hrs");
    let mut game = import.launch();
    check(
        game.get("crate", "collider3d"),
        json!({"half_extents": [0.5, 0.5, 0.5]}),
    );
    check(
        game.get("crate", "sprite"),
        json!({"texture": "assets/Textures/Face.PNG", "size": [1, 1]}),
    );
    game.step(10);
    assert!(game.position("crate")[1] < -0.1);
    assert_eq!(
        game.position("twin"),
        [0.0; 3],
        "a scene has one kind of physics"
    );
}

#[test]
fn a_flat_scene_is_seen_and_simulated_as_it_was() {
    let import = Import::of(&[("flat.hrs", FLAT)]);
    mentions(
        &import.run("flat.hrs"),
        &["`ghost`: its collider2d is disabled", "Offset is left out"],
    );
    let mut game = import.launch();
    check(
        game.get("cart", "collider2d"),
        json!({"half_extents": [1, 0.25], "offset": [0, 0], "density": 3}),
    );
    check(
        game.get("cart collider2d", "collider2d"),
        json!({"shape": "circle", "offset": [0.5, 0]}),
    );
    assert_eq!(
        import.picture(&mut game).get_pixel(64, 36).0,
        [255, 0, 0],
        "it is behind the camera"
    );
    game.step(10);
    assert!(game.position("cart")[1] < -0.1);
}

#[test]
fn a_distant_lamp_still_lights_its_level() {
    let scene = "Scene: lit
Entities:
  - {Entity: 1, MeshRendererComponent: {}, TransformComponent: {Position: [0, 0, -2]}}
  - {Entity: 2, CameraComponent: {Camera: {ProjectionType: 0}}}
  - {Entity: 3, LightComponent: {Radius: 60}, TransformComponent: {Position: [9, 0, 18]}}
";
    let import = Import::of(&[("lit.hrs", scene)]);
    import.run("lit.hrs");
    let [level, ..] = import.picture(&mut import.launch()).get_pixel(64, 36).0;
    assert!((150..230).contains(&level), "{level}");
}
