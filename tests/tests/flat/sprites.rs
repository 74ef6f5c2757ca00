//! Sprites, discs and lines.

use keel_tests::json;

use crate::easel::*;

#[test]
fn a_sprite_shows_its_picture_flipped_cut_tiled_and_tinted() {
    let mut easel = Easel::new();
    let plain = json!({"texture": "four.png", "size": [4, 4]});
    let cases = [
        (json!({}), [RED, GREEN, BLUE, WHITE]),
        (json!({"flip_x": true}), [GREEN, RED, WHITE, BLUE]),
        (json!({"flip_y": true}), [BLUE, WHITE, RED, GREEN]),
        (
            json!({"region": [8, 0, 8, 16]}),
            [GREEN, GREEN, WHITE, WHITE],
        ),
        (json!({"columns": 2, "rows": 2, "frame": 2}), [BLUE; 4]),
        (json!({"columns": 2, "rows": 2, "frame": 5}), [GREEN; 4]),
        (json!({"tiling": [3, 1]}), [GREEN, RED, WHITE, BLUE]),
        (json!({"color": [0, 1, 0]}), [BLACK, GREEN, BLACK, GREEN]),
        (json!({"pivot": [0, 0]}), [BLACK, BLUE, BLACK, BLACK]),
    ];
    for (fields, expected) in cases {
        let id = easel.add("sprite", [0.0; 2], json!({"sprite": plain}));
        easel.game.set(&id, "sprite", fields.clone());
        assert_eq!(
            easel.picture().quarters(0.0, 0.0, 1.0),
            expected,
            "{fields}"
        );
        easel.game.call("world.despawn", json!({"entity": id}));
    }
}

#[test]
fn colours_come_out_as_written_and_a_sprite_keeps_its_shape() {
    let mut easel = Easel::new();
    let wide = png([12, 4], |_, _| [250, 128, 7, 255]);
    easel.project.write("wide.png", wide);
    easel.add("a", [0.0, 2.0], json!({"sprite": {"texture": "wide.png"}}));
    easel.add("b", [0.0; 2], json!({"sprite": {"color": [0.2, 0.6, 1]}}));
    easel.add("c", [3.0, -3.0], json!({"sprite": {"texture": "gone.png"}}));
    let picture = easel.picture();
    assert_close(picture.at(1.4, 2.4), [250, 128, 7]);
    assert_eq!([picture.at(1.6, 2.0), picture.at(0.0, 2.7)], [BLACK; 2]);
    assert_close(picture.at(0.0, 0.0), [51, 153, 255]);
    let [red, green, blue] = picture.at(3.0, -3.0);
    assert!(red > 60 && green == 0 && blue > 60, "no placeholder");
}

#[test]
fn layer_then_depth_then_age_decide_what_covers_what() {
    let mut easel = Easel::new();
    let old = easel.add("old", [0.0; 2], json!({"sprite": {"color": [1, 0, 0]}}));
    let new = easel.add("new", [0.0; 2], json!({"sprite": {"color": [0, 1, 0]}}));
    assert_eq!(easel.picture().at(0.0, 0.0), GREEN);
    (easel.game).set("new", "transform", json!({"position": [0, 0, -1]}));
    assert_eq!(easel.picture().at(0.0, 0.0), RED);
    assert_eq!(easel.pick(0.0, 0.0), old);
    easel.game.set("new", "sprite", json!({"layer": 1}));
    assert_eq!(easel.pick(0.0, 0.0), new);
    (easel.game).set("new", "sprite", json!({"color": [0, 1, 0, 0.5]}));
    assert_close(easel.picture().at(0.0, 0.0), [188, 188, 0]);

    let wall = json!({"transform": {"position": [0, 0, 2]}, "mesh": {"color": [0, 0, 0]}});
    easel.game.spawn_entity("wall", wall);
    assert!(easel.picture().at(0.0, 0.0)[1] < 100, "a mesh hides them");
}

#[test]
fn unseen_pixels_and_neighbours_in_an_atlas_never_bleed() {
    let mut easel = Easel::new();
    let figure = png([4, 4], |x, _| if x < 2 { [255; 4] } else { [0; 4] });
    easel.project.write("figure.png", figure);
    easel.add(
        "paper",
        [0.0; 2],
        json!({"sprite": {"size": [10, 10], "layer": -1}}),
    );
    let smooth = json!({"texture": "figure.png", "size": [8, 8], "smooth": true});
    easel.add("figure", [0.0; 2], json!({"sprite": smooth}));
    assert!(easel.picture().0.iter().all(|part| *part >= 253));

    for size in [9.73, 0.31] {
        let cut = json!({"texture": "four.png", "region": [0, 0, 8, 8], "size": [size, size]});
        easel.game.set("figure", "sprite", cut);
        easel
            .game
            .set("paper", "sprite", json!({"color": [1, 0, 0]}));
        assert!(easel.picture().0.pixels().all(|pixel| pixel.0 == RED));
    }
}

#[test]
fn a_shrunk_picture_is_averaged_under_either_projection() {
    let mut easel = Easel::new();
    let stripes = |x, _| opaque(if x % 8 < 4 { WHITE } else { BLACK });
    easel.project.write("fine.png", png([512, 512], stripes));
    let sprite = json!({"texture": "fine.png", "size": [3, 3]});
    easel.add("fine", [0.0; 2], json!({"sprite": sprite}));
    for projection in ["orthographic", "perspective"] {
        (easel.game).set("eye", "camera", json!({"projection": projection}));
        let picture = easel.picture();
        (0..8).for_each(|x| assert_close(picture.at(f64::from(x) / 10.0, 0.0), [188; 3]));
    }
}

#[test]
fn discs_rings_and_lines_cover_their_shapes() {
    let mut easel = Easel::new();
    easel.add("disc", [-3.0, 3.0], json!({"disc": {"radius": 1.5}}));
    let ring = json!({"disc": {"radius": 1.5, "inner_radius": 1}});
    let ring = easel.add("ring", [3.0, 3.0], ring);
    let points = [[-3, -4], [3, -4], [3, 0]];
    let line = json!({"points": points, "width": 1, "color": [1, 1, 1, 0.5]});
    easel.add("line", [0.0; 2], json!({"polyline": line}));
    let picture = easel.picture();
    assert_eq!(picture.quarters(-3.0, 3.0, 0.8), [WHITE; 4]);
    assert_eq!(picture.quarters(-3.0, 3.0, 1.3), [BLACK; 4]);
    assert_eq!([picture.at(3.0, 3.0), picture.at(4.2, 3.0)], [BLACK, WHITE]);
    // The corner is no brighter than the rest.
    for (x, y) in [(0.0, -4.0), (3.0, -4.0), (2.7, -3.7), (3.0, -2.0)] {
        assert_close(picture.at(x, y), [188; 3]);
    }
    assert_eq!(picture.at(0.0, -2.0), BLACK);
    assert_eq!(easel.pick(4.2, 3.0), ring);
    assert!(easel.pick(3.0, 3.0).is_null());
    easel.game.set("line", "polyline", json!({"closed": true}));
    assert_close(easel.picture().at(0.0, -2.0), [188; 3]);
}

#[test]
fn draw_calls_do_not_grow_with_the_sprites_and_a_reload_changes_nothing() {
    let (mut easel, mut random) = (Easel::new(), fastrand::Rng::with_seed(7));
    let mut scatter = |easel: &mut Easel, count: usize| {
        for texture in ["four.png", ""].iter().cycle().take(count) {
            let at = [(); 2].map(|()| random.f64() * 10.0 - 5.0);
            easel.add(
                "",
                at,
                json!({"sprite": {"texture": texture}, "disc": {"radius": 0.1}}),
            );
        }
    };
    scatter(&mut easel, 2);
    let calls = easel.draw_calls();
    scatter(&mut easel, 60);
    assert_eq!(easel.draw_calls(), calls);
    let (hash, picture) = (easel.game.hash(), easel.picture());
    easel.game.reload("renderer");
    assert!(easel.picture() == picture);
    assert_eq!(easel.game.hash(), hash);
}

#[test]
fn things_of_no_size_draw_nothing() {
    let mut easel = Easel::new();
    for components in [
        json!({"sprite": {"size": [0, 0]}, "disc": {"radius": 0}, "polyline": {}}),
        json!({"sprite": {"tiling": [0, 0]}, "polyline": {"points": [[1, 1], [1, 1]]}}),
        json!({"polyline": {"points": [[0, 0], [1, 1]], "width": 0}, "tilemap": {}}),
        json!({"canvas": {"size": [0, 3], "background": [1, 1, 1]}}),
        json!({"canvas": {"hud": true, "coverage": 0, "background": [1, 1, 1]}}),
    ] {
        easel.add("", [0.0; 2], components);
    }
    assert!(easel.picture().0.iter().all(|part| *part == 0));
}
