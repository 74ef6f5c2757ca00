//! The exact order of hook calls as dependencies come, go and change.

use keel_tests::json;

use crate::stage::{Stage, says};

#[test]
fn a_dependent_waits_for_its_target_and_starts_after_it() {
    Stage::twice(|s| {
        s.nodes(&[("b", "needs: [a]"), ("a", "enabled: false")]);
        s.expect("");
        assert_eq!(
            s.why("b"),
            "it needs `probe.node` of entity 2 (a), which is inactive"
        );
        assert_eq!(s.why("a"), "it is disabled");
        s.write("a", json!({"enabled": true}));
        s.expect("start a, start b");
    });
}

/// The fixture writes `stop-too-late` if it cannot read a target that is still active.
#[test]
fn a_dependent_stops_first_and_can_still_read_its_target() {
    Stage::twice(|s| {
        s.nodes(&[("a", ""), ("b", "needs: [a]")]);
        s.expect("start a, start b");
        s.despawn("a");
        s.expect("stop b, stop a");
    });
}

#[test]
fn each_of_a_diamond_starts_and_stops_once() {
    Stage::twice(|s| {
        s.nodes(&[
            ("d", "needs: [b, c]"),
            ("b", "needs: [a]"),
            ("c", "needs: [a]"),
            ("a", ""),
        ]);
        s.expect("start a, start b, start c, start d");
        s.write("a", json!({"enabled": false}));
        s.expect("stop d, stop b, stop c, stop a");
    });
}

#[test]
fn a_dependent_starts_when_its_entity_arrives() {
    Stage::twice(|s| {
        s.nodes(&[("b", "needs: [2]")]);
        s.expect("");
        says(s.why("b"), &["entity 2", "does not exist"]);
        s.spawn_entity("a", json!({"probe.node": {}}));
        s.expect("start a, start b");
    });
}

#[test]
fn a_dependent_returns_when_its_target_is_added_again() {
    Stage::twice(|s| {
        s.nodes(&[("a", ""), ("b", "needs: [a]")]);
        s.expect("start a, start b");
        s.remove("a", "probe.node");
        s.expect("stop b, stop a");
        s.write("a", json!({}));
        s.expect("start a, start b");
    });
}

#[test]
fn a_list_needs_every_element() {
    Stage::twice(|s| {
        s.nodes(&[("a", ""), ("b", "enabled: false"), ("c", "needs: [a, b]")]);
        s.expect("start a");
        s.write("b", json!({"enabled": true}));
        s.expect("start b, start c");
        s.write("a", json!({"enabled": false}));
        s.expect("stop c, stop a");
        s.write("c", json!({"needs": []}));
        s.expect("start c");
    });
}

#[test]
fn clearing_one_of_two_fields_keeps_the_dependency() {
    Stage::twice(|s| {
        s.nodes(&[("a", ""), ("b", "also: a, follows: [a]")]);
        s.expect("start a, start b");
        s.write("b", json!({"follows": []}));
        s.expect("live b");
        s.write("a", json!({"enabled": false}));
        s.expect("stop b, stop a");
    });
}

#[test]
fn a_new_target_restarts_a_dependent_and_a_missing_one_stops_it() {
    Stage::twice(|s| {
        s.nodes(&[("a", ""), ("b", "needs: [a]"), ("c", "")]);
        s.expect("start a, start c, start b");
        s.write("b", json!({"needs": ["c"]}));
        s.expect("stop b, start b");
        s.despawn("a");
        s.expect("stop a");
        s.write("b", json!({"needs": ["99"]}));
        s.expect("stop b");
    });
}

#[test]
fn a_disabled_dependent_stays_off() {
    Stage::twice(|s| {
        s.nodes(&[("a", ""), ("b", "needs: [a]")]);
        s.write("b", json!({"enabled": false}));
        s.expect("start a, start b, stop b");
        s.write("a", json!({"plain": 1}));
        s.expect("stop a, start a");
    });
}

#[test]
fn a_cycle_is_inactive_and_named_until_it_is_broken() {
    Stage::twice(|s| {
        s.nodes(&[
            ("a", "needs: [b]"),
            ("b", "follows: [a]"),
            ("c", "needs: [a]"),
            ("s", "also: s"),
        ]);
        s.expect("");
        says(s.why("a"), &["cycle", "(a)", "(b)"]);
        says(s.why("c"), &["it needs", "(a)"]);
        says(s.why("s"), &["cycle", "(s)"]);
        s.write("s", json!({"also": null}));
        s.write("b", json!({"follows": []}));
        s.expect("start s, start b, start a, start c");
        // Closed through a live field, while both are active.
        s.write("b", json!({"follows": ["a"]}));
        s.expect("stop c, stop a, stop b");
        says(s.why("b"), &["cycle", "(a)", "(b)"]);
        s.write("a", json!({"needs": []}));
        s.expect("start a, start b, start c");
    });
}

#[test]
fn a_failed_start_holds_dependents_down_until_it_is_mended() {
    Stage::twice(|s| {
        s.nodes(&[("a", "fail: true"), ("b", "needs: [a]")]);
        s.step(3);
        s.expect("fail a");
        assert_eq!(s.why("a"), "the fuse is blown");
        s.write("a", json!({"fail": false}));
        s.expect("start a, start b");
    });
}

#[test]
fn the_writes_of_a_phase_restart_once_and_an_equal_one_never() {
    Stage::twice(|s| {
        s.nodes(&[("a", ""), ("b", "needs: [a]")]);
        s.expect("start a, start b");
        s.call(
            "probe.write",
            json!({"entity": "1", "values": Vec::from_iter(1..=10)}),
        );
        s.expect("stop b, stop a, start a, start b");
        s.call("probe.write", json!({"entity": "1", "values": [10]}));
        s.write("a", json!({"plain": 10, "level": 0, "enabled": true}));
        s.expect("");
    });
}

#[test]
fn a_live_write_goes_down_as_far_as_the_hooks_pass_it_on() {
    Stage::twice(|s| {
        s.nodes(&[
            ("a", ""),
            ("b", "follows: [a]"),
            ("c", "follows: [b]"),
            ("p", "needs: [b]"),
        ]);
        s.expect("start a, start b, start c, start p");
        s.write("a", json!({"level": 1}));
        s.expect("live a, hear b, stop p, hear c, start p");
        s.write("b", json!({"pass_on": false}));
        s.write("a", json!({"level": 2}));
        s.expect("live b, live a, hear b");
        s.write("a", json!({"pass_on": false, "level": 3}));
        s.expect("live a");
    });
}

#[test]
fn a_follower_hears_once_after_all_that_it_follows() {
    Stage::twice(|s| {
        s.nodes(&[
            ("d", "follows: [a, c]"),
            ("c", "follows: [b]"),
            ("b", "follows: [a]"),
            ("a", ""),
        ]);
        s.expect("start a, start b, start c, start d");
        s.write("a", json!({"level": 1}));
        s.expect("live a, hear b, hear c, hear d");
    });
}

#[test]
fn a_bad_write_is_refused_by_name_and_changes_nothing() {
    Stage::twice(|s| {
        s.nodes(&[("a", "")]);
        s.expect("start a");
        let hash = s.hash();
        for (fields, parts) in [
            (
                json!({"level": 1, "plain": "x"}),
                ["probe.node.plain", "whole number"],
            ),
            (
                json!({"level": 1, "plian": 1}),
                ["plian", "did you mean `plain`"],
            ),
            (
                json!({"level": 1, "plain": 101}),
                ["probe.node.plain", "at most 100"],
            ),
        ] {
            let params = json!({"entity": "a", "component": "probe.node", "fields": fields});
            says(s.refusal("world.set", params), &parts);
        }
        let write = json!({"entity": "1", "values": [-1]});
        says(
            s.refusal("probe.write", write),
            &["probe.node.plain", "at least 0"],
        );
        s.expect("");
        assert_eq!(s.hash(), hash);
    });
}

fn authority(stage: &mut Stage, entity: &str, held: bool) {
    let params = json!({"entity": entity, "component": "probe.owned", "held": held});
    stage.call("world.authority", params);
}

#[test]
fn a_grant_of_authority_starts_and_a_revocation_stops() {
    Stage::twice(|s| {
        s.call("world.authority", json!({"held": false}));
        s.spawn_entity("a", json!({"probe.owned": {}}));
        s.spawn_entity("b", json!({"probe.node": {"owned": "a"}}));
        s.expect("");
        says(s.reason("a", "probe.owned"), &["authority"]);
        authority(s, "a", true);
        s.expect("own a, start b");
        authority(s, "a", false);
        s.expect("stop b, disown a");
    });
}

#[test]
fn authority_holds_for_a_later_component_and_guards_local_writes() {
    Stage::twice(|s| {
        s.call("world.authority", json!({"held": false}));
        s.spawn_entity("a", json!({}));
        authority(s, "a", true);
        s.expect("");
        s.set("a", "probe.owned", json!({"value": 1}));
        authority(s, "a", false);
        s.expect("own a, disown a");
        let mut write = json!({"entity": "a", "component": "probe.owned", "fields": {"value": 2}});
        says(
            s.refusal("world.set", write.clone()),
            &["authority", "probe.owned", "(a)"],
        );
        assert_eq!(s.get("a", "probe.owned")["value"], 1);
        write["canonical"] = json!(true);
        s.call("world.set", write);
        assert_eq!(s.get("a", "probe.owned")["value"], 2);
    });
}

#[test]
fn a_stale_id_never_reaches_the_entity_that_took_its_slot() {
    Stage::twice(|s| {
        s.nodes(&[("b", "needs: [a]"), ("a", "")]);
        s.despawn("a");
        s.expect("start a, start b, stop b, stop a");
        assert_eq!(s.spawn_entity("a", json!({"probe.node": {}})), "3");
        s.expect("start a");
        says(
            s.refusal("world.get", json!({"entity": "2"})),
            &["there is no entity 2"],
        );
        says(
            s.refusal("probe.write", json!({"entity": "2", "values": [1]})),
            &["no entity 2"],
        );
    });
}
