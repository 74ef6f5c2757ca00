//! Canvases in the world, on models and on the HUD.

use keel_tests::{Value, json};

use crate::easel::*;

/// A canvas that looks at a sprite of `four.png`, far from the camera. Returns the sprite's id.
fn canvas(easel: &mut Easel, fields: Value) -> String {
    let view = json!({"center": [100, 0], "size": [4, 4], "resolution": 64});
    let canvas = easel.add("canvas", [2.0, 0.0], json!({"canvas": view}));
    easel.game.set("canvas", "canvas", fields);
    let sprite = json!({"texture": "four.png", "size": [6, 6], "canvas": canvas});
    easel.add("sprite", [100.0, 0.0], json!({"sprite": sprite}))
}

#[test]
fn in_the_world_it_shows_its_rectangle_and_fades_as_one() {
    let mut easel = Easel::new();
    let sprite = canvas(&mut easel, json!({}));
    let picture = easel.picture();
    assert_eq!(picture.quarters(2.0, 0.0, 1.0), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(picture.quarters(2.0, 0.0, 2.3), [BLACK; 4]);
    assert_eq!(easel.pick(2.0, 1.0), sprite);

    let cover = json!({"radius": 3, "color": [0, 0, 1], "canvas": "canvas"});
    easel.add("cover", [100.0, 0.0], json!({"disc": cover}));
    (easel.game).set("canvas", "canvas", json!({"color": [1, 1, 1, 0.5]}));
    assert_close(easel.picture().at(1.0, 1.0), [0, 0, 188]);

    easel
        .game
        .set("canvas", "canvas", json!({"enabled": false}));
    (easel.game).set("sprite", "transform", json!({"position": [0, 0, 0]}));
    assert!(easel.picture().0.iter().all(|part| *part == 0));
    assert!(easel.status("sprite").contains("canvas"));
}

#[test]
fn on_the_hud_it_keeps_its_corner_whatever_the_camera_does() {
    let mut easel = Easel::new();
    let corner = json!({"hud": true, "coverage": 0.4, "hud_position": [0, 0]});
    let sprite = canvas(&mut easel, corner);
    let wall = json!({"size": [99, 99], "color": [0.2, 0.2, 0.2], "layer": 9});
    easel.add("wall", [0.0; 2], json!({"sprite": wall}));
    let pose = json!({"position": [3, 1, 10], "rotation": [0, 0, 30]});
    easel.game.set("eye", "transform", pose);
    let picture = easel.picture();
    assert_eq!(picture.quarters(-3.0, 3.0, 1.9), [RED, GREEN, BLUE, WHITE]);
    assert_close(picture.at(-0.9, 3.0), [51; 3]);
    assert_eq!(easel.pick(-3.0, 3.0), sprite);
}

#[test]
fn it_is_a_texture_for_a_model() {
    let mut easel = Easel::new();
    canvas(&mut easel, json!({"target": "poster"}));
    let mesh = json!({"asset": "builtin:quad", "texture": "render:poster"});
    let wall = json!({"transform": {"scale": [4, 4, 4]}, "mesh": mesh, "light": {}});
    easel.game.spawn_entity("wall", wall);
    let picture = easel.picture();
    let hue = |color: Rgb| color.map(|part| if part > 150 { 255 } else { 0 });
    let quarters = picture.quarters(0.0, 0.0, 1.0);
    assert_eq!(quarters.map(hue), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(picture.at(3.0, 0.0), BLACK);
}

#[test]
fn canvases_may_show_each_other_and_themselves() {
    let mut easel = Easel::new();
    let outer = json!({"hud": true, "size": [2, 2], "target": "outer"});
    easel.add("outer", [0.0; 2], json!({"canvas": outer}));
    canvas(&mut easel, json!({"target": "inner"}));
    for (shown, on) in [("inner", "outer"), ("outer", "outer"), ("outer", "canvas")] {
        let sprite = json!({"texture": format!("render:{shown}"), "canvas": on});
        easel.add("", [0.0; 2], json!({"sprite": sprite}));
    }
    let picture = easel.picture();
    assert_eq!(picture.quarters(0.0, 0.0, 1.5), [RED, GREEN, BLUE, WHITE]);
    assert!(easel.picture() == picture);
}
