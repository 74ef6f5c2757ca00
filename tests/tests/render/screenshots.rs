//! `render.screenshot` itself.

use keel_tests::json;

use crate::studio::{RED, Studio};

#[test]
fn a_picture_is_the_same_after_any_reload_or_a_lost_device_and_changes_no_hash() {
    let mut studio = Studio::lit();
    studio.cube("cube", json!({"rotation": [20, 30, 40]}), RED);
    let hash = studio.game.hash();
    let first = studio.picture();
    assert!(first.at(0.0, 0.0)[0] > 50);
    for module in ["renderer", "assets", "world"] {
        studio.game.reload(module);
        assert!(studio.picture() == first, "after {module}");
    }
    studio.game.call("render.reset", json!({}));
    assert!(studio.picture() == first, "after the device was lost");
    studio.game.await_log("GPU device was lost");
    assert_eq!(studio.game.hash(), hash);
}

#[test]
fn any_size_is_written_into_any_folder_without_stretching() {
    let mut studio = Studio::lit();
    studio.cube("square", json!({"scale": [4, 4, 0.01]}), RED);
    for (width, height) in [(333, 50), (1, 1), (65, 127)] {
        let params = json!({"path": "new/folder/Shot.PNG", "width": width, "height": height});
        let written = studio.game.call("render.screenshot", params);
        let picture = image::open(written["path"].as_str().unwrap())
            .unwrap()
            .to_rgb8();
        assert_eq!(picture.dimensions(), (width, height));
        let across = (0..width).filter(|x| picture[(*x, height / 2)][0] > 180);
        let down = (0..height).filter(|y| picture[(width / 2, *y)][0] > 180);
        assert!(across.count().abs_diff(down.count()) <= 1);
    }
    assert!(studio.project.path("new/folder/Shot.PNG").is_file());
}

#[test]
fn a_bad_request_names_its_cause() {
    let mut studio = Studio::lit();
    studio.project.write("file", "");
    for (params, cause) in [
        (json!({}), "path"),
        (json!({"path": "keel.yaml"}), "`.png`"),
        (json!({"path": "a.png", "width": 0}), "at least 1"),
        (json!({"path": "a.png", "height": 100_000}), "at most 8192"),
        (
            json!({"path": "file/a.png", "width": 8, "height": 8}),
            "file/a.png",
        ),
    ] {
        let refusal = studio.game.refusal("render.screenshot", params);
        assert!(refusal.contains(cause), "{refusal}");
    }
    studio.game.call("world.despawn", json!({"entity": "eye"}));
    let refusal = (studio.game).refusal("render.screenshot", json!({"path": "a.png"}));
    assert!(refusal.contains("no camera"), "{refusal}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_driver_is_loaded_until_a_picture_is_asked_for() {
    let mut studio = Studio::lit();
    studio.game.step(5);
    let maps = format!("/proc/{}/maps", studio.game.pid());
    let has_driver = || {
        std::fs::read_to_string(&maps)
            .unwrap()
            .contains("libvulkan")
    };
    assert!(!has_driver());
    studio.picture();
    assert!(has_driver());
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_driver_the_game_runs_on_and_says_what_to_install() {
    let project = keel_tests::Project::with_modules(&["assets", "world", "renderer"]);
    let mut command = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
    for variable in ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"] {
        command.env(variable, project.path("no_driver.json"));
    }
    let mut game = keel_tests::Game::spawn(&mut command);
    game.spawn_entity("eye", json!({"camera": {}}));
    let refusal = game.refusal("render.screenshot", json!({"path": "a.png"}));
    assert!(refusal.contains("mesa-vulkan-drivers"), "{refusal}");
    assert_eq!(game.module("renderer")["state"], "running");
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_is_drawn_in_again_after_its_device_is_lost() {
    let Some(display) = keel_tests::Display::start("a_window_is_drawn_in_again") else {
        return;
    };
    let window = "window: {settings: {width: 64, height: 64}}";
    let project = keel_tests::Project::with_modules(&["assets", "world", window, "renderer"]);
    let mut command = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
    let mut game = keel_tests::Game::spawn(command.env("DISPLAY", display.name()));
    game.spawn_entity(
        "eye",
        json!({"transform": {"position": [0, 0, 5]}, "camera": {}}),
    );
    for count in 1..=2 {
        game.call("render.reset", json!({}));
        game.spawn_entity("cube", json!({"mesh": {}}));
        game.until("drew the cubes", |game| {
            game.call("render.stats", json!({}))["meshes"] == count
        });
    }
    let pick = game.call("render.pick", json!({"x": 32, "y": 32}));
    assert!(pick["entity"].is_string(), "{pick}");
    let log = game.finish();
    assert_eq!(log.matches("GPU device was lost").count(), 2, "{log}");
}
