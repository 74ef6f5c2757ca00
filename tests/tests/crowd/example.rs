//! `examples/crowd`.

use keel_tests::{Project, json, repository};

#[test]
fn sheep_flee_from_the_wolves_that_they_see() {
    let (project, example) = (Project::default(), repository().join("examples/crowd"));
    let config = json!({
        "extends": [example.join("keel.yaml"), "simulation"],
        "project": example,
        "modules": {"world": {"settings": {"open_scene": false}}},
    });
    project.write("keel.yaml", config.to_string());
    let mut game = project.launch();
    let scene = std::fs::read_to_string(example.join("scenes/main.yaml")).unwrap();
    game.call(
        "scene.load",
        json!({"text": scene.replace("agents: 5000", "agents: 300")}),
    );
    game.step(180);
    let colors = game.call("world.read", json!({"component": "mesh", "field": "color"}));
    let afraid = colors["values"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|color| color[0] == 1.0);
    let afraid = afraid.count();
    assert!(afraid > 0);
    assert_eq!(game.get("plain", "script.Plain")["fleeing"], afraid);
    let log = game.finish();
    assert!(
        !log.contains("error") && !log.contains("warn") && !log.contains("inactive"),
        "{log}"
    );
}
