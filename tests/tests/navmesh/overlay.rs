//! The debug lines.

use keel_tests::{Project, json};

use crate::level::Level;

#[test]
fn the_overlay_draws_the_mesh_and_the_last_path() {
    let mut level = Level::of(Project::with_modules(&[
        "world", "assets", "renderer", "navmesh",
    ]));
    level.block("floor", [0.0, -0.5, 0.0], [12.0, 1.0, 12.0]);
    level.block("wall", [0.0, 1.0, 0.0], [1.0, 2.0, 4.0]);
    for name in ["floor", "wall"] {
        level.set(name, "mesh", json!({"color": [0.1, 0.1, 0.1, 1]}));
    }
    level.spawn_entity(
        "eye",
        json!({"transform": {"position": [0, 14, 0], "rotation": [-90, 0, 0]}, "camera": {}}),
    );
    level.path([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]);
    let mut count = |on: bool| {
        level.call("nav.overlay", json!({"on": on}));
        level.step(1);
        level.call(
            "render.screenshot",
            json!({"path": "shot.png", "width": 320, "height": 320}),
        );
        let picture = image::open(level.project.path("shot.png"))
            .expect("a picture")
            .into_rgb8();
        let strong = |high: [usize; 2], low: usize| {
            picture
                .pixels()
                .filter(|pixel| {
                    high.iter()
                        .all(|part| i32::from(pixel[*part]) > i32::from(pixel[low]) + 70)
                })
                .count()
        };
        [strong([1, 2], 0), strong([0, 1], 2)]
    };
    let ([cyan, yellow], hidden) = (count(true), count(false));
    assert!(
        cyan > hidden[0] + 400 && yellow > hidden[1] + 80,
        "{cyan} and {yellow} against {hidden:?}"
    );
}
