//! Undo and redo, through the commands alone.

use fastrand::Rng;
use keel_tests::{Game, Project, Value, json};

use crate::workstation::SCENE;

const NOTES: &str = "notes/plan.txt";

fn launch() -> (Project, Game) {
    let project = Project::with_modules(&[
        "assets",
        "world: {settings: {mode: edit}}",
        "physics3d",
        "editor",
    ]);
    project.write("main.yaml", SCENE);
    project.write("cart.yaml", "entities: [{name: cart, components: {mesh: {}}}, {name: wheel, parent: cart, components: {light: {}}}]");
    let game = project.launch_with(&["keel.yaml", "--scene", "main.yaml"]);
    (project, game)
}

fn depth(game: &mut Game) -> usize {
    game.call("editor.status", json!({}))["undo"]
        .as_array()
        .unwrap()
        .len()
}

/// Some of them are refused, such as a parent under its own child.
fn any_edit(game: &mut Game, rng: &mut Rng) -> (&'static str, Value) {
    let listed = game.call("world.list", json!({}));
    let ids: Vec<_> = listed
        .as_array()
        .unwrap()
        .iter()
        .map(|entity| entity["id"].clone())
        .collect();
    let [one, other] = [(); 2].map(|()| rng.choice(&ids).cloned().unwrap_or_default());
    let [vector, turn] = [4.0, 90.0].map(|size| json!([(); 3].map(|()| (rng.f32() - 0.3) * size)));
    let set = |component: &str, fields: Value| json!({"entity": one, "component": component, "fields": fields});
    let component = ["mesh", "light", "body3d", "collider3d", "transform"][rng.usize(..5)];
    match rng.u8(..16) {
        0 => (
            "world.spawn",
            json!({"name": "new", "parent": one, "components": {component: {}}}),
        ),
        1 => (
            "world.set",
            set("transform", json!({"position": vector, "rotation": turn})),
        ),
        2 => ("world.set", set(component, json!({"enabled": rng.bool()}))),
        3 => (
            "world.remove",
            json!({"entity": one, "component": component}),
        ),
        4 => (
            "world.update",
            json!({"entity": one, "name": format!("n{}", rng.u8(..9)), "tags": ["t"]}),
        ),
        5 => (
            "world.set_global",
            json!({"name": "score", "value": rng.u8(..3)}),
        ),
        6 => ("editor.delete", json!({"entities": [one]})),
        7 => ("editor.duplicate", json!({"entities": [one, other]})),
        8 => ("editor.copy", json!({"entities": [one]})),
        9 => ("editor.paste", json!({})),
        10 => (
            "editor.reparent",
            json!({"entities": [one], "parent": if rng.bool() { other } else { Value::Null }}),
        ),
        11 => (
            "editor.place",
            json!({"asset": "cart.yaml", "position": vector}),
        ),
        12 => (
            "editor.place",
            json!({"asset": "builtin:sphere", "onto": one}),
        ),
        13 => (
            "editor.write_file",
            json!({"path": NOTES, "text": rng.bool().then(|| rng.u32(..).to_string())}),
        ),
        14 => ("prefab.unlink", json!({"entity": one})),
        _ => {
            let scale = json!({"command": "world.set", "params": set("transform", json!({"scale": vector}))});
            (
                "editor.edit",
                json!({"label": "Both", "calls": [scale, {"command": "world.despawn", "params": {"entity": other}}]}),
            )
        }
    }
}

#[test]
fn any_run_of_edits_undone_gives_back_the_first_hash() {
    let (project, mut game) = launch();
    let state = |game: &mut Game| (game.hash(), std::fs::read(project.path(NOTES)).ok());
    for seed in 0..6 {
        let (mut rng, mut states) = (Rng::with_seed(seed), vec![state(&mut game)]);
        for _ in 0..50 {
            match rng.u8(..40) {
                0 => _ = game.reload("editor"),
                1 => _ = game.reload("world"),
                2 | 3 => {
                    game.call("editor.play", json!({}));
                    game.step(3);
                    game.call("editor.stop", json!({}));
                }
                4..8 if states.len() > 1 => {
                    game.call("editor.undo", json!({}));
                    states.pop();
                }
                _ => {
                    let (command, params) = any_edit(&mut game, &mut rng);
                    _ = game.try_call(command, params);
                    if depth(&mut game) == states.len() {
                        states.push(state(&mut game));
                    }
                }
            }
            assert_eq!(
                (depth(&mut game) + 1, &state(&mut game)),
                (states.len(), states.last().unwrap()),
                "seed {seed}"
            );
        }
        assert!(
            states.len() > 10,
            "seed {seed} made only {} edits",
            states.len()
        );
        let (back, forth) = (
            states.iter().rev().skip(1).map(|it| ("editor.undo", it)),
            states.iter().skip(1).map(|it| ("editor.redo", it)),
        );
        for (command, expected) in back.clone().chain(forth).chain(back) {
            game.call(command, json!({}));
            assert_eq!(&state(&mut game), expected, "seed {seed}, {command}");
        }
        assert_eq!(game.call("editor.status", json!({}))["unsaved"], false);
    }
}

#[test]
fn undo_spares_a_file_that_someone_else_has_changed() {
    let (project, mut game) = launch();
    game.call(
        "editor.write_file",
        json!({"path": "notes\\plan.txt", "text": "mine"}),
    );
    project.write(NOTES, "theirs");
    assert!(
        game.refusal("editor.undo", json!({}))
            .contains("changed outside the editor")
    );
    assert_eq!(project.read(NOTES), "theirs");
    assert!(
        game.refusal("editor.undo", json!({}))
            .contains("nothing to undo")
    );
    assert!(
        game.refusal(
            "editor.write_file",
            json!({"path": "../beside.txt", "text": ""})
        )
        .contains("no file inside the project")
    );
}

#[test]
fn during_play_only_files_are_undone_and_they_outlast_it() {
    let (project, mut game) = launch();
    game.call("editor.delete", json!({"entities": ["lid"]}));
    let edited = game.hash();
    game.call("editor.play", json!({"mode": "simulate"}));
    game.call("editor.delete", json!({"entities": ["crate"]}));
    assert!(
        game.refusal("editor.undo", json!({}))
            .contains("stop the game first")
    );
    assert!(
        game.refusal("editor.save", json!({}))
            .contains("stop the game first")
    );
    for text in ["one", "two"] {
        game.call("editor.write_file", json!({"path": NOTES, "text": text}));
    }
    game.call("editor.undo", json!({}));
    game.call("editor.stop", json!({}));
    assert_eq!(
        (game.hash(), project.read(NOTES)),
        (edited, "one".to_owned())
    );
    assert_eq!(
        game.call("editor.status", json!({}))["undo"],
        json!(["Delete", "Edit notes/plan.txt"])
    );
}

#[test]
fn a_scene_that_is_opened_from_outside_starts_a_new_history() {
    let (_project, mut game) = launch();
    game.call("editor.delete", json!({"entities": ["lid"]}));
    assert!(
        game.refusal("editor.open", json!({"path": "absent.yaml"}))
            .contains("absent.yaml")
    );
    assert_eq!(depth(&mut game), 1);
    game.call("scene.open", json!({"path": "cart.yaml"}));
    let status = game.call("editor.status", json!({}));
    assert_eq!(
        [&status["scene"], &status["undo"], &status["unsaved"]],
        [&json!("cart.yaml"), &json!([]), &json!(false)]
    );
}

#[test]
fn a_change_to_the_scenes_file_can_be_undone_and_is_not_unsaved() {
    let (project, mut game) = launch();
    project.write("main.yaml", SCENE.replace("name: lid", "name: cover"));
    game.until("brought the file in", |game| {
        let status = game.call("editor.status", json!({}));
        status["undo"] == json!(["Outside edit"]) && status["unsaved"] == false
    });
    game.call("editor.undo", json!({}));
    assert_eq!(game.position("lid"), [0.0, 0.6, 0.0]);
    assert_eq!(game.call("editor.status", json!({}))["unsaved"], true);
}
