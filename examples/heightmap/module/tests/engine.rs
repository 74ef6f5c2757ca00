//! The add-on in the real engine.

use keel_testing::{Game, Value, json};

/// What `asset.import` says of a file with these bytes.
fn import(bytes: &[u8]) -> Result<Value, String> {
    let project = tempfile::tempdir().unwrap();
    let config = "format: 1\nmodules: {heightmap: {}}";
    std::fs::write(project.path().join("keel.yaml"), config).unwrap();
    std::fs::write(project.path().join("Map.R16"), bytes).unwrap();
    Game::launch(project.path()).try_call("asset.import", json!({"path": "Map.R16"}))
}

#[test]
fn a_map_becomes_a_model_one_metre_each_way() {
    let heights = [0, 0, 0, 0, u16::MAX, 0, 0, 0, 0].map(u16::to_le_bytes);
    let model = import(heights.as_flattened()).unwrap();
    assert_eq!(model["triangles"], 8);
    assert_eq!(model["min"], json!([-0.5, 0.0, -0.5]));
    assert_eq!(model["max"], json!([0.5, 1.0, 0.5]));
}

#[test]
fn a_file_that_is_no_square_or_too_large_is_refused_by_name() {
    for (size, cause) in [
        (0, "no square"),
        (19, "no square"),
        (2 * 2050 * 2050, "2049"),
    ] {
        let refusal = import(&vec![0; size]).unwrap_err();
        assert!(
            refusal.contains("Map.R16") && refusal.contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn the_boulders_roll_into_the_valley_and_stay_on_the_ground() {
    let mut game = Game::launch("..");
    game.step(300);
    for boulder in ["west boulder", "north boulder", "east boulder"] {
        let position = game.get(boulder, "transform")["position"].take();
        let height = position[1].as_f64().unwrap();
        assert!((0.9..5.0).contains(&height), "{boulder} is at {position}");
    }
}

#[test]
fn a_reload_changes_nothing() {
    keel_testing::assert_reloadable("..", "heightmap", 10);
}
