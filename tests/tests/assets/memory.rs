//! Assets that modules make.

use super::*;

fn make(game: &mut Game, command: &str, total: i64) {
    game.call(
        command,
        json!({"asset": "memory:a", "sum": {"total": total}}),
    );
}

fn revision(game: &mut Game) -> Value {
    game.call("probe.revision", json!({}))
}

#[test]
fn what_the_simulation_makes_is_announced_handed_over_and_rewound() {
    let (_project, mut game) = launch(&[]);
    assert_has(
        &game.refusal("probe.data", json!({"asset": "memory:a"})),
        "no module has made",
    );
    make(&mut game, "probe.make", 1);
    game.step(1);
    let (first, taken) = (revision(&mut game), game.call("snapshot.take", json!({})));
    make(&mut game, "probe.make", 2);
    make(&mut game, "probe.make", 2);
    game.step(1);
    game.reload("assets");
    assert_eq!(total(&mut game, "memory:a"), Some(2));
    assert_ne!(revision(&mut game), first);
    assert_eq!(
        game.call("probe.tally", json!({}))["changes"],
        json!(["0 memory:a", "1 memory:a"])
    );
    game.call("probe.make", json!({"asset": "memory:a"}));
    assert_eq!(total(&mut game, "memory:a"), None);
    game.call(
        "snapshot.restore",
        json!({"snapshot": taken["snapshot"], "replay": false}),
    );
    assert_eq!(total(&mut game, "memory:a"), Some(1));
    assert_eq!(revision(&mut game), first);
}

#[test]
fn what_presentation_makes_outlasts_a_rewind_and_is_announced_only_once() {
    let (_project, mut game) = launch(&[]);
    make(&mut game, "probe.show", 1);
    game.step(1);
    let (first, taken) = (revision(&mut game), game.call("snapshot.take", json!({})));
    make(&mut game, "probe.show", 2);
    assert_ne!(revision(&mut game), first);
    game.step(1);
    assert_eq!(
        game.call("probe.tally", json!({}))["changes"],
        json!(["0 memory:a"])
    );
    make(&mut game, "probe.make", 3);
    assert_eq!(total(&mut game, "memory:a"), Some(3));
    game.call(
        "snapshot.restore",
        json!({"snapshot": taken["snapshot"], "replay": false}),
    );
    game.reload("assets");
    assert_eq!(total(&mut game, "memory:a"), Some(2));
}

#[test]
fn a_model_is_completed_and_a_faulty_one_is_refused() {
    let (_project, mut game) = launch(&[]);
    let triangle = json!({"positions": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "indices": [0, 1, 2]});
    game.call(
        "probe.make",
        json!({"asset": "memory:m", "model": triangle}),
    );
    for (field, value, cause) in [
        (
            "indices",
            json!([0, 1, 3]),
            "memory:m: a triangle uses vertex 3",
        ),
        ("indices", json!([0, 1]), "it has 2 indices"),
        ("uvs", json!([[0, 0]]), "it has 1 uvs for 3 positions"),
        (
            "submeshes",
            json!([{"first": 3, "count": 3}]),
            "a submesh runs past",
        ),
    ] {
        let mut params = json!({"asset": "memory:m", "model": triangle});
        params["model"][field] = value;
        assert_has(&game.refusal("probe.make", params), cause);
    }
    let short = json!({"asset": "memory:m", "texture": [2, 1, 9, 9, 9, 9]});
    assert_has(
        &game.refusal("probe.make", short),
        "4 bytes for 2 by 1 pixels",
    );
    let misnamed = json!({"asset": "m.obj", "model": triangle});
    assert_has(
        &game.refusal("probe.make", misnamed),
        "must start with `memory:`",
    );
    assert_faces_outward(&mut game, "memory:m");
    assert_eq!(data(&mut game, "memory:m")["submeshes"][0]["count"], 3);
}

#[test]
fn a_check_passes_names_that_only_a_running_game_has() {
    let material = "texture: memory:skin\nemissive_texture: render:mirror";
    let (_project, mut game) = launch(&[("a.material", material)]);
    let verdict = game.call("asset.check", json!({}));
    assert_eq!(verdict["ok"], true, "{verdict}");
}

#[test]
fn a_mesh_and_its_texture_are_drawn_as_they_are_now() {
    let renderer = "renderer: {settings: {shadow_size: 512}}";
    let project = Project::with_modules(&["assets", "assets_probe", "world", "input", renderer]);
    let mut game = project.launch();
    let eye = json!({"transform": {"position": [0, 0, 5]}, "camera": {}, "light": {}});
    game.spawn_entity("eye", eye);
    let mesh = json!({"asset": "memory:m", "texture": "memory:t"});
    game.spawn_entity("it", json!({"transform": {}, "mesh": mesh}));
    let model = json!({"positions": [[-9, -9, 0], [9, -9, 0], [0, 9, 0]], "indices": [0, 1, 2]});
    game.call("probe.make", json!({"asset": "memory:m", "model": model}));
    for [red, green] in [[255, 0], [0, 255]] {
        let texture = [1, 1, red, green, 0, 255];
        game.call(
            "probe.show",
            json!({"asset": "memory:t", "texture": texture}),
        );
        game.call(
            "render.screenshot",
            json!({"path": "shot.png", "width": 16, "height": 16}),
        );
        let pixel = image::open(project.path("shot.png")).unwrap().to_rgb8()[(2, 12)].0;
        assert_eq!(
            pixel.map(|part| part > 127),
            [red > 0, green > 0, false],
            "{pixel:?}"
        );
    }
}
