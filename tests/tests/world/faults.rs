//! A faulty scene is reported with its file and line, and the open one stays as it was.

use keel_tests::json;

use crate::stage::{PROBED, Stage, says};

const GOOD: &str = "\
format: 1
entities:
  - id: 1
    name: first
    components:
      transform: {position: [0, 1, 0]}
  - id: 2
    name: second
    parent: first
    components:
      probe.node: {plain: 1}
";

/// What to replace, with what, the line of the fault, and a part of its message.
const FAULTS: &[(&str, &str, u32, &str)] = &[
    ("name: second", "name: second: third", 8, "mapping values"),
    ("    name: second", "\tname: second", 8, "tab"),
    ("[0, 1, 0]", "up", 6, "expected a list of 3 numbers"),
    ("[0, 1, 0]", "[0, 1]", 6, "found a list of 2"),
    ("[0, 1, 0]", "[0, .nan, 0]", 6, "NaN"),
    ("[0, 1, 0]", "[0, 1e40, 0]", 6, "too large"),
    ("plain: 1", "plain: 101", 11, "at most 100"),
    ("plain: 1", "plain: 1, Plain: 2", 11, "given twice"),
    ("plain: 1", "needs: [frist]", 11, "did you mean `first`"),
    ("{plain: 1}", "[plain]", 11, "expected a map"),
    ("probe.node:", "$identity:", 11, "cannot name a component"),
    ("id: 2", "id: 1", 7, "duplicate id"),
    ("id: 2", "id: -2", 7, "expected an id"),
    (
        "name: first",
        "name: first\n    parent: second",
        5,
        "parent cycle",
    ),
    ("parent: first", "parent: second", 9, "parent cycle"),
    ("parent: first", "parent: 7", 9, "there is no entity 7"),
    (
        "name: second",
        "name: first",
        9,
        "several entities are named `first`",
    ),
    ("parent: first", "parnet: first", 9, "did you mean `parent`"),
    ("parent: first", "prefab: nowhere.yaml", 9, "nowhere.yaml"),
    ("parent: first", "prefab: loop.yaml", 9, "includes itself"),
    ("parent: first", "overrides: {}", 7, "`prefab` is missing"),
    ("format: 1", "format: 2", 1, "newer"),
    (
        "format: 1",
        "format: 1\nversions: {probe.node: 2}",
        2,
        "newer",
    ),
    ("entities:", "entites:", 2, "did you mean `entities`"),
];

#[test]
fn each_fault_has_its_file_and_line_and_leaves_the_scene_alone() {
    let files = [
        ("good.yaml", GOOD),
        ("loop.yaml", "entities: [{prefab: back.yaml}]"),
        ("back.yaml", "entities: [{}, {prefab: loop.yaml}]"),
    ];
    let mut s = Stage::opened(PROBED, &files);
    s.expect("start second");
    let before = (s.hash(), s.save("before.yaml"));
    for (from, to, line, cause) in FAULTS {
        s.project.write("bad.yaml", GOOD.replace(from, to));
        for command in ["scene.open", "scene.add"] {
            let refusal = s.refusal(command, json!({"path": "bad.yaml"}));
            says(refusal, &[&format!("bad.yaml:{line}:"), cause]);
        }
        s.expect("");
    }
    assert_eq!((s.hash(), s.save("after.yaml")), before);
}

#[test]
fn an_empty_file_is_no_scene() {
    let mut s = Stage::opened(PROBED, &[("good.yaml", GOOD), ("blank.yaml", "\n")]);
    says(
        s.refusal("scene.open", json!({"path": "blank.yaml"})),
        &["blank.yaml", "empty"],
    );
    assert_eq!(s.names(), "first second");
}

#[test]
fn a_save_that_cannot_be_written_says_where() {
    let mut s = Stage::opened(PROBED, &[("good.yaml", GOOD)]);
    let refusal = s.refusal("scene.save", json!({"path": "good.yaml/inside.yaml"}));
    says(refusal, &["cannot write", "inside.yaml"]);
    assert_eq!(s.project.read("good.yaml"), GOOD);
}
