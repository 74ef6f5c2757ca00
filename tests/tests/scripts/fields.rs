//! Public fields are a component's.

use keel_tests::json;

use crate::{TWO, all_fields, finish_clean, heard, probe, steps};

#[test]
fn a_class_lists_its_public_fields_as_a_component_does() {
    let (_project, mut game) = probe(TWO);
    let named = |list: keel_tests::Value, name: &str| {
        let mut items = list.as_array().unwrap().iter();
        items.find(|item| item["name"] == name).unwrap().clone()
    };
    let class = named(game.call("script.classes", json!({})), "Witness");
    let component = named(game.call("world.components", json!({})), "script.Witness");
    assert_eq!(class["fields"], component["fields"]);
    let fields = class["fields"].as_object().unwrap();
    assert!(fields.keys().eq(["steps", "speed", "friend"]));
    assert_eq!(fields["speed"]["unit"], "m/s");
    assert_eq!(
        (&class["instances"], &class["doc"]),
        (&json!(2), &json!("Sees everything."))
    );
}

#[test]
fn writes_pass_both_ways_without_making_the_instance_again() {
    let (project, mut game) = probe(TWO);
    heard(&mut game);
    let before = game.hash();
    game.step(5);
    assert_eq!(steps(&mut game, "a"), 5);
    assert_ne!(game.hash(), before);
    game.set("a", "script.Witness", json!({"steps": 100, "speed": 3}));
    game.step(1);
    let fields = all_fields(&mut game, "a", "Witness");
    assert_eq!([&fields["steps"], &fields["hidden"]], [101, 12]);
    assert_eq!(fields["speed"], 3.0);
    assert!(heard(&mut game).is_empty());
    game.call("scene.save", json!({"path": "saved.yaml"}));
    let saved = project.read("saved.yaml");
    assert!(
        saved.contains("steps: 101") && !saved.contains("hidden"),
        "{saved}"
    );
    let refusal = game.refusal(
        "world.set",
        json!({"entity": "a", "component": "script.Witness", "fields": {"hidden": 1}}),
    );
    assert!(refusal.contains("unknown field `hidden`"), "{refusal}");
    finish_clean(game);
}

#[test]
fn a_change_by_one_of_many_small_scripts_is_published() {
    let walker = json!({"components": {"transform": {}, "script.Walker": {}}});
    let (_project, mut game) = probe(&json!({"entities": vec![walker; 40]}).to_string());
    game.set("20", "script.Walker", json!({"fuel": 9}));
    for left in [7, 5] {
        game.step(2);
        assert_eq!(game.get("20", "script.Walker")["fuel"], left);
    }
}

#[test]
fn a_missing_class_is_named_and_keeps_its_fields() {
    let scene = "entities:\n  - {name: a, components: {script.Witless: {speed: 6}}}";
    let (project, mut game) = probe(scene);
    let line = game.await_log("unknown script class `Witless`");
    assert!(
        line.starts_with("error") && line.contains("main.yaml:2") && line.contains("`Witness`"),
        "{line}"
    );
    game.step(2);
    game.call("scene.save", json!({"path": "saved.yaml"}));
    assert!(project.read("saved.yaml").contains("speed: 6"));
}
