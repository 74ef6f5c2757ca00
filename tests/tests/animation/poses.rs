//! Where the renderer puts the arm.

use image::RgbImage;

use super::*;

/// The camera sees from -5 to 5 in the plane z = 0, at ten pixels a metre, against black.
fn studio(animator: Value) -> (Game, Project) {
    let renderer = "renderer: {settings: {shadow_size: 512}}";
    let (mut game, project) = launch(&["input", renderer], animator);
    let eye = json!({
        "transform": {"position": [0, 0, 5]},
        "camera": {"fov": 90},
        "sky": {"zenith": [0, 0, 0], "horizon": [0, 0, 0], "ground": [0, 0, 0]},
    });
    game.spawn_entity("eye", eye);
    game.spawn_entity(
        "sun",
        json!({"transform": {}, "light": {"shadow_distance": 20}}),
    );
    (game, project)
}

fn picture(game: &mut Game, project: &Project) -> RgbImage {
    let params = json!({"path": "shot.png", "width": 100, "height": 100});
    game.call("render.screenshot", params);
    image::open(project.path("shot.png")).unwrap().to_rgb8()
}

fn brightness(picture: &RgbImage, [x, y]: [f32; 2]) -> u8 {
    picture[((50.0 + x * 10.0) as u32, (50.0 - y * 10.0) as u32)][0]
}

#[track_caller]
fn assert_covers(picture: &RgbImage, lit: &[[f32; 2]], dark: &[[f32; 2]]) {
    for point in lit {
        assert!(brightness(picture, *point) > 150, "{point:?} is dark");
    }
    for point in dark {
        assert!(brightness(picture, *point) < 40, "{point:?} is lit");
    }
}

#[test]
fn each_kind_of_track_moves_the_skin_and_what_hangs_on_it() {
    let (mut game, project) = studio(json!({}));
    let mut at = |clip, time| {
        animate(&mut game, json!({"clip": clip, "time": time}));
        picture(&mut game, &project)
    };
    let (upper, fore, prop) = ([1., 0.], [3.6, 0.], [3., -2.]);
    assert_covers(&at("", 0.), &[upper, fore, prop], &[[2., 1.6]]);
    assert_covers(
        &at("bend", 1.),
        &[upper, [2., 1.6], [4., 1.]],
        &[fore, prop],
    );
    assert_covers(&at("bend", 0.5), &[upper, [3.2, 1.2]], &[fore, [2., 1.6]]);
    assert_covers(&at("sink", 0.25), &[[1., -1.], [3., -3.]], &[upper, prop]);
    assert_covers(&at("drop", 0.9), &[upper], &[[1., -3.6]]);
    assert_covers(&at("drop", 1.), &[[1., -4.]], &[upper]);
    assert_covers(&at("toss", 0.5), &[[1., 4.]], &[upper, [1., 3.3]]);
    assert_covers(
        &at("clip4", 0.25),
        &[[1.8, 0.], [1.5, -2.]],
        &[[2.3, 0.], prop],
    );
}

#[test]
fn a_cross_fade_passes_between_the_poses_and_survives_a_reload() {
    let (mut game, project) =
        studio(json!({"clip": "sink", "time": 1, "looping": false, "fade": 1}));
    game.step(1);
    animate(&mut game, json!({"clip": ""}));
    game.step(30);
    let (hash, halfway) = (game.hash(), picture(&mut game, &project));
    assert_covers(&halfway, &[[1., -2.]], &[[1., 0.], [1., -4.]]);
    game.reload("renderer");
    assert!(picture(&mut game, &project) == halfway);
    assert_eq!(game.hash(), hash);
    game.step(30);
    assert_covers(&picture(&mut game, &project), &[[1., 0.]], &[[1., -2.]]);
}

#[test]
fn each_entity_has_its_own_pose_and_is_seen_where_that_puts_it() {
    let (mut game, project) = studio(json!({"clip": "bend", "time": 1}));
    // As bound, this one would be far out of sight.
    let other = json!({
        "transform": {"position": [-5, -42, 0], "scale": [1, 10, 1]},
        "mesh": {"asset": "arm.gltf"},
        "animator": {"clip": "toss", "time": 0.5},
    });
    game.spawn_entity("other", other);
    assert_covers(
        &picture(&mut game, &project),
        &[[2., 1.6], [-3., 0.]],
        &[[3.6, 0.], [-3., 4.]],
    );
}

#[test]
fn the_shadow_follows_the_pose() {
    let (mut game, project) = studio(json!({"clip": "bend", "time": 1}));
    let wall = json!({"position": [0, 0, -5], "scale": [30, 30, 0.1]});
    game.spawn_entity("wall", json!({"transform": wall, "mesh": {}}));
    // The wall is twice as far as the arm, so the shadow shows at half the size.
    let (bent, straight) = ([1., 0.8], [1.5, -1.]);
    assert_covers(&picture(&mut game, &project), &[straight], &[bent]);
    animate(&mut game, json!({"time": 0}));
    assert_covers(&picture(&mut game, &project), &[bent], &[straight]);
}

#[test]
fn saving_the_model_changes_the_clip_that_plays() {
    let (mut game, project) = studio(json!({"clip": "lift"}));
    assert_covers(&picture(&mut game, &project), &[[1., 0.]], &[[1., 3.]]);
    let mut arm = Arm::new();
    arm.clip(
        "lift",
        0,
        "translation",
        "LINEAR",
        &[0., 3., 0., 0., 3., 0.],
    );
    arm.save(&project);
    game.until("did the arm rise", |game| {
        brightness(&picture(game, &project), [1., 3.]) > 150
    });
    game.step(6);
    assert_near(&game.get("arm", "animator")["time"], 0.1);
}

#[test]
fn picking_follows_the_pose_and_so_does_a_new_device() {
    let (mut game, project) = studio(json!({"clip": "bend", "time": 1}));
    let arm = game.call("world.get", json!({"entity": "arm"}))["id"].clone();
    for (x, y, expected) in [(70, 34, arm), (86, 50, Value::Null)] {
        let pixel = json!({"x": x, "y": y, "width": 100, "height": 100});
        assert_eq!(game.call("render.pick", pixel)["entity"], expected);
    }
    let before = picture(&mut game, &project);
    game.call("render.reset", json!({}));
    assert!(picture(&mut game, &project) == before);
}
