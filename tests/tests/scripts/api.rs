//! What a script can do.

use keel_tests::{Value, json};

use crate::{TWO, all_fields, finish_clean, heard, probe, tell};

#[test]
fn a_spawned_prefab_is_usable_in_the_same_callback() {
    let (project, mut game) = probe(TWO);
    let pair = "entities:
  - {name: head, components: {transform: {}, body3d: {}, collider3d: {}, script.Witness: {friend: tail}}}
  - {name: tail}
";
    project.write("pair.yaml", pair);
    game.call("asset.import", json!({"path": "pair.yaml"}));
    heard(&mut game);
    tell(&mut game, "a", "spawn", Value::Null);
    let births = ["head create second", "head create", "head heard welcome"];
    assert_eq!(heard(&mut game), births);
    let tail = game.call("world.get", json!({"entity": "tail"}))["id"].take();
    assert_eq!(game.get("head", "script.Witness")["friend"], tail);
    assert_eq!(all_fields(&mut game, "head", "Second")["seen"], 9.0);
    assert!(game.position("head")[0] > 0.0, "the impulse was lost");
    finish_clean(game);
}

#[test]
fn a_script_reads_what_it_wrote_to_another() {
    let (_project, mut game) = probe(TWO);
    heard(&mut game);
    tell(&mut game, "a", "meddle", Value::Null);
    assert_eq!(heard(&mut game), ["a 500 7 7"]);
    assert_eq!(game.get("b", "script.Witness")["speed"], 7.0);
    assert_eq!(all_fields(&mut game, "b", "Witness")["hidden"], 502);
    game.call("script.send", json!({"name": "news"}));
    game.step(1);
    assert_eq!(heard(&mut game), ["a heard news", "b heard news"]);
    finish_clean(game);
}

#[test]
fn lines_from_a_step_are_drawn_in_every_frame_until_the_next() {
    let (_project, mut game) = probe(TWO);
    game.call("bus.watch", json!({"topic": "render.lines"}));
    tell(&mut game, "a", "order", json!("draw"));
    game.step(3);
    let mut frames = Vec::new();
    game.until("three frames", |game| {
        let taken = game.call("bus.take", json!({"topic": "render.lines"}));
        frames.extend(taken.as_array().unwrap().iter().cloned());
        frames.len() >= 3
    });
    assert!(
        frames
            .iter()
            .all(|frame| frame["lines"].as_array().unwrap().len() == 1)
    );
}

/// Moves go straight to the world's column in some updates and through calls in others.
#[test]
fn every_walker_ends_up_alike_however_its_moves_were_made() {
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let kinds: Vec<u8> = (0..300).map(|_| random.u8(..60)).collect();
        let entities = kinds.iter().enumerate().map(|(at, kind)| {
            let mut components = json!({"transform": {"enabled": *kind != 0}, "collider3d": {}});
            if *kind > 9 || *kind < 3 {
                components["script.Walker"] = json!({"checks": *kind == 1, "faults": *kind == 2});
            }
            components["transform"]["position"] = json!([0, 0, 3 * at]);
            json!({"name": format!("e{at}"), "components": components})
        });
        let scene = json!({"entities": entities.collect::<Vec<_>>()});
        let (_project, mut game) = probe(&scene.to_string());
        game.call("world.record", json!({"on": seed % 2 == 1}));
        game.step(5);
        for (at, kind) in kinds.iter().enumerate() {
            let transform = game.get(&format!("e{at}"), "transform");
            let (x, scale) = match kind {
                2 => (1.0, 1.0),
                3..=9 => (0.0, 1.0),
                _ => (5.0, 2.0),
            };
            assert_eq!(
                [&transform["position"][0], &transform["scale"][1]],
                [x, scale]
            );
        }
        // Physics has heard of the moves.
        let last = kinds.iter().rposition(|kind| *kind > 9).unwrap();
        let ray = json!({"origin": [5, 9, 3 * last], "direction": [0, -1, 0]});
        assert_eq!(game.call("physics3d.cast_ray", ray)["distance"], 8.0);
    }
}
