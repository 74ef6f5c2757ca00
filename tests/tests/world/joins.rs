//! Joins and writes from a module's code. The acts are in the `world_play` fixture.

use keel_tests::json;

use crate::stage::{PROBED, Stage, items, says};

const PACKS: &str = "
entities:
- id: 5
  name: c
  components: {play.pack: {label: C}, play.speed: {value: 3}, transform: {}}
- id: 1
  name: a
  components: {play.pack: {label: A, items: [key], weight: 0.1}, play.speed: {value: 1}, transform: {}}
- {id: 2, name: b, parent: a, components: {play.pack: {label: B}, transform: {}}}
- {id: 3, name: off, components: {play.pack: {enabled: false}, play.speed: {}}}
";
const LOOT: &str =
    "entities: [{name: loot, components: {play.pack: {label: gold}, play.speed: {}}}]";

fn packs() -> Stage {
    Stage::opened(PROBED, &[("packs.yaml", PACKS), ("loot.yaml", LOOT)])
}

#[test]
fn a_join_visits_in_order_of_id_with_optional_terms() {
    let mut s = packs();
    assert_eq!(s.act("look optional"), "a 1, b, c 3");
    s.set("a", "play.speed", json!({"enabled": false}));
    s.set("off", "play.pack", json!({"enabled": true}));
    s.remove("b", "play.pack");
    assert_eq!(s.act("look optional"), "a, off 0, c 3");
}

#[test]
fn an_active_join_leaves_out_what_waits() {
    let mut s = Stage::new(PROBED, &[]);
    s.spawn_entity("up", json!({"play.user": {}, "probe.node": {}}));
    s.spawn_entity("down", json!({"play.user": {}}));
    assert_eq!(s.act("look enabled"), "up, down");
    assert_eq!(s.act("look active"), "up");
    s.write("down", json!({}));
    assert_eq!(s.act("look active"), "up, down");
}

#[test]
fn strings_and_lists_are_written_back_recorded_or_not() {
    for on in [false, true] {
        let mut s = packs();
        s.call("world.record", json!({"on": on}));
        s.act("write lists");
        s.act("write lists");
        let pack = json!({"label": "A!!", "items": ["key", "A", "A!"], "weight": 2.1, "uses": 0});
        assert_eq!(s.get("a", "play.pack"), pack);
        assert_eq!(s.get("off", "play.pack")["label"], "");
    }
}

#[test]
fn a_partial_view_keeps_the_other_fields_and_their_precision() {
    let mut s = packs();
    s.act("write view");
    let pack = json!({"label": "A", "items": ["key"], "weight": 0.1, "uses": 1});
    assert_eq!(s.get("a", "play.pack"), pack);
}

#[test]
fn what_a_join_spawns_arrives_after_it() {
    let mut s = packs();
    assert_eq!(s.act("inside breed"), "A, B, C");
    assert_eq!(
        items(&s.call("world.list", json!({"with": "play.pack"}))).len(),
        64
    );
    assert_eq!(s.get("65", "play.pack"), s.get("c", "play.pack"));
}

#[test]
fn a_component_made_in_a_join_can_be_disabled_there() {
    let mut s = packs();
    s.act("inside disabled");
    assert_eq!(s.get("6", "play.pack")["enabled"], false);
}

#[test]
fn writes_to_an_instance_made_in_a_join_are_kept() {
    let mut s = packs();
    s.act("inside instantiate");
    assert_eq!(s.get("loot of B", "play.pack")["label"], "gold");
    assert_eq!(s.get("loot of B", "play.speed")["value"], 7.0);
}

#[test]
fn despawns_and_removals_wait_for_the_join() {
    let mut s = packs();
    assert_eq!(s.act("inside remove"), "A, B, C");
    assert_eq!(s.act("look optional"), "");
    s.open("packs.yaml");
    assert_eq!(s.act("inside despawn"), "A, B, C");
    assert_eq!(s.names(), "off");
}

#[test]
fn a_set_inside_a_join_has_the_last_word() {
    let mut s = packs();
    s.act("inside other");
    assert_eq!(s.act("look optional"), "a 4, b 4, c 4");
    s.act("inside replace");
    assert_eq!(
        s.get("a", "play.pack"),
        json!({"label": "", "items": [], "weight": 0.0, "uses": 0})
    );
}

#[test]
fn a_clash_of_borrows_is_an_error_and_frees_the_column() {
    let mut s = packs();
    for (act, component) in [("read", "pack"), ("join", "pack"), ("twice", "speed")] {
        let refusal = s.refusal("play.edit", json!({"act": format!("inside {act}")}));
        says(
            refusal,
            &[&format!("`play.{component}` is borrowed by a join")],
        );
    }
    assert_eq!(s.act("look optional"), "a 1, b, c 3");
}

#[test]
fn changes_lists_what_others_wrote_with_the_descendants() {
    let mut s = packs();
    assert_eq!(s.act("look changes"), "a all, b all, c all");
    assert_eq!(s.act("look changes"), "");
    s.set("a", "transform", json!({"position": [0, 1, 0]}));
    s.set("c", "transform", json!({"position": [0, 0, 0]}));
    s.reload("world");
    assert_eq!(s.act("look changes"), "a, b");
    // Its own writes don't show, but what they carried along does.
    s.act("write move");
    assert_eq!(s.act("look changes"), "b");
    s.despawn("c");
    assert_eq!(s.act("look changes"), "gone");
}

#[test]
fn presentation_code_may_write_only_presentation_components() {
    let mut s = packs();
    let (hash, snapshot) = (s.hash(), s.snapshot());
    for what in [
        "lists", "speed", "spawn", "despawn", "remove", "rename", "global",
    ] {
        let refusal = s.refusal("play.present", json!({"act": format!("write {what}")}));
        says(refusal, &["only in a step or an edit command"]);
    }
    says(
        s.refusal("play.present", json!({"act": "roll loot"})),
        &["only in a step"],
    );
    s.call("play.present", json!({"act": "write glow"}));
    s.step(1);
    assert_eq!(s.hash(), hash);
    s.rewind(&snapshot, false);
    assert_eq!(s.get("a", "play.glow")["level"], 2.0);
}

#[test]
fn a_write_out_of_range_is_refused() {
    let mut s = packs();
    says(
        s.refusal("play.edit", json!({"act": "write range"})),
        &["play.pack.uses", "at most 10"],
    );
    assert_eq!(s.get("a", "play.pack")["weight"], 0.1);
}

#[test]
fn a_nan_from_code_never_reaches_the_file() {
    let mut s = packs();
    s.act("write nan");
    let refusal = s.refusal("scene.save", json!({"path": "packs.yaml"}));
    says(refusal, &["packs.yaml", "(a)", "play.speed.value", "NaN"]);
    assert_eq!(s.project.read("packs.yaml"), PACKS);
}
