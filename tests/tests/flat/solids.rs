//! Solid tiles, with no renderer.

use keel_tests::{Value, json};

use crate::easel::Easel;

/// Tile 2 is solid.
fn map(layers: Value) -> Value {
    let tilesets = json!([{"texture": "four.png", "solid": [2]}]);
    json!({"tilemap": {"tilesets": tilesets, "layers": layers}})
}

fn walker(velocity: [f64; 2]) -> Value {
    json!({
        "body2d": {"kind": "kinematic"},
        "collider2d": {"shape": "circle", "radius": 0.25},
        "character2d": {"velocity": velocity},
    })
}

/// Each box as its left, top, right and bottom, in cells.
pub fn boxes(easel: &mut Easel) -> Vec<[f64; 4]> {
    let points = easel.game.get("map", "collider2d")["points"].take();
    let points: Vec<[f64; 2]> = serde_json::from_value(points).unwrap_or_default();
    let sides = |pair: &[[f64; 2]]| [pair[0][0], -pair[0][1], pair[1][0], -pair[1][1]];
    points.chunks(2).map(sides).collect()
}

#[test]
fn a_character_slides_along_a_wall_and_walks_through_a_gap_made_in_play() {
    let mut easel = Easel::without_renderer();
    let rows = [[1, 1, 2]; 8];
    easel.add("map", [0.0; 2], map(json!([{"rows": rows}])));
    easel.add("hero", [0.5, -0.5], walker([3.0, -3.0]));
    easel.game.step(100);
    let [x, y, _] = easel.game.position("hero");
    assert!((x - 1.75).abs() < 0.05 && (y + 5.5).abs() < 0.1, "{x} {y}");

    let mut cell = json!({"entity": "map", "column": 2, "row": 5});
    let wall = easel.game.call("tilemap.get", cell.clone());
    assert_eq!(wall, json!({"tile": 2, "solid": true}));
    cell["tile"] = json!(1);
    easel.game.call("tilemap.set", cell);
    (easel.game).set("hero", "character2d", json!({"velocity": [3, 0]}));
    easel.game.step(60);
    assert!(easel.game.position("hero")[0] > 4.0);
}

#[test]
fn bodies_and_characters_land_on_tiles() {
    let mut easel = Easel::without_renderer();
    easel
        .project
        .configure(&["assets", "world", "tilemap", "physics2d"]);
    easel.game.call("config.reload", json!({}));
    let floor = json!([{"rows": [[2, 0, 0, 0, 0, 2], [2, 2, 2, 2, 2, 2]]}]);
    let id = easel.add("map", [0.0; 2], map(floor));
    easel.add("crate", [1.7, 1.0], json!({"body2d": {}, "collider2d": {}}));
    easel.add("hero", [3.0, 1.0], walker([1.0, 0.0]));
    easel.game.step(180);
    assert!((easel.game.position("crate")[1] + 0.5).abs() < 0.03);
    let [x, y, _] = easel.game.position("hero");
    assert!(
        (x - 4.75).abs() < 0.05 && (y + 0.75).abs() < 0.05,
        "{x} {y}"
    );
    assert_eq!(easel.game.get("hero", "character2d")["ground"], id);
}

#[test]
fn the_boxes_cover_each_solid_cell_once_and_no_other() {
    let (mut easel, mut random) = (Easel::without_renderer(), fastrand::Rng::with_seed(11));
    easel.add("map", [0.0; 2], map(json!([])));
    for _ in 0..30 {
        let mut row = || {
            (0..random.usize(..9))
                .map(|_| random.u32(..6).min(2))
                .collect()
        };
        let rows: [Vec<u32>; 8] = std::array::from_fn(|_| row());
        (easel.game).set("map", "tilemap", json!({"layers": [{"rows": rows}]}));
        let boxes = boxes(&mut easel);
        for (row, column) in (0..81).map(|at| (at / 9, at % 9)) {
            let (x, y) = (column as f64 + 0.5, row as f64 + 0.5);
            let holds = |b: &&[f64; 4]| (b[0]..b[2]).contains(&x) && (b[1]..b[3]).contains(&y);
            let solid = rows.get(row).and_then(|cells| cells.get(column)) == Some(&2);
            assert_eq!(boxes.iter().filter(holds).count(), usize::from(solid));
        }
    }
}

#[test]
fn a_layer_overrules_its_tiles_and_the_collider_keeps_the_users_fields() {
    let mut easel = Easel::without_renderer();
    let mut components = map(json!([
        {"rows": [[2, 2]], "solid": false},
        {"rows": [[0, 1, 1], [0, 1, 1]], "solid": true, "offset": [0, 3]},
    ]));
    components["collider2d"] = json!({"friction": 0.125});
    easel.add("map", [0.0; 2], components);
    assert_eq!(boxes(&mut easel), [[1.0, 3.0, 3.0, 5.0]]);
    easel.game.set("map", "tilemap", json!({"enabled": false}));
    assert!(boxes(&mut easel).is_empty());
    easel.game.set("map", "tilemap", json!({"enabled": true}));
    assert_eq!(boxes(&mut easel).len(), 1);
    assert_eq!(easel.game.get("map", "collider2d")["friction"], 0.125);
}

#[test]
fn faults_are_named() {
    let mut easel = Easel::without_renderer();
    easel.add("map", [0.0; 2], map(json!([{"name": "ground"}])));
    let edit = json!({"entity": "map", "layer": "gruond", "column": 0, "row": 0, "tile": 1});
    let refusal = easel.game.refusal("tilemap.set", edit);
    assert!(refusal.contains("did you mean `ground`"), "{refusal}");
    for (fields, cause) in [
        (json!({"tilesets": [{}, {}]}), "set `first`"),
        (json!({"tilesets": [{"tile_size": [0, 8]}]}), "whole pixels"),
        (json!({"cell_size": [1, 0]}), "`cell_size`"),
        (
            json!({"layers": [{"rows": [vec![0; 4097]]}]}),
            "at most 4096",
        ),
        (json!({"map": "four.png"}), "expected a tilemap"),
    ] {
        easel.game.set("map", "tilemap", fields);
        let status = easel.status("map");
        assert!(status.contains(cause), "{status}");
    }
}

#[test]
fn reloads_and_rewinds_change_no_hash() {
    let play = |disturbed: bool| {
        let mut easel = Easel::without_renderer();
        easel.add("map", [0.0; 2], map(json!([{"rows": ([[1, 1, 2]; 8])}])));
        let mut hero = walker([3.0, -1.0]);
        let walk = json!({"frames": [0, 1, 2], "by": "distance"});
        hero["sprite"] = json!({});
        hero["sprite_animation"] = json!({"clip": "walk", "clips": {"walk": walk}});
        easel.add("hero", [0.5, -0.5], hero);
        let (mut hashes, game) = (Vec::new(), &mut easel.game);
        for _ in 0..4 {
            if disturbed {
                let snapshot = game.call("snapshot.take", json!({}))["snapshot"].take();
                game.step(7);
                game.call("snapshot.restore", json!({"snapshot": snapshot}));
                game.reload("tilemap");
            }
            game.step(15);
            hashes.push(game.hash());
        }
        hashes
    };
    assert_eq!(play(false), play(true));
}
