//! The characters example, whole.

use std::fs;

use keel_tests::repository;

use super::*;

#[test]
fn the_robots_go_through_their_routines_with_a_clean_log() {
    let (project, example) = (Project::default(), repository().join("examples/characters"));
    for folder in ["", "materials", "models", "scenes", "shaders", "textures"] {
        let entries = fs::read_dir(example.join(folder)).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        for file in paths.filter(|path| path.is_file()) {
            project.write(
                file.strip_prefix(&example).unwrap(),
                fs::read(&file).unwrap(),
            );
        }
    }
    let checked = project.output(&["check"]);
    assert!(checked.status.success(), "{checked:?}");
    let mut game = project.launch_with(&["headless"]);
    game.step(130);
    let greeter = game.get("greeter", "animator");
    assert_eq!(
        [&greeter["mix"][0]["clip"], &greeter["clip"]],
        ["wave", "idle"]
    );
    game.call(
        "render.screenshot",
        json!({"path": "shot.png", "width": 160, "height": 90}),
    );
    let log = game.finish().to_lowercase();
    assert!(!log.contains("warn") && !log.contains("error"), "{log}");
}
