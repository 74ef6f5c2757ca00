//! Drawing tilemaps.

use keel_tests::{Value, json};

use crate::easel::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;

/// Tiles 1 to 4 are the quarters of `four.png`, and tile 5 is all of it.
fn map(layers: Value) -> Value {
    let tilesets = json!([
        {"texture": "four.png", "tile_size": [8, 8]},
        {"texture": "four.png", "first": 5},
    ]);
    json!({"tilemap": {"cell_size": [2, 2], "tilesets": tilesets, "layers": layers}})
}

#[test]
fn tiles_come_from_their_tilesets_with_their_flips() {
    let mut easel = Easel::new();
    let turned = [5, 5 | FLIP_X, 5 | FLIP_Y, 5 | TRANSPOSE | FLIP_X];
    let rows = json!([[1, 2, 3, 4], turned, [0, 6]]);
    let id = easel.add("map", [-4.0, 4.0], map(json!([{"rows": rows}])));
    let picture = easel.picture();
    let columns = [-3.0, -1.0, 1.0, 3.0];
    assert_eq!(
        columns.map(|x| picture.at(x, 3.0)),
        [RED, GREEN, BLUE, WHITE]
    );
    let expected = [
        [RED, GREEN, BLUE, WHITE],
        [GREEN, RED, WHITE, BLUE],
        [BLUE, WHITE, RED, GREEN],
        [BLUE, RED, WHITE, GREEN],
    ];
    assert_eq!(columns.map(|x| picture.quarters(x, 1.0, 0.5)), expected);
    let no_such_tile = [255, 0, 255];
    let last = columns.map(|x| picture.at(x, -1.0));
    assert_eq!(last, [BLACK, no_such_tile, BLACK, BLACK]);
    assert_eq!(easel.pick(-3.0, 3.0), id);
    assert!(easel.pick(-3.0, -1.0).is_null());
}

#[test]
fn a_sprite_walks_between_layers_and_under_a_translucent_one() {
    let mut easel = Easel::new();
    let layers = json!([
        {"rows": [[0, 3, 0]], "layer": 1},
        {"rows": [[1, 1, 1]]},
        {"rows": [[3]], "offset": [2, 0], "layer": 1, "color": [1, 1, 1, 0.5]},
    ]);
    easel.add("map", [-3.0, 1.0], map(layers));
    let sprite = json!({"color": [0, 1, 0], "size": [6, 1]});
    easel.add("sprite", [0.0; 2], json!({"sprite": sprite}));
    let picture = easel.picture();
    assert_eq!([picture.at(-2.0, 0.0), picture.at(0.0, 0.0)], [GREEN, BLUE]);
    assert_close(picture.at(2.0, 0.0), [0, 188, 188]);
    assert_close(picture.at(2.0, 0.8), [188, 0, 188]);
}

#[test]
fn there_are_no_seams_at_any_zoom_or_angle() {
    let (mut easel, mut random) = (Easel::new(), fastrand::Rng::with_seed(3));
    // Green tiles with red in their margin and spacing, beside green ones from another tileset.
    let is_tile = |at: u32| !at.is_multiple_of(9);
    let pixel = |x, y| opaque(if is_tile(x) && is_tile(y) { GREEN } else { RED });
    easel.project.write("spaced.png", png([19, 19], pixel));
    let mut cell = |_| [2, 5, 6, 7, 8][random.usize(..5)];
    let rows: Vec<Vec<u32>> = (0..60).map(|_| (0..60).map(&mut cell).collect()).collect();
    let mut components = map(json!([{"rows": rows}]));
    components["tilemap"]["tilesets"][1] = json!({
        "texture": "spaced.png", "first": 5, "tile_size": [8, 8], "margin": 1, "spacing": 1,
        "smooth": true,
    });
    easel.add("map", [-60.0, 60.0], components);
    for height in [0.7, 3.0, 10.0, 27.3, 75.0] {
        let position = [random.f64(), random.f64(), 10.0];
        let pose = json!({"position": position, "rotation": [0, 0, random.f64() * 90.0]});
        easel.game.set("eye", "transform", pose);
        easel.game.set("eye", "camera", json!({"height": height}));
        for pixel in easel.picture().0.pixels() {
            assert_close(pixel.0, GREEN);
        }
    }
}

#[test]
fn an_edit_shows_at_once_and_a_rewind_takes_it_back() {
    let mut easel = Easel::new();
    easel.add("map", [-1.0, 1.0], map(json!([{"rows": [[1]]}])));
    let before = easel.picture();
    let snapshot = easel.game.call("snapshot.take", json!({}))["snapshot"].take();
    for (column, tile) in [(0, 4), (0, 2), (2, 3)] {
        let edit = json!({"entity": "map", "column": column, "row": 0, "tile": tile});
        easel.game.call("tilemap.set", edit);
    }
    let picture = easel.picture();
    let row = [0.0, 2.0, 4.0].map(|x| picture.at(x, 0.0));
    assert_eq!(row, [GREEN, BLACK, BLUE]);
    let edits = easel.game.get("map", "tilemap")["edits"].take();
    assert_eq!(edits.as_array().unwrap().len(), 2);
    (easel.game).call("snapshot.restore", json!({"snapshot": snapshot}));
    assert!(easel.picture() == before);
}
