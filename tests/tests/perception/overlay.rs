//! The overlay, on pixels. With `KEEL_PICTURES` set to a folder, the pictures are kept there.

use image::RgbImage;
use keel_tests::json;

use crate::yard::{Yard, with};

/// A place on the ground, by its distances to the right and ahead.
fn ground(flat: bool, right: f64, ahead: f64) -> [f64; 3] {
    if flat {
        [right, ahead, 0.]
    } else {
        [right, 0.5, -ahead]
    }
}

fn block(
    yard: &mut Yard,
    flat: bool,
    name: &str,
    [right, ahead]: [f64; 2],
    [width, depth]: [f64; 2],
    shade: f64,
) {
    let scale = if flat {
        [width, depth, 1.]
    } else {
        [width, 1., depth]
    };
    let transform = json!({"position": ground(flat, right, ahead), "scale": scale});
    let color = [shade, shade, shade, 1.];
    let looks = match flat {
        true => json!({"sprite": {"color": color, "size": [1, 1]}, "collider2d": {}}),
        false => json!({"mesh": {"asset": "builtin:cube", "color": color}, "collider3d": {}}),
    };
    yard.spawn_entity(name, with(json!({"transform": transform}), looks));
}

/// One guard sees a thief, one has lost another behind a wall, and a third has noticed nothing.
fn scene(flat: bool) -> Yard {
    let mut yard = Yard::new(&["physics2d", "physics3d", "renderer"]);
    let background = [0.09, 0.09, 0.09];
    let camera = match flat {
        true => json!({
            "transform": {"position": [0, 1.5, 10]},
            "camera": {"projection": "orthographic", "height": 17.5, "background": background},
        }),
        false => {
            json!({"transform": {"position": [0, 13, 8], "rotation": [-54, 0, 0]}, "camera": {"background": background}})
        }
    };
    yard.spawn_entity("camera", camera);
    yard.spawn_entity(
        "sun",
        json!({"transform": {"rotation": [-60, 30, 0]}, "light": {"kind": "directional"}}),
    );
    for (name, right) in [("calm", -10.), ("alert", 0.), ("searching", 10.)] {
        block(&mut yard, flat, name, [right, -2.], [0.6, 0.6], 0.9);
        let forward = if flat { [0, 1, 0] } else { [0, 0, -1] };
        let senses = json!({"flat": flat, "forward": forward, "sight_range": 8, "lose_range": 9.5, "fov": 60});
        yard.set(
            name,
            "senses",
            with(senses, json!({"hearing_range": 7, "forget_after": 3})),
        );
    }
    block(&mut yard, flat, "wall", [-11.5, 2.], [2.5, 0.5], 0.45);
    block(&mut yard, flat, "wall", [11.5, 2.], [2., 0.5], 0.45);
    for (name, right) in [("seen", 1.5), ("lost", 9.)] {
        block(&mut yard, flat, name, [right, 4.], [0.4, 0.4], 0.7);
        yard.set(name, "perceivable", json!({}));
    }
    yard.step(12);
    yard.put("lost", ground(flat, 12., 4.));
    yard.step(48);
    yard
}

fn picture(yard: &mut Yard, name: &str) -> RgbImage {
    yard.call(
        "render.screenshot",
        json!({"path": name, "width": 960, "height": 540}),
    );
    if let Some(folder) = std::env::var_os("KEEL_PICTURES") {
        std::fs::copy(
            yard.project.path(name),
            std::path::Path::new(&folder).join(name),
        )
        .unwrap();
    }
    image::open(yard.project.path(name)).unwrap().into_rgb8()
}

/// Whether there are lines in green, red, yellow and blue.
fn colors(picture: &RgbImage) -> [bool; 4] {
    let tests: [fn([i32; 3]) -> bool; 4] = [
        |[r, g, b]| g > r + 60 && g > b + 20,
        |[r, g, _]| r > g + 80,
        |[r, g, b]| g > b + 70 && r > g,
        |[r, g, b]| b > r + 50 && b > g + 20,
    ];
    tests.map(|test| {
        picture
            .pixels()
            .filter(|pixel| test(pixel.0.map(i32::from)))
            .count()
            > 50
    })
}

#[test]
fn draws_cones_noises_and_memories_in_both_dimensions() {
    for (flat, name) in [(true, "perception_2d.png"), (false, "perception_3d.png")] {
        let mut yard = scene(flat);
        assert_eq!(colors(&picture(&mut yard, "off.png")), [false; 4]);
        yard.call("perception.overlay", json!({"on": true}));
        yard.call(
            "perception.noise",
            json!({"position": ground(flat, 4.5, -2.), "range": 4.9, "loudness": 2}),
        );
        yard.step(14);
        let hash = yard.hash();
        assert_eq!(colors(&picture(&mut yard, name)), [true; 4]);
        yard.call("perception.overlay", json!({"on": true, "entity": "calm"}));
        yard.reload("perception");
        assert_eq!(
            colors(&picture(&mut yard, "one.png")),
            [true, false, false, true]
        );
        assert_eq!(yard.hash(), hash);
    }
}
