//! Behavior trees.

use super::*;

/// The link to `Shout` is listed twice, so it runs twice.
const TREE: &str = "BehaviorTree:
  Blackboard:
    ClassName: A Blackboard
    Floats:
      Health: 100
    Ints:
      Health: 3
    Bools:
      {}
    Strings:
      Code: 007
  EditorData:
    Nodes:
      - {ID: 1, Name: Root, Type: 1, RuntimeUID: 1}
      - {ID: 2, Name: Selector, Type: 3, RuntimeUID: 2, PosX: 10, PosY: 20}
      - ID: 3
        Name: Shout
        RuntimeUID: 6
        PosX: 300
        PosY: 200
        Conditions:
          - Name: Is Foe Near
            Params:
              Priority: Both
              AlwaysReevaluate: true
              Priority: Both
              AlwaysReevaluate: true
      - {ID: 4, Name: Spare, Type: 4}
    Links:
      - {StartNodeID: 1, EndNodeID: 2}
      - {StartNodeID: 2, EndNodeID: 3}
      - {StartNodeID: 2, EndNodeID: 3}
  RuntimeData:
    Type: Root
    Children:
      - Name: Selector
        Type: Composite
        Class: class SelectorNode
        Children:
          - Name: Shout
            Type: Action
            Conditions:
              - Name: Is Foe Near
                Type: Condition
                Params:
                  Priority: LowerPriority
                  FoeIDKey: Foe
          - Name: Cooldown Decorator
            Type: Decorator
            Params:
              CooldownTime: 2
            Child:
              Name: Shout
              Type: Action
              Params:
                Words: $Health
                Volume: 0.5
";

const SCENE: &str = "Scene: a\nEntities:\n  - BehaviorTreeComponent: {BehaviorTreeHandle: 1}\n";
const REGISTRY: &str = "AssetRegistry:\n  - {Handle: 1, FilePath: guard.btree}\n";

fn guard() -> Import {
    Import::of(&[
        ("guard.btree", TREE),
        ("a.hrs", SCENE),
        ("AssetRegistry.yaml", REGISTRY),
    ])
}

#[test]
fn a_tree_keeps_its_structure_parameters_and_layout() {
    let import = guard();
    mentions(
        &import.run("guard.btree"),
        &["`Spare` is left out", "`Health` of Ints is now `Health_2`"],
    );
    let expected = r#"format: 1
blackboard:
  Health: 100.0
  Health_2: 3
  Code: "007"
  Foe: {type: entity}
root:
  type: selector
  name: Selector
  position: [50.0, 5.0]
  children:
    - type: shout
      name: Shout
      position: [500.0, 30.0]
      conditions:
        - type: is_foe_near
          name: Is Foe Near
          params: {foe_id_key: Foe}
          aborts: lower_priority
    - type: cooldown
      name: Cooldown Decorator
      params: {seconds: 2.0}
      position: [500.0, 150.0]
      child:
        type: shout
        name: Shout
        params: {words: "$$Health", volume: 0.5}
        position: [732.0, 150.0]
"#;
    assert_eq!(import.read("assets/guard.btree"), expected);
    mentions(
        &import.read("import-report.txt"),
        &["is_foe_near : TreeCondition", "shout : TreeAction"],
    );
}

#[test]
fn a_tree_wakes_when_its_nodes_are_ported() {
    let import = guard();
    import.run("a.hrs");
    let code = r#"
        public class IsFoeNear : TreeCondition
        {
            [Field(Holds = "key:entity")] public string FoeIDKey = "";
            protected override bool Check() => Key<Entity>(FoeIDKey).Exists;
        }
        public class Shout : TreeAction
        {
            public string Words = "";
            public float Volume;
            protected override Status OnTick()
            {
                World.SetGlobal("heard", $"{Words} {Volume * 10}");
                return Status.Success;
            }
        }"#;
    let Some(mut game) = import.launch_with_code(code) else {
        return;
    };
    game.step(2);
    check(
        game.call("world.globals", json!({})),
        json!({"heard": "$Health 5"}),
    );
}

#[test]
fn a_games_node_is_never_taken_for_a_standard_one() {
    let import = Import::of(&[(
        "new.btree",
        "BehaviorTree:\n  EditorData: {}\n  RuntimeData:\n    NullNode: true\n",
    )]);
    import.run("new.btree");
    let mut game = import.launch();
    check(
        game.call("bt.check", json!({"path": "assets/new.btree"})),
        json!({"ok": true}),
    );
    let nodes = game.call("bt.nodes", json!({}));
    let action = |node: &Value| json!({"Type": "Action", "Name": node["name"]});
    let actions: Vec<_> = nodes.as_array().unwrap().iter().map(action).collect();
    let tree = json!({"BehaviorTree": {"RuntimeData": {"Type": "Composite", "Children": actions}}});
    let import = Import::of(&[("all.btree", &tree.to_string())]);
    let printed = import.run("all.btree");
    for action in actions {
        mentions(
            &printed,
            &[&format!("`game_{}`", action["Name"].as_str().unwrap())],
        );
    }
}
