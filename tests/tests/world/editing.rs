//! What an editor asks of the world: modes, copies, new prefabs, and fields in bulk.

use keel_tests::json;

use crate::prefabs::{CART, WHEEL};
use crate::stage::{BARE, PROBED, Stage, says, text};

const CAMP: &str = "\
entities:
  - {name: ground}
  - {name: lamp, components: {probe.node: {}}}
  - name: tent
    parent: ground
    components: {transform: {position: [4, 0, 0], scale: [2, 2, 2]}, probe.node: {needs: [pole]}}
  - {name: pole, parent: tent, components: {probe.node: {needs: [lamp]}}}
  - {name: wagon, parent: tent, prefab: cart.yaml, overrides: {front: {removed: true}}}
";

fn camp() -> Stage {
    Stage::opened(
        PROBED,
        &[
            ("camp.yaml", CAMP),
            ("cart.yaml", CART),
            ("wheel.yaml", WHEEL),
        ],
    )
}

fn instance(s: &mut Stage, name: &str, prefab: &str) {
    s.call("world.spawn", json!({"name": name, "prefab": prefab}));
}

#[test]
fn a_component_waits_for_the_mode_that_it_starts_in() {
    let types = "components: {brain: {starts_in: play}, wind: {starts_in: simulate}}";
    let scene = "entities: [{name: it, components: {brain: {}, wind: {}}}]";
    let modules = ["assets", "world: {settings: {mode: edit}}"];
    let mut s = Stage::opened(
        &modules,
        &[("main.yaml", scene), ("components.yaml", types)],
    );
    let idle = |s: &mut Stage| s.call("world.status", json!({})).as_array().unwrap().len();
    says(s.reason("it", "brain"), &["played"]);
    assert_eq!(idle(&mut s), 2);
    for (mode, count) in [("simulate", 1), ("play", 0), ("edit", 2)] {
        s.call("world.mode", json!({"mode": mode}));
        s.reload("world");
        assert_eq!(idle(&mut s), count, "{mode}");
    }
}

#[test]
fn a_copy_refers_to_its_own_parts_and_to_the_same_others() {
    let mut s = camp();
    let (ground, lamp, pole) = (s.id("ground"), s.id("lamp"), s.id("pole"));
    let copied = s.call(
        "scene.copy",
        json!({"entities": ["pole", "tent"], "keep_parents": true}),
    );
    let added = s.call("scene.load", json!({"text": copied["text"], "add": true}));
    assert_eq!(
        (added["roots"].as_array().unwrap().len(), &added["entities"]),
        (1, &json!(5))
    );
    let tent = s.entity(&text(&added["roots"][0]));
    let new_pole = text(&tent["components"]["probe.node"]["needs"][0]);
    assert_eq!(tent["parent"], ground);
    assert_ne!(new_pole, pole);
    assert_eq!(s.get(&new_pole, "probe.node")["needs"], json!([lamp]));
    s.round_trip();

    let loose = s.call("scene.copy", json!({"entities": [tent["id"]]}));
    let added = s.call("scene.load", json!({"text": loose["text"], "add": true}));
    assert!(s.entity(&text(&added["roots"][0]))["parent"].is_null());
}

#[test]
fn saving_a_prefab_changes_nothing_but_the_link() {
    let mut s = camp();
    let (pole, lamp) = (s.id("pole"), s.id("lamp"));
    s.call(
        "prefab.save",
        json!({"entity": "tent", "path": "prefabs\\tent.yaml"}),
    );
    assert_eq!(s.entity("tent")["prefab"], "prefabs/tent.yaml");
    assert_eq!(s.member("tent", "pole"), pole);
    assert_eq!(s.get("pole", "probe.node")["needs"], json!([lamp]));
    assert_eq!(s.position("tent"), [4.0, 0.0, 0.0]);
    says(s.project.read("prefabs/tent.yaml"), &["prefab: cart.yaml"]);
    s.round_trip();

    instance(&mut s, "second", "prefabs/tent.yaml");
    let (pole, hub) = (
        s.member("second", "pole"),
        s.member("second", "wagon/back/hub"),
    );
    assert_eq!(
        s.get("second", "transform")["scale"],
        json!([2.0, 2.0, 2.0])
    );
    assert_eq!(s.position("second"), [0.0; 3]);
    assert_eq!(s.get(&pole, "probe.node")["needs"], json!([null]));
    assert_eq!(s.get(&hub, "probe.node")["plain"], 5);
}

#[test]
fn applying_an_instance_updates_the_others_and_keeps_their_overrides() {
    let mut s = camp();
    instance(&mut s, "mine", "cart.yaml");
    let (mine, theirs) = (s.member("mine", "back/hub"), s.member("wagon", "back/hub"));
    s.set(&theirs, "probe.node", json!({"level": 8}));
    s.set(&mine, "probe.node", json!({"level": 2, "plain": 6}));
    s.set("mine", "transform", json!({"position": [9, 9, 9]}));
    let horn = s.call("world.spawn", json!({"name": "horn", "parent": "mine"}));
    s.call("world.record", json!({}));
    let before = s.hash();
    s.call("prefab.save", json!({"entity": "mine"}));

    let node = s.get(&theirs, "probe.node");
    assert_eq!((&node["level"], &node["plain"]), (&json!(8), &json!(6)));
    assert_eq!(s.member("mine", "horn"), text(&horn["id"]));
    assert_ne!(s.member("wagon", "horn"), text(&horn["id"]));
    assert_eq!(s.position("wagon"), [0.0, 1.0, 0.0]);
    says(
        s.project.read("cart.yaml"),
        &["name: cart", "prefab: wheel.yaml"],
    );
    let changes = s.call("world.changes", json!({}));
    s.call("asset.refresh", json!({}));
    s.round_trip();
    s.call("world.apply", json!({"changes": changes, "invert": true}));
    assert_eq!(s.hash(), before);
}

#[test]
fn a_prefab_that_cannot_be_is_not_written() {
    let mut s = camp();
    let part = s.member("wagon", "back");
    says(
        s.refusal("prefab.save", json!({"entity": part, "path": "part.yaml"})),
        &["cart.yaml"],
    );
    says(
        s.refusal(
            "prefab.save",
            json!({"entity": "tent", "path": "cart.yaml"}),
        ),
        &["includes itself"],
    );
    says(
        s.refusal("prefab.save", json!({"entity": "tent"})),
        &["`path`"],
    );
    assert_eq!(s.project.read("cart.yaml"), CART);
}

#[test]
fn one_field_of_many_entities_is_read_and_written_whole_or_not_at_all() {
    let scene = "entities: [{name: a, components: {transform: {}}}, {name: b}, {name: c, components: {transform: {}}}]";
    let mut s = Stage::opened(BARE, &[("main.yaml", scene)]);
    let write = |values| json!({"component": "transform", "field": "position", "values": values});
    s.call("world.write", write(json!([[1, 0, 0], [2, 0, 0]])));
    says(
        s.refusal("world.write", write(json!([[5, 0, 0], "x"]))),
        &["values[1]"],
    );
    says(
        s.refusal("world.write", write(json!([[5, 0, 0]]))),
        &["1 for 2"],
    );
    let read = json!({"component": "transform", "field": "position", "entities": ["c", "b", "a"]});
    assert_eq!(
        s.call("world.read", read)["values"],
        json!([[2.0, 0.0, 0.0], null, [1.0, 0.0, 0.0]])
    );
}

#[test]
fn saving_as_makes_that_file_the_open_scene() {
    let mut s = camp();
    let opened = s.call("scene.current", json!({}))["opened"].clone();
    s.call("scene.save", json!({"path": "copy.yaml"}));
    assert_eq!(s.call("scene.current", json!({}))["path"], "camp.yaml");
    s.call("scene.save", json!({"path": "other.yaml", "adopt": true}));
    assert_eq!(
        s.call("scene.current", json!({})),
        json!({"path": "other.yaml", "opened": opened})
    );
}
