//! The project, and the files that a person typed.

use keel_tests::json;

use crate::{check, check_entities, check_near, files, launch};

#[test]
fn the_config() {
    let (mut game, _project) = launch();
    check(game.call("kernel.status", json!({})), json!({"seed": 7}));
    assert_eq!(game.module("script_probe")["state"], "running");
    assert!(game.module("animation").is_null());
    // Half a second at 50 steps a second, and 5 metres a second each second.
    game.step(25);
    check_near(
        game.get("crate", "body3d"),
        json!({"velocity": [0, -2.5, 0]}),
        0.02,
    );
    let log = game.finish();
    let mut complaints = log
        .lines()
        .filter(|line| !line.starts_with("info ") && !line.contains("wings"));
    assert_eq!(complaints.next(), None);
}

#[test]
fn the_scenes_and_their_prefabs() {
    let (mut game, _project) = launch();
    for scene in ["scenes/typed.yaml", "scenes/saved.yaml"] {
        game.call("scene.open", json!({"path": scene}));
        check_entities(&mut game);
        assert_eq!(game.position("crate"), [-2.0, 6.0, 2.0]);
        check(game.get("crate", "health"), json!({"points": 40}));
    }
}

#[test]
fn the_component_types() {
    let (mut game, _project) = launch();
    game.spawn_entity("new", json!({"life": {}}));
    check(
        game.get("new", "health"),
        json!({"points": 100, "mood": "calm", "home": null}),
    );
    game.refusal(
        "world.set",
        json!({"entity": "new", "component": "health", "fields": {"points": 501}}),
    );
    game.call(
        "world.remove",
        json!({"entity": "crate", "component": "health"}),
    );
    let status = game.call("world.status", json!({}));
    assert!(status.to_string().contains("healer"), "{status}");
}

#[test]
fn the_trees_and_the_query() {
    let (mut game, _project) = launch();
    let bruno = json!({"entity": "Bruno"});
    game.step(200);
    let blackboard = json!({"coins": 9, "patience": 30, "title": "captain", "post": [3, 0, -3], "foe": null, "alarm": false});
    let branch = ["mind", "cooldown", "watch", "sequence", "stand"];
    check(
        game.call("bt.agent", bruno.clone()),
        json!({"errors": [], "branch": branch, "blackboard": blackboard}),
    );
    check_near(json!(game.position("Bruno")), json!([3, 0, -3]), 0.2);
    game.call(
        "bt.set",
        json!({"entity": "Bruno", "key": "alarm", "value": true}),
    );
    game.step(20);
    let agent = game.call("bt.agent", bruno);
    check(agent["branch"].clone(), json!(["mind", "hide", "cower"]));
    let cover: [f64; 3] = serde_json::from_value(agent["blackboard"]["cover"].clone()).unwrap();
    assert!(
        (cover[0] + 2.0).hypot(cover[2] - 2.0) > 7.0,
        "{cover:?} is not far from the crate"
    );
}

#[test]
fn the_material_by_its_path_its_handle_and_its_former_path() {
    let (mut game, _project) = launch();
    for name in [
        "materials/stone.material",
        &format!("asset:{}", files::HANDLE),
        "stone.material",
    ] {
        let material = json!({
            "color": [1, 0.5, 0.25, 1], "texture": "textures/tiles.png", "roughness": 0.25, "metallic": 0.5,
            "emissive": [0, 0, 1, 1], "alpha": "cutout", "cutoff": 0.75, "double_sided": true,
            "sampler": {"filter": "nearest", "wrap_u": "clamp", "wrap_v": "repeat"}, "shader": "shaders/tint.wgsl", "params": [0.5],
        });
        let expected = json!({"path": "materials/stone.material", "material": material});
        check(game.call("asset.import", json!({"path": name})), expected);
    }
}

#[test]
fn the_shader() {
    let project = files::project();
    let mut game = project.launch_with(&["headless"]);
    game.set("floor", "transform", json!({"scale": [30, 1, 30]}));
    game.call(
        "render.screenshot",
        json!({"path": "shot.png", "width": 32, "height": 18}),
    );
    let [red, green, blue] = image::open(project.path("shot.png"))
        .unwrap()
        .to_rgb8()
        .get_pixel(16, 16)
        .0;
    assert!(
        green > 150 && red < green / 2 && blue < green / 2,
        "{red} {green} {blue}"
    );
}

#[test]
fn the_models() {
    let (mut game, _project) = launch();
    let materials = json!([{"color": [0.5, 0.25, 0.125, 1], "normal_scale": 0.5}, {"color": [1, 0, 0, 1], "roughness": 0.5}]);
    let ramp =
        json!({"triangles": 3, "min": [0, 0, -1], "max": [1, 0.5, 0], "materials": materials});
    check(
        game.call("asset.import", json!({"path": "models/ramp.obj"})),
        ramp,
    );
    let arm = game.call("asset.import", json!({"path": "models/arm.gltf"}));
    assert!(
        arm["triangles"] == 1 && arm["clips"].to_string().contains("wave"),
        "{arm}"
    );
    check(game.call("asset.check", json!({})), json!({"ok": true}));
}

#[test]
fn the_tilesets() {
    let (mut game, _project) = launch();
    for (layer, column, tile, solid) in [
        ("ground", 1, 2, true),
        ("ground", 2, 3, false),
        ("top", 0, 5, false),
        ("top", 1, 6, true),
    ] {
        let cell = json!({"entity": "yard", "layer": layer, "column": column, "row": 0});
        check(
            game.call("tilemap.get", cell),
            json!({"tile": tile, "solid": solid}),
        );
    }
}

/// Its tiles only save time, so a version that bakes otherwise may pass them over.
#[test]
fn the_baked_navigation_mesh() {
    let (mut game, _project) = launch();
    let path = game.call(
        "nav.path",
        json!({"from": [-3, 0, -3], "to": [-3, 0, 3], "corners_only": true}),
    );
    check_near(
        path,
        json!({"status": "complete", "points": [[-3, 0, -3], [-3, 0, 3]]}),
        0.1,
    );
    check(
        game.call("asset.check", json!({"path": "level.navmesh"})),
        json!({"ok": true}),
    );
}
