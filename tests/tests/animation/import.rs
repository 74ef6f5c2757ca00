//! What becomes of a glTF's skins and animations.

use super::*;

fn import(arm: Arm) -> Result<Value, String> {
    let project = Project::with_modules(&["assets"]);
    arm.save(&project);
    (project.launch()).try_call("asset.import", json!({"path": "arm.gltf"}))
}

#[test]
fn a_model_lists_its_clips_and_stands_as_it_was_bound() {
    let mut arm = Arm::new();
    arm.clip("bend", 0, "scale", "STEP", &[1.; 6]);
    let model = import(arm).unwrap();
    let clips = model["clips"].as_array().unwrap();
    let names = Vec::from_iter(clips.iter().map(|clip| &clip["name"]));
    assert_eq!(
        names,
        ["bend", "sink", "drop", "toss", "clip4", "bendclip5"]
    );
    assert_near(&clips[0]["duration"], 1.0);
    assert_near(&model["min"][1], -2.5);
    assert_near(&model["max"][1], 0.5);
    assert_near(&model["max"][0], 4.0);
}

#[test]
fn a_joint_outside_the_scene_matters_only_to_a_model_with_clips() {
    let [moving, mut still] = [(); 2].map(|()| {
        let mut arm = Arm::new();
        arm.document["scenes"][0]["nodes"] = json!([2]);
        arm
    });
    let error = import(moving).unwrap_err();
    assert!(
        error.contains("skins[0]: its joint nodes[0] is not in the scene"),
        "{error}"
    );
    still.document["animations"] = json!([]);
    assert_eq!(import(still).unwrap()["triangles"], 6);
}

#[test]
fn a_damaged_skin_or_clip_is_refused_with_its_place() {
    type Damage = fn(&mut Arm);
    let cases: [(Damage, &str); 7] = [
        (
            |arm| arm.clip("x", 0, "scale", "LINEAR", &[1.; 9]),
            "animations[5].channels[0]: it has 2 times and 3 values",
        ),
        (
            |arm| arm.clip("x", 0, "scale", "LINEAR", &[f32::NAN; 6]),
            "animations[5].channels[0]: a key is infinite or not a number",
        ),
        (
            |arm| arm.clip("x", 99, "scale", "LINEAR", &[1.; 6]),
            "animations[5]: a channel's node or path does not exist",
        ),
        (
            |arm| {
                let times = arm.floats("SCALAR", &[1., 0.]);
                arm.document["animations"][1]["samplers"][0]["input"] = json!(times);
            },
            "animations[1].channels[0]: its times are out of order",
        ),
        (
            |arm| arm.document["accessors"][5]["count"] = json!(30_000_000),
            "past the limit of 20 million keys",
        ),
        (
            |arm| arm.document["skins"][0]["joints"] = json!([0]),
            "meshes[0]: a vertex uses joint 1 of a skin that has 1",
        ),
        (
            |arm| arm.document["skins"][0]["inverseBindMatrices"] = json!(0),
            "accessors[0]: its type does not fit its use",
        ),
    ];
    for (damage, expected) in cases {
        let mut arm = Arm::new();
        damage(&mut arm);
        let error = import(arm).unwrap_err();
        assert!(
            error.contains("arm.gltf") && error.contains(expected),
            "{error}"
        );
    }
}
