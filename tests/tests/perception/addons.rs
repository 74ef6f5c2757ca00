//! Senses from other modules.

use keel_tests::json;

use crate::yard::{NOTHING, Yard, assert_near};

#[test]
fn an_added_sense_feeds_the_same_memory() {
    let mut yard = Yard::new(&["perception_probe"]);
    yard.guard(json!({"addons": {"smell": 6}}));
    for (name, z) in [("cheese", 5.), ("far cheese", 7.)] {
        yard.target(name, [0., 0., z], json!({}));
        yard.set(name, "probe.scent", json!({"strength": 3}));
    }
    yard.target("stone", [0., 0., 1.], json!({}));
    assert_eq!(yard.sensed(), ["cheese"]);
    assert_eq!(yard.percepts("guard")[0]["senses"], json!(["smell"]));
    yard.reload("perception_probe");
    yard.step(1);
    assert_near(&yard.percepts("guard")[0]["strength"], 6.0);
    yard.put("cheese", [0., 0., 20.]);
    assert_eq!(yard.sensed(), NOTHING);
    assert_eq!(yard.events(), ["perceived cheese", "lost cheese"]);
}

#[test]
fn a_missing_sense_is_reported_and_costs_no_other() {
    let mut yard = Yard::new(&["perception_probe"]);
    yard.guard(json!({"addons": {"smel": 6}}));
    yard.target("thief", [0., 0., -1.], json!({}));
    assert_eq!(yard.sensed(), ["thief"]);
    yard.await_log("no running module provides the sense `smel`; did you mean `smell`?");
}
