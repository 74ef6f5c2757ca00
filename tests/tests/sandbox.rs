//! The sandbox example, whole.

use std::fs;

use keel_tests::{Game, Project, json, repository};

/// Runs a copy, so that the checkout gains no files.
fn launch() -> (Game, Project) {
    let (project, example) = (Project::default(), repository().join("examples/sandbox"));
    for folder in ["", "models", "scenes", "textures"] {
        let entries = fs::read_dir(example.join(folder)).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        for file in paths.filter(|path| path.is_file()) {
            project.write(
                file.strip_prefix(&example).unwrap(),
                fs::read(&file).unwrap(),
            );
        }
    }
    (project.launch_with(&["headless"]), project)
}

fn crates(game: &mut Game) -> Vec<String> {
    let bodies = game.call("world.list", json!({"with": "body3d"}));
    let bodies = bodies.as_array().unwrap().iter();
    bodies
        .map(|body| body["id"].as_str().unwrap().to_owned())
        .collect()
}

/// The hash after each 20 of 200 steps, with a blast on the way.
fn play(game: &mut Game, mut between: impl FnMut(&mut Game)) -> Vec<String> {
    let hashes = (0..10).map(|round| {
        game.call("input.key", json!({"key": "Space", "down": round == 6}));
        between(game);
        game.step(20);
        game.hash()
    });
    hashes.collect()
}

#[test]
fn reloading_any_module_every_20_steps_changes_no_hash() {
    let (mut game, _project) = launch();
    let undisturbed = play(&mut game, |_| {});
    assert!(undisturbed.windows(2).all(|pair| pair[0] != pair[1]));
    let modules = game.call("module.list", json!({}));
    let modules = modules.as_array().unwrap().iter();
    let names: Vec<&str> = modules
        .map(|module| module["name"].as_str().unwrap())
        .collect();
    assert!(names.contains(&"world") && names.contains(&"sandbox"));
    for name in names {
        let (mut game, _project) = launch();
        let disturbed = play(&mut game, |game| _ = game.reload(name));
        assert_eq!(disturbed, undisturbed, "reloading {name}");
    }
}

#[test]
fn crates_land_on_the_level_and_space_blasts_them() {
    let (mut game, _project) = launch();
    game.step(240);
    let oldest = crates(&mut game)[..8].to_vec();
    for id in &oldest {
        assert!((0.3..3.0).contains(&game.position(id)[1]), "crate {id}");
    }
    let before = game.position("crate3")[1];
    game.call("input.key", json!({"key": "Space", "down": true}));
    game.step(30);
    assert!(game.position("crate3")[1] > before + 1.0);
}

#[test]
fn old_crates_make_way_for_new_ones() {
    let (mut game, _project) = launch();
    game.step(700);
    let before = crates(&mut game);
    game.reload("sandbox");
    game.step(50);
    let after = crates(&mut game);
    assert_eq!(after.len(), before.len());
    assert_ne!(after, before);
}

#[test]
fn it_draws_with_every_asset_and_no_complaint() {
    let (mut game, project) = launch();
    game.step(150);
    let params = json!({"path": "shot.png", "width": 320, "height": 180});
    game.call("render.screenshot", params);
    let picture = image::open(project.path("shot.png")).unwrap().to_rgb8();
    let share = |holds: fn([u8; 3]) -> bool| {
        picture.pixels().filter(|pixel| holds(pixel.0)).count() * 100 / (320 * 180)
    };
    assert!(
        share(|[red, _, blue]| blue > red.saturating_add(20)) > 10,
        "sky and sea"
    );
    assert!(
        share(|[red, _, blue]| red > blue.saturating_add(20)) > 20,
        "stone and wood"
    );
    let log = game.finish().to_lowercase();
    assert!(!log.contains("warn") && !log.contains("error"), "{log}");
}
