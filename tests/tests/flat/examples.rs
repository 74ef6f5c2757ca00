//! The 2D examples.

use std::collections::BTreeSet;

use keel_tests::{Game, Project, json, repository};

fn launch(project: &Project, example: &str) -> Game {
    let folder = repository().join("examples").join(example);
    project.launch_with(&["headless", "--project", folder.to_str().unwrap()])
}

#[test]
fn each_draws_a_picture_without_a_warning() {
    for example in ["tiles", "canvas", "canvas_layers", "client"] {
        let project = Project::default();
        let (mut game, path) = (launch(&project, example), project.path("shot.png"));
        game.step(5);
        let shot = json!({"path": path, "width": 160, "height": 90});
        game.call("render.screenshot", shot);
        let picture = image::open(&path).unwrap().to_rgb8();
        let colors: BTreeSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
        let is_grass = |[red, green, blue]: &[u8; 3]| green > red && green > blue;
        assert!(
            colors.iter().filter(|c| is_grass(c)).count() > 20,
            "{example}"
        );
        assert!(!colors.contains(&[255, 0, 255]), "{example} lacks a tile");
        let log = game.finish();
        assert!(!log.contains("warning") && !log.contains("error"), "{log}");
    }
}

#[test]
fn the_hero_of_canvas_walks_and_slides_along_the_blocks() {
    let project = Project::default();
    let mut game = launch(&project, "canvas");
    game.call("input.key", json!({"key": "D", "down": true}));
    game.step(200);
    assert!((game.position("hero")[0] - 18.7).abs() < 0.05);
    game.call("input.key", json!({"key": "S", "down": true}));
    let frames: BTreeSet<_> = (0..40)
        .map(|_| {
            game.step(1);
            game.get("hero", "sprite")["frame"].as_u64().unwrap()
        })
        .collect();
    assert_eq!(Vec::from_iter(frames), [8, 9, 10, 11]);
    let [x, y, _] = game.position("hero");
    assert!((x - 18.7).abs() < 0.05 && y < -7.0, "{x} {y}");
}
