//! Keys: their types, their owners, and their use as parameters.

use keel_tests::{Value, json};

use crate::{ALARM, Yard, assert_mentions};

const EVERY_TYPE: &str = "\
blackboard:
  awake: true
  coins: 3
  speed: 1.5
  title: captain
  home: [1, 2, 3]
  friend: {type: entity}
root: {type: idle}
";

#[test]
fn each_type_keeps_its_values_and_refuses_the_others() {
    let mut yard = Yard::guard(EVERY_TYPE);
    let defaults = json!({"awake": true, "coins": 3, "speed": 1.5, "title": "captain", "home": [1.0, 2.0, 3.0], "friend": null});
    assert_eq!(yard.call("bt.get", json!({"entity": "guard"})), defaults);
    let writes = [
        ("awake", json!(false), json!(false), json!(1)),
        (
            "coins",
            json!(-9_000_000_000_i64),
            json!(-9_000_000_000_i64),
            json!(0.5),
        ),
        ("speed", json!(2), json!(2.0), json!("fast")),
        ("title", json!("$mayor"), json!("$mayor"), json!(7)),
        ("home", json!([4, 5]), json!([4.0, 5.0, 0.0]), json!([1])),
        ("friend", json!("guard"), json!("1"), json!("nobody")),
    ];
    for (key, given, kept, wrong) in writes {
        yard.write_key("guard", key, given);
        assert_mentions(
            &yard.refusal(
                "bt.set",
                json!({"entity": "guard", "key": key, "value": wrong}),
            ),
            &[key],
        );
        yard.reload("behavior");
        assert_eq!(yard.key("guard", key), kept);
    }
    yard.write_key("guard", "friend", Value::Null);
    assert_eq!(yard.key("guard", "friend"), Value::Null);
    let refusal = yard.refusal(
        "bt.set",
        json!({"entity": "guard", "key": "coin", "value": 1}),
    );
    assert_mentions(&refusal, &["guard.btree", "did you mean `coins`"]);
    assert_mentions(
        &yard.refusal("probe.meddle", json!({"key": "coins", "value": 1})),
        &["only a step or an edit"],
    );
}

#[test]
fn two_agents_of_one_tree_share_nothing() {
    let mut yard = Yard::guard(ALARM);
    yard.enlist("other", json!({"tree": "guard.btree"}));
    yard.step(1);
    yard.write_key("other", "alarm", true);
    assert_eq!(yard.run(1), "1 start idle");
    assert_eq!(yard.agent("other")["branch"], json!(["selector", "hide"]));
    yard.call("world.despawn", json!({"entity": "other"}));
    yard.enlist("heir", json!({"tree": "guard.btree"}));
    assert_eq!(
        (
            yard.key("heir", "alarm"),
            yard.agent("heir")["branch"].take()
        ),
        (json!(false), json!([]))
    );
}

#[test]
fn an_override_applies_at_the_start_and_when_it_is_edited() {
    let mut yard = Yard::with_files(&[("all.btree", EVERY_TYPE)]);
    yard.enlist(
        "guard",
        json!({"tree": "all.btree", "blackboard": {"coins": 10, "speed": 4, "friend": "guard"}}),
    );
    assert_eq!(
        (yard.key("guard", "coins"), yard.key("guard", "friend")),
        (json!(10), json!("1"))
    );
    yard.write_key("guard", "coins", 11);
    yard.run(1);
    yard.set(
        "guard",
        "behavior",
        json!({"blackboard": {"coins": 10, "speed": 5}}),
    );
    assert_eq!(
        (
            yard.key("guard", "coins"),
            yard.key("guard", "speed"),
            yard.run(1)
        ),
        (json!(11), json!(5.0), String::new())
    );
    yard.enlist(
        "typo",
        json!({"tree": "all.btree", "blackboard": {"sped": 1}}),
    );
    assert_mentions(
        &yard.refusal("bt.agent", json!({"entity": "typo"})),
        &["did you mean `speed`"],
    );
}

#[test]
fn only_shared_keys_are_shared_and_only_within_a_team() {
    let keys = "format: 1\nblackboard: {alarm: {default: false, shared: true}, mood: 0}";
    let tree = ALARM.replace("blackboard: {alarm: false}", "include: [squad.blackboard]");
    let mut yard = Yard::with_files(&[("squad.blackboard", keys), ("guard.btree", &tree)]);
    for (name, team) in [
        ("guard", "red"),
        ("mate", "red"),
        ("foe", "blue"),
        ("loner", ""),
    ] {
        yard.enlist(name, json!({"tree": "guard.btree", "team": team}));
    }
    yard.run(1);
    yard.write_key("mate", "alarm", true);
    yard.write_key("mate", "mood", 5);
    yard.enlist("late", json!({"tree": "guard.btree", "team": "red"}));
    assert_eq!(
        ["guard", "late", "foe", "loner"].map(|name| yard.key(name, "alarm")),
        [true, true, false, false]
    );
    assert_eq!(yard.key("guard", "mood"), 0);
    yard.reload("behavior");
    assert_eq!(yard.run(1), "2 abort idle, 2 start hide");
    yard.call(
        "bt.set",
        json!({"team": "red", "key": "alarm", "value": false}),
    );
    assert_eq!(yard.run(1), "3 abort hide, 3 start idle");
    yard.write_key("foe", "alarm", true);
    yard.set("guard", "behavior", json!({"team": "blue"}));
    assert_eq!(yard.run(1), "4 abort idle, 4 start hide");
    assert_eq!(
        yard.call("bt.get", json!({"team": "red", "key": "alarm"})),
        false
    );
}

#[test]
fn an_agent_that_was_just_spawned_takes_writes() {
    let mut yard = Yard::with_files(&[("guard.btree", ALARM)]);
    assert_eq!(
        yard.call(
            "probe.recruit",
            json!({"tree": "guard.btree", "key": "alarm", "value": true})
        ),
        true
    );
    yard.step(1);
    assert_eq!(yard.agent("recruit")["branch"][1], "hide");
}

#[test]
fn a_parameter_is_a_value_or_a_key() {
    let keys = "blackboard: {amount: 2, word: hi, foe: {type: entity}, goal: [1, 2, 3]}\n";
    let by_key = format!(
        "{keys}root: {{type: probe.echo, params: {{number: $amount, text: $word, who: $foe, spot: $goal}}}}"
    );
    let by_value =
        "root: {type: probe.echo, params: {number: 1.5, text: $$word, who: second, spot: [7, 8]}}";
    let mut yard = Yard::with_files(&[("key.btree", &by_key), ("value.btree", by_value)]);
    yard.enlist("first", json!({"tree": "key.btree"}));
    yard.enlist(
        "second",
        json!({"tree": "key.btree", "blackboard": {"amount": 99, "word": "yo", "foe": "first"}}),
    );
    yard.enlist("third", json!({"tree": "value.btree"}));
    yard.step(1);
    assert_eq!(
        yard.heard(),
        [
            "1 echo 2 hi 0 [1, 2]",
            "2 echo 10 yo 1 [1, 2]",
            "3 echo 1.5 $word 2 [7, 8]"
        ]
    );
    yard.write_key("first", "amount", 3);
    yard.step(1);
    assert_eq!(yard.heard()[0], "1 echo 3 hi 0 [1, 2]");
}
