//! Prefabs, their overrides, and edits of their files.

use keel_tests::json;

use crate::stage::{PROBED, Stage, items, says};

pub const WHEEL: &str = "\
entities:
  - name: wheel
    components:
      play.speed: {value: 1}
      probe.node: {needs: [hub]}
  - name: hub
    components:
      probe.node: {level: 1}
";
pub const CART: &str = "\
entities:
  - name: cart
    tags: [vehicle]
    components:
      transform: {position: [0, 1, 0]}
      play.pack: {label: hay, uses: 1}
  - {name: front, prefab: wheel.yaml}
  - name: back
    prefab: wheel.yaml
    components: {play.speed: {value: 2}}
    overrides:
      hub: {components: {probe.node: {plain: 5}}}
";
const YARD: &str = "\
entities:
  - {name: plain, prefab: cart.yaml}
  - name: custom
    prefab: cart.yaml
    without: [transform]
    components: {play.pack: {label: gold}}
    overrides:
      front: {removed: true}
      back/hub: {name: axle, components: {probe.node: {level: 9}}}
  - name: driver
    parent: custom/back
    components: {play.user: {node: plain/front/hub}}
";

fn yard() -> Stage {
    Stage::opened(
        PROBED,
        &[
            ("yard.yaml", YARD),
            ("cart.yaml", CART),
            ("wheel.yaml", WHEEL),
        ],
    )
}

#[test]
fn overrides_lie_over_each_other_from_the_inside_out() {
    let mut s = yard();
    assert_eq!(
        s.names(),
        "plain front hub back hub custom back axle driver"
    );
    let (custom, axle) = (s.entity("custom"), s.get("axle", "probe.node"));
    assert_eq!(custom["tags"], json!(["vehicle"]));
    let pack = json!({"label": "gold", "items": [], "weight": 0.0, "uses": 1});
    assert_eq!(custom["components"], json!({"play.pack": pack}));
    assert_eq!([&axle["plain"], &axle["level"]], [5, 9]);
    let back = s.member("plain", "back");
    assert_eq!(s.get(&back, "play.speed")["value"], 2.0);
    assert_eq!(s.entity(&back)["parent"], "1");
}

#[test]
fn references_stay_inside_an_instance_and_can_lead_into_one() {
    let mut s = yard();
    let (back, axle) = (s.member("custom", "back"), s.id("axle"));
    assert_eq!(s.get(&back, "probe.node")["needs"], json!([axle]));
    assert_eq!(s.entity("driver")["parent"], back);
    assert_eq!(
        s.get("driver", "play.user")["node"],
        s.member("plain", "front/hub")
    );
    assert_eq!(s.call("world.status", json!({})), json!([]));
}

#[test]
fn an_instance_is_saved_as_what_differs() {
    let mut s = yard();
    let hub = s.member("plain", "back/hub");
    s.write(&hub, json!({"plain": 0, "enabled": false}));
    s.call("world.update", json!({"entity": hub, "parent": ""}));
    s.remove("plain", "play.pack");
    let saved = s.round_trip();
    says(
        &saved,
        &[
            "prefab: cart.yaml",
            "removed: true",
            "without: [play.pack]",
            "gold",
        ],
    );
    assert!(
        !saved.contains("hay") && !saved.contains("vehicle"),
        "{saved}"
    );
}

#[test]
fn an_edited_prefab_updates_its_instances_and_keeps_their_overrides() {
    let mut s = yard();
    let front = s.member("plain", "front");
    s.set(&front, "play.speed", json!({"value": 8}));
    s.hooks();
    let snapshot = s.snapshot();
    let edited = WHEEL
        .replace("level: 1", "level: 4")
        .replace("value: 1", "value: 3");
    s.edit_asset("wheel.yaml", &(edited + "  - {name: tyre}\n"));
    s.expect("live hub, live hub, unuse driver, stop front, stop back, use driver, start front, start back");
    assert_eq!(s.get(&front, "play.speed")["value"], 8.0);
    assert_eq!(s.get("axle", "probe.node")["level"], 9);
    assert_eq!(
        s.names(),
        "plain front hub back hub custom back axle driver tyre tyre tyre"
    );
    let hash = s.hash();
    s.rewind(&snapshot, true);
    s.step(1);
    assert_eq!(s.hash(), hash);
    s.round_trip();
}

#[test]
fn the_override_of_a_member_that_is_gone_waits_for_it() {
    let mut s = yard();
    s.edit_asset("wheel.yaml", "entities: [{name: wheel}]");
    assert_eq!(s.names(), "plain front back custom back driver");
    says(s.round_trip(), &["axle"]);
    s.edit_asset("wheel.yaml", WHEEL);
    assert_eq!(s.get("axle", "probe.node")["level"], 9);
}

#[test]
fn what_hung_from_a_member_that_is_gone_moves_to_the_instance() {
    let mut s = yard();
    s.edit_asset("cart.yaml", "entities: [{name: cart}]");
    assert_eq!(s.names(), "plain custom driver");
    assert_eq!(s.entity("driver")["parent"], s.id("custom"));
}

#[test]
fn a_broken_prefab_keeps_its_instances() {
    let mut s = yard();
    let before = (s.hash(), s.save("before.yaml"));
    for (text, place) in [
        (WHEEL.replace("value: 1", "value: fast"), "wheel.yaml:4"),
        (format!("{WHEEL}  - prefab: cart.yaml\n"), "includes itself"),
    ] {
        s.edit_asset("wheel.yaml", &text);
        says(s.await_log(place), &["stay as they were"]);
        assert_eq!((s.hash(), s.save("after.yaml")), before);
    }
    s.edit_asset("wheel.yaml", &WHEEL.replace("value: 1", "value: 6"));
    let front = s.member("plain", "front");
    assert_eq!(s.get(&front, "play.speed")["value"], 6.0);
}

#[test]
fn a_spawned_instance_takes_overrides_and_goes_whole() {
    let mut s = Stage::new(PROBED, &[("cart.yaml", CART), ("wheel.yaml", WHEEL)]);
    let components = json!({"play.pack": {"uses": 3}});
    s.call(
        "world.spawn",
        json!({"prefab": "cart.yaml", "name": "new", "components": components}),
    );
    let pack = s.get("new", "play.pack");
    assert_eq!([&pack["label"], &pack["uses"]], [&json!("hay"), &json!(3)]);
    s.round_trip();
    s.despawn("new");
    assert_eq!(s.names(), "");
}

#[test]
fn a_variant_is_a_prefab_whose_root_is_an_instance() {
    let scene = "entities: [{prefab: red.yaml, overrides: {./hub: {name: pin}}}]";
    let red = "entities: [{prefab: wheel.yaml, tags: red, parent: null}, {name: cap}]";
    let mut s = Stage::opened(
        PROBED,
        &[("s.yaml", scene), ("red.yaml", red), ("wheel.yaml", WHEEL)],
    );
    assert_eq!(s.names(), "wheel pin cap");
    assert_eq!(s.entity("wheel")["tags"], json!(["red"]));
    s.round_trip();
}

/// Such an instance could be saved, but its scene would not open again.
#[test]
fn a_prefab_cannot_name_an_entity_outside_it() {
    let pet = "entities:\n- components: {play.user: {node: hero}}";
    let mut s = Stage::new(PROBED, &[("pet.yaml", pet)]);
    s.spawn_entity("hero", json!({}));
    let refusal = s.refusal("world.spawn", json!({"prefab": "pet.yaml"}));
    says(refusal, &["pet.yaml:2", "unknown entity `hero`"]);
    assert_eq!(s.names(), "hero");
}

#[test]
fn a_misspelt_member_or_component_warns() {
    let mut s = yard();
    let loaded =
        s.load("entities:\n- prefab: cart.yaml\n  without: trasform\n  overrides: {frnt: {}}");
    let warnings = items(&loaded["warnings"]);
    says(
        warnings[0].to_string(),
        &[":3:", "did you mean `transform`"],
    );
    says(warnings[1].to_string(), &[":4:", "did you mean `front`"]);
}
