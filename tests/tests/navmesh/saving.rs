//! Tiles on disk.

use std::fs;

use keel_tests::json;

use crate::level::{Level, Point, assert_says};

fn build(level: &mut Level) {
    level.turned(
        "floor",
        [0.0, -0.5, 0.0],
        [20.0, 1.0, 20.0],
        [5.0, 0.0, 0.0],
    );
    level.turned("wall", [0.0, 1.0, 0.0], [1.0, 4.0, 9.0], [0.0, 25.0, 0.0]);
}

fn way(level: &mut Level) -> Vec<Point> {
    level.path([-7.0, 0.0, 0.0], [7.0, 0.0, 1.0]).points
}

#[test]
fn the_cache_changes_no_result_even_when_damaged() {
    let mut level = Level::new();
    build(&mut level);
    let wanted = way(&mut level);
    let files = fs::read_dir(level.project.path(".keel/navmesh")).expect("a cache");
    let files: Vec<_> = files.map(|file| file.expect("a file").path()).collect();
    let stamps = || {
        files
            .iter()
            .map(|file| file.metadata().and_then(|facts| facts.modified()).ok())
            .collect::<Vec<_>>()
    };
    let written = stamps();
    assert_eq!(files.len(), 4);
    for damaged in [false, true] {
        level.game = level.project.launch();
        build(&mut level);
        assert_eq!(way(&mut level), wanted);
        assert_eq!(
            stamps() == written,
            !damaged,
            "only a damaged tile is baked again"
        );
        let bytes = fs::read(&files[0]).expect("a tile");
        fs::write(&files[1], &bytes).expect("another tile's content");
        fs::write(&files[0], &bytes[..bytes.len() / 2]).expect("half a tile");
    }
}

#[test]
fn a_saved_mesh_is_an_asset_that_spares_the_bake() {
    let mut first = Level::new();
    build(&mut first);
    let wanted = way(&mut first);
    assert_says(
        &first.refusal("nav.save", json!({"path": "level.txt"})),
        &["level.txt", ".navmesh"],
    );
    first.call("nav.save", json!({"path": "maps/level.navmesh"}));
    let bytes = fs::read(first.project.path("maps/level.navmesh")).expect("the file");
    for (content, baked) in [(&bytes[..], 0), (&bytes[..bytes.len() - 1], 4)] {
        let mut level = Level::new();
        level.project.write("level.navmesh", content);
        build(&mut level);
        level.spawn_entity("settings", json!({"nav_mesh": {"baked": "level.navmesh"}}));
        assert_eq!(way(&mut level), wanted);
        assert_eq!(level.mesh()["new_tiles"], baked);
        if baked > 0 {
            level.await_log("damaged");
        }
    }
}
