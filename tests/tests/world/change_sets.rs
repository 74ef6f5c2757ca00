//! Recorded changes, and their inverse.

use keel_tests::json;

use crate::stage::{PROBED, Stage, items, says};

#[test]
fn a_change_set_has_only_what_changed() {
    let mut s = Stage::new(PROBED, &[]);
    s.spawn_entity("a", json!({"play.speed": {"value": 1}, "transform": {}}));
    s.spawn_entity("b", json!({"play.speed": {}}));
    says(s.refusal("world.changes", json!({})), &["world.record"]);
    s.call("world.record", json!({}));
    s.act("write speed");
    for value in [5, 0] {
        s.set("b", "play.speed", json!({"value": value}));
    }
    s.reload("world");
    let changes = s.call("world.changes", json!({}));
    assert_eq!(items(&changes).len(), 1, "{changes}");
    assert_eq!(
        changes[0]["before"]["components"],
        json!({"play.speed": {"value": 1.0}})
    );
    assert_eq!(
        changes[0]["after"]["components"],
        json!({"play.speed": {"value": 9.0}})
    );
    assert_eq!(s.call("world.changes", json!({})), json!([]));
}

#[test]
fn undoing_a_despawn_brings_back_the_ids_and_the_dependents() {
    let mut s = Stage::new(PROBED, &[]);
    s.nodes(&[("a", ""), ("b", "needs: [a]")]);
    s.call("world.record", json!({}));
    s.despawn("a");
    s.hooks();
    let changes = s.call("world.changes", json!({}));
    s.call("world.apply", json!({"changes": changes, "invert": true}));
    s.expect("start a, start b");
}

#[test]
fn a_change_set_that_does_not_fit_is_refused_whole() {
    let mut s = Stage::new(PROBED, &[]);
    s.nodes(&[("a", "")]);
    let hash = s.hash();
    let good = json!({"entity": "7", "after": {}});
    for (after, cause) in [
        (json!({"identity": {"parent": "8"}}), "parent cycle"),
        (json!({"identity": {"parent": "9"}}), "there is no entity 9"),
        (
            json!({"components": {"probe.node": {"plain": -1}}}),
            "probe.node.plain",
        ),
    ] {
        let changes = json!([good, {"entity": "8", "after": after}]);
        says(
            s.refusal("world.apply", json!({"changes": changes})),
            &[cause],
        );
        assert_eq!(s.hash(), hash);
    }
}
