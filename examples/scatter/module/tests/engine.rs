//! The add-on's command in the real engine, on the example's scene.

use keel_testing::{Game, Value, json};

fn plan(game: &mut Game, patch: Value) -> Vec<[f64; 3]> {
    let places = game.call("scatter.plan", patch);
    let position = |place: &Value| [0, 1, 2].map(|axis| place["position"][axis].as_f64().unwrap());
    places.as_array().unwrap().iter().map(position).collect()
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

#[test]
fn every_place_is_in_the_patch_on_level_ground_and_clear_of_the_others() {
    let mut game = Game::launch("..");
    for seed in 0..10 {
        let places = plan(&mut game, json!({"seed": seed}));
        assert_eq!(places.len(), 40);
        for (at, &place @ [x, y, z]) in places.iter().enumerate() {
            let on_the_hill = (distance(place, [4.0, -5.0, -3.0]) - 7.5).abs() < 0.01;
            // The hill's side is steeper than 25 degrees up to this height.
            assert!(y.abs() < 0.01 || (on_the_hill && y > 1.79), "{place:?}");
            assert!(x.hypot(z) <= 10.001, "{place:?}");
            assert!(
                places[..at]
                    .iter()
                    .all(|&other| distance(place, other) > 1.499)
            );
        }
        assert_eq!(plan(&mut game, json!({"seed": seed})), places);
    }
}

#[test]
fn a_patch_gives_only_as_many_as_fit() {
    let mut game = Game::launch("..");
    assert_eq!(
        plan(&mut game, json!({"center": [-8, 0, 8], "radius": 0.5})).len(),
        1
    );
    assert_eq!(plan(&mut game, json!({"center": [99, 0, 0]})).len(), 0);
}
