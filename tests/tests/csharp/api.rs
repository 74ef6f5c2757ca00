//! What a C# script can reach.

use keel_tests::json;

use crate::Playing;

const TYPES: &str = "components: {health: {fields: {armour: i32, points: f32}}}";
const PART: &str = "entities:\n  - components: {transform: {}, script.Part: {level: 3}}";

/// One game serves all of these, since starting the compiler is what takes the time.
#[test]
fn scripts_reach_the_whole_game() {
    let (modules, files) = (
        ["assets", "input", "physics3d"],
        [("components.yaml", TYPES), ("part.yaml", PART)],
    );
    let Some(mut game) = Playing::with_files(include_str!("scripts/Tour.cs"), &modules, &files)
    else {
        return;
    };
    game.spawn_entity("floor", json!({"transform": {}, "collider3d": {}}));
    public_fields_are_a_components_fields(&mut game);
    a_script_reads_its_own_writes(&mut game);
    borrowed_transforms_are_never_stale(&mut game);
    a_steady_frame_allocates_nothing(&mut game);
    standard_components_have_the_sdks_fields_and_defaults(&mut game);
    game.finish_clean();
}

fn public_fields_are_a_components_fields(game: &mut Playing) {
    game.script("fields", "Fields", json!({}));
    let expected = json!({
        "top_speed": 2.5, "mood": "very_angry", "title": "snow ☃", "nickname": null, "lives": null,
        "target": null, "picture": "", "facing": [0.0, 0.0, 0.0], "tint": [1.0, 0.5, 0.0, 1.0],
        "rewards": [{"item": "gem", "count": 2}], "posts": {"a": [0.0, 0.0], "b": [1.0, 2.0]}, "flags": [true],
    });
    assert_eq!(game.get("fields", "script.Fields"), expected);
    let fields = json!({
        "top_speed": 4, "mood": "calm", "nickname": "Zoë", "lives": 3, "target": "floor",
        "rewards": [{"item": "key"}], "posts": {"z": [5, 6]},
    });
    game.set("fields", "script.Fields", fields);
    game.step(2);
    let title = "4 Calm Zoë 3 floor Reward { Item = key, Count = 0 } [5, 6]";
    assert_eq!(game.get("fields", "script.Fields")["title"], title);
    let too_fast =
        json!({"entity": "fields", "component": "script.Fields", "fields": {"top_speed": 11}});
    assert!(game.refusal("world.set", too_fast).contains("at most 10"));
    let shown = &game.call("script.get", json!({"entity": "fields"}))["Fields"];
    assert_eq!(
        (&shown["updates"], &shown["moods"]),
        (&json!(2), &json!(["calm"]))
    );
}

fn a_script_reads_its_own_writes(game: &mut Playing) {
    game.script("tour", "Tour", json!({}));
    game.step(5);
    let expected = json!([
        "True 1 made [11, 2, 3]",
        "7 {armour: 3, points: 7} True",
        "4 True True",
        "floor 9.5 False True",
        "4 made",
        "True",
    ]);
    assert_eq!(
        game.get("tour", "script.Tour")["seen"],
        expected,
        "{}",
        game.log()
    );
    assert_eq!(game.global("part"), "4 kept [0, 4, 0]");
    assert_eq!(game.call("world.list", json!({"tag": "a"})), json!([]));
    game.await_log("the tour has ended");
}

fn borrowed_transforms_are_never_stale(game: &mut Playing) {
    let mut random = fastrand::Rng::with_seed(6);
    let other = game.spawn_entity("other", json!({"transform": {}}));
    let walker = |serial: usize| {
        let kind = if random.u8(..20) == 0 {
            random.u8(..3)
        } else {
            3
        };
        let transform = json!({"enabled": serial % 50 != 7});
        game.spawn_entity(
            "",
            json!({"transform": transform, "script.Walker": {"kind": kind, "other": other}}),
        )
    };
    let walkers: Vec<String> = (0..150).map(walker).collect();
    // A recording world lends a copy, and takes only the rows that are said to have changed.
    for (steps, recording) in [(1.0, false), (2.0, true)] {
        game.call("world.record", json!({"on": recording}));
        game.step(1);
        assert_eq!(game.position("other"), [0.0, 150.0 * steps, 0.0]);
        for walker in &walkers {
            let transform = game.get(walker, "transform");
            assert_eq!(transform["position"][0], steps);
            assert_eq!(transform["scale"][2], 2.0 * steps);
            assert_eq!(
                transform["rotation"],
                game.get(&walkers[7], "transform")["rotation"]
            );
            assert_eq!(game.get(walker, "script.Walker")["saw"], steps);
        }
    }
    game.call("world.record", json!({"on": false}));
    for entity in walkers.iter().map(String::as_str).chain(["fields", "tour"]) {
        game.call("world.despawn", json!({"entity": entity}));
    }
}

fn a_steady_frame_allocates_nothing(game: &mut Playing) {
    for _ in 0..20 {
        game.spawn_entity(
            "",
            json!({"transform": {}, "health": {}, "script.Steady": {}}),
        );
    }
    let allocated = [(); 3].map(|()| {
        game.step(30);
        game.status()["memory"]["allocated"].as_u64().unwrap()
    });
    assert_eq!(allocated[1], allocated[2]);
}

fn standard_components_have_the_sdks_fields_and_defaults(game: &mut Playing) {
    game.script("collector", "Collector", json!({}));
    let mut made = game.call("world.get", json!({"entity": "collector"}))["components"].take();
    let made = made.as_object_mut().unwrap();
    made.remove("script.Collector");
    assert!(made.len() > 40, "{}", game.log());
    let all = made
        .keys()
        .map(|name| (name.clone(), json!({"enabled": false})));
    game.spawn_entity("model", all.collect());
    for (name, fields) in made {
        assert_eq!(*fields, game.get("model", name), "{name}");
    }
}
