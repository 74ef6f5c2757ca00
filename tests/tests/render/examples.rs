//! The `lights` example.

use keel_tests::{Game, Project, json, repository};

#[test]
fn the_lights_example_checks_moves_and_draws_without_a_complaint() {
    let (project, example) = (Project::default(), repository().join("examples/lights"));
    for folder in ["scenes", "materials"] {
        for file in std::fs::read_dir(example.join(folder)).unwrap() {
            let file = file.unwrap().path();
            project.write(
                file.strip_prefix(&example).unwrap(),
                std::fs::read(&file).unwrap(),
            );
        }
    }
    project.write(
        "keel.yaml",
        std::fs::read(example.join("keel.yaml")).unwrap(),
    );
    let checked = project.output(&["check"]);
    assert!(checked.status.success(), "{checked:?}");

    let mut game =
        Game::spawn(&mut project.keel(&["run", "headless", "--project", ".", "--rpc", "--paused"]));
    let [before, after] = [1, 60].map(|steps| {
        game.step(steps);
        game.call(
            "render.screenshot",
            json!({"path": "shot.png", "width": 96, "height": 54}),
        );
        image::open(project.path("shot.png")).unwrap().to_rgb8()
    });
    let changed = before
        .pixels()
        .zip(after.pixels())
        .filter(|(a, b)| a[0].abs_diff(b[0]) > 20);
    assert!(changed.count() > 500);
    let stats = game.call("render.stats", json!({"width": 96, "height": 54}));
    assert_eq!([&stats["lights"], &stats["shadow_maps"]], [3, 13]);
    let log = game.finish();
    assert!(log.lines().all(|line| line.starts_with("info")), "{log}");
}
