//! The open scene follows its file, and only where that has changed.

use keel_tests::json;

use crate::stage::{PROBED, Stage, says};

const FARM: &str = "\
entities:
  - name: hen
    components:
      transform: {scale: [2, 2, 2]}
      play.wander: {reach: 1}
      play.pack: {label: eggs, uses: 2, colour: white}
  - name: barn
    components: {probe.node: {plain: 1}}
  - name: door
    parent: barn
    components: {probe.node: {needs: [barn]}}
  - components: {play.speed: {value: 1}}
  - {name: cart, prefab: cart.yaml}
";
const CART: &str = "entities: [{name: cart}, {name: wheel, components: {play.speed: {}}}]";

fn farm() -> Stage {
    let mut s = Stage::opened(PROBED, &[("farm.yaml", FARM), ("cart.yaml", CART)]);
    s.expect("start barn, start door");
    s
}

/// Replaces the scene's file, and waits until the game has taken it.
fn edit(s: &mut Stage, text: &str) {
    let taken = |log: String| log.matches("farm.yaml has changed").count();
    let before = taken(s.log());
    s.project.write("farm.yaml", text);
    s.until("revised", |game| taken(game.log()) > before);
}

#[test]
fn only_the_edited_fields_change() {
    let mut s = farm();
    s.step(5);
    s.spawn_entity("egg", json!({}));
    s.set("hen", "play.pack", json!({"label": "mine"}));
    let position = s.position("hen");
    s.reload("world");
    let text = FARM
        .replace("[2, 2, 2]", "[3, 3, 3]")
        .replace("uses: 2, colour: white", "age: 1");
    edit(&mut s, &text);
    assert_eq!(s.position("hen"), position);
    assert_eq!(s.get("hen", "transform")["scale"], json!([3.0, 3.0, 3.0]));
    let pack = json!({"label": "mine", "items": [], "weight": 0.0, "uses": 0, "age": 1});
    assert_eq!(s.get("hen", "play.pack"), pack);
    assert_eq!(s.names(), "hen barn door  cart wheel egg");
    s.expect("");
    edit(&mut s, &text.replace("plain: 1", "plain: 2"));
    s.expect("stop door, stop barn, start barn, start door");
}

#[test]
fn entities_and_components_come_and_go() {
    let mut s = farm();
    let fence = "entities:\n  - {name: fence, parent: hen, components: {probe.node: {}}}\n";
    let text = FARM
        .replace("entities:\n", fence)
        .replace("play.wander: {reach: 1}", "light: {}");
    edit(
        &mut s,
        &text.replace("  - {name: cart, prefab: cart.yaml}\n", ""),
    );
    assert_eq!(s.names(), "hen barn door  fence");
    assert_eq!(s.entity("fence")["parent"], "1");
    assert!(s.get("hen", "play.wander").is_null() && s.get("hen", "light").is_object());
    s.expect("start fence");
    edit(&mut s, FARM);
    assert_eq!(s.names(), "hen barn door  cart wheel");
    s.expect("stop fence");
    s.round_trip();
}

#[test]
fn an_entity_without_an_id_is_known_again_when_renamed_edited_or_overridden() {
    let mut s = farm();
    let overrides = "cart.yaml, overrides: {wheel: {components: {play.speed: {value: 5}}}}";
    let text = FARM
        .replace("name: hen", "name: cock")
        .replace("value: 1", "value: 2");
    edit(
        &mut s,
        &text
            .replace("cart.yaml", overrides)
            .replace("    parent: barn\n", ""),
    );
    assert_eq!(s.names(), "cock barn door  cart wheel");
    assert_eq!(s.get("4", "play.speed")["value"], 2.0);
    assert_eq!(s.get("6", "play.speed")["value"], 5.0);
    assert!(s.entity("door")["parent"].is_null());
    s.expect("");
}

#[test]
fn what_the_game_has_removed_stays_away() {
    let mut s = farm();
    s.despawn("barn");
    s.despawn("cart");
    s.remove("hen", "play.pack");
    let text = FARM
        .replace("plain: 1", "plain: 2")
        .replace("uses: 2", "uses: 3");
    edit(&mut s, &format!("{text}  - {{name: knob, parent: door}}\n"));
    assert_eq!(s.names(), "hen ");
    assert!(s.get("hen", "play.pack").is_null());
}

#[test]
fn a_broken_file_gives_one_error_and_the_next_good_one_counts() {
    let mut s = farm();
    let hash = s.hash();
    let edited = FARM.replace("uses: 2", "uses: 3");
    s.project
        .write("farm.yaml", edited.replace("plain: 1", "plain: x"));
    says(s.await_log("farm.yaml:8"), &["stays as it was"]);
    s.project.write("farm.yaml", "");
    s.await_log("the file is empty");
    assert_eq!(s.hash(), hash);
    edit(&mut s, &edited);
    assert_eq!(s.get("hen", "play.pack")["uses"], 3);
    assert_eq!(s.log().matches("farm.yaml:8").count(), 1, "{}", s.log());
}

#[test]
fn a_cycle_with_the_game_s_own_parents_is_refused() {
    let mut s = farm();
    s.call("world.update", json!({"entity": "barn", "parent": "hen"}));
    let hash = s.hash();
    s.project.write(
        "farm.yaml",
        FARM.replace("name: hen", "name: hen\n    parent: door"),
    );
    says(s.await_log("farm.yaml:3"), &["parent cycle"]);
    assert_eq!(s.hash(), hash);
}

#[test]
fn a_save_is_no_change_and_later_edits_start_from_it() {
    let mut s = farm();
    s.step(5);
    s.spawn_entity("egg", json!({"play.speed": {"value": 11}}));
    let saved = s.save("farm.yaml");
    s.step(5);
    let position = s.position("hen");
    edit(&mut s, &saved.replace("value: 11", "value: 12"));
    assert_eq!(s.position("hen"), position);
    assert_eq!(s.get("egg", "play.speed")["value"], 12.0);
    assert_eq!(s.names(), "hen barn door  cart wheel egg");
}

#[test]
fn a_revision_is_replayed_and_a_rewound_scene_catches_up() {
    let mut s = farm();
    let snapshot = s.snapshot();
    s.step(3);
    let text = format!("{}  - name: fox\n", FARM.replace("reach: 1", "reach: 9"));
    edit(&mut s, &text);
    s.step(3);
    let hash = s.hash();
    s.rewind(&snapshot, true);
    s.step(6);
    assert_eq!(s.hash(), hash);
    s.rewind(&snapshot, false);
    s.spawn_entity("egg", json!({}));
    edit(&mut s, &text.replace("fox", "wolf"));
    assert_eq!(s.names(), "hen barn door  cart wheel egg wolf");
    assert_eq!(s.get("hen", "play.wander")["reach"], 9.0);
}

#[test]
fn an_edit_that_lacked_a_prefab_comes_in_with_it() {
    let mut s = farm();
    let edited = format!("{FARM}  - {{name: plough, prefab: plough.yaml}}\n");
    s.project.write("farm.yaml", edited);
    s.await_log("stays as it was");
    s.project.write("plough.yaml", CART);
    s.until("added", |game| {
        game.step(1);
        game.try_call("world.get", json!({"entity": "plough"}))
            .is_ok()
    });
}
