//! Component types from the project's components.yaml.

use keel_tests::{Project, json};

use crate::stage::{BARE, Stage, says};

const TYPES: &str = "\
format: 1
components:
  health:
    doc: Hit points.
    fields:
      points: {type: f32, default: 100, min: 0}
      mood: {type: {enum: [calm, angry]}}
  healer:
    fields:
      patient: {type: entity, needs: health}
";

fn clinic() -> Stage {
    let mut s = Stage::new(BARE, &[("components.yaml", TYPES)]);
    s.spawn_entity("hero", json!({"health": {"mood": "angry"}}));
    s.spawn_entity("nurse", json!({"healer": {"patient": "hero"}}));
    s
}

#[test]
fn a_declared_type_has_defaults_ranges_and_dependencies() {
    let mut s = clinic();
    assert_eq!(
        s.get("hero", "health"),
        json!({"points": 100.0, "mood": "angry"})
    );
    let write = json!({"entity": "hero", "component": "health", "fields": {"points": -1}});
    says(
        s.refusal("world.set", write),
        &["health.points", "at least 0"],
    );
    assert_eq!(s.reason("nurse", "healer"), "active");
    s.set("hero", "health", json!({"enabled": false}));
    says(
        s.reason("nurse", "healer"),
        &["`health` of entity 1 (hero)"],
    );
    s.round_trip();
}

#[test]
fn an_edit_of_the_file_shows_in_the_running_game() {
    let mut s = clinic();
    s.set("hero", "health", json!({"points": 7}));
    let renamed = "hp: {type: f64, was: [points]}\n      armour: {type: u8, default: 3}";
    let edited = TYPES.replace("points: {type: f32, default: 100, min: 0}", renamed);
    s.project.write("components.yaml", edited);
    s.until("redeclared", |game| {
        game.get("hero", "health")["armour"] == 3
    });
    assert_eq!(
        s.get("hero", "health"),
        json!({"hp": 7.0, "mood": "angry", "armour": 3})
    );
    std::fs::remove_file(s.project.path("components.yaml")).unwrap();
    s.until("undeclared", |game| {
        game.call("world.status", json!({})) != json!([])
    });
    assert_eq!(s.get("hero", "health")["hp"], 7.0);
}

#[test]
fn a_renamed_type_keeps_its_data_and_its_dependents() {
    let mut s = clinic();
    let text = TYPES.replace("  health:\n", "  vigour:\n    was: [health]\n");
    s.call("world.declare", json!({"text": text}));
    assert_eq!(s.get("hero", "vigour")["mood"], "angry");
    assert_eq!(s.reason("nurse", "healer"), "active");
}

#[test]
fn a_fault_names_its_line_and_changes_nothing() {
    let mut s = clinic();
    let seen = |s: &mut Stage| (s.hash(), s.call("world.components", json!({})));
    let before = seen(&mut s);
    for (from, to, parts) in [
        (
            "type: f32",
            "type: f23",
            ["components.yaml:6", "did you mean `f32`"],
        ),
        (
            "default: 100",
            "default: full",
            ["components.yaml:6", "expected a number"],
        ),
        (
            "min: 0",
            "mni: 0",
            ["components.yaml:6", "did you mean `min`"],
        ),
        (
            "{enum: [calm, angry]}",
            "vec3",
            ["components.yaml:7", "a new name"],
        ),
        (
            "mood:",
            "enabled:",
            ["components.yaml:7", "has `enabled` already"],
        ),
        (
            "type: entity",
            "type: string",
            ["components.yaml:10", "holds entities"],
        ),
        (
            "  healer:",
            "  $healer:",
            ["components.yaml:8", "cannot name"],
        ),
        ("format: 1", "format: 2", ["components.yaml:1", "newer"]),
        ("    doc:", "   doc:", ["components.yaml:5", ""]),
    ] {
        let params = json!({"name": "components.yaml", "text": TYPES.replace(from, to)});
        says(s.refusal("world.declare", params), &parts);
        assert_eq!(seen(&mut s), before);
        assert_eq!(s.reason("nurse", "healer"), "active");
    }
}

#[test]
fn a_broken_file_is_logged_in_a_running_game_and_fails_a_launch() {
    let broken = TYPES.replace("f32", "f23");
    let mut s = clinic();
    s.project.write("components.yaml", &broken);
    s.await_log("components.yaml:6");
    assert_eq!(s.get("hero", "health")["points"], 100.0);
    let project = Project::with_modules(BARE);
    project.write("components.yaml", broken);
    let output = project.output(&["run", "keel.yaml", "--frames", "1"]);
    assert!(!output.status.success());
    says(
        String::from_utf8_lossy(&output.stderr),
        &["components.yaml:6"],
    );
}

#[test]
fn a_misspelt_dependency_warns_with_the_nearest_name() {
    let types = TYPES.replace("needs: health", "needs: Health");
    let mut s = Stage::new(BARE, &[("components.yaml", &types)]);
    says(
        s.await_log("components.yaml:10"),
        &["did you mean `health`"],
    );
}

#[test]
fn kept_data_wakes_when_its_type_is_declared() {
    let mut s = Stage::new(BARE, &[]);
    s.load("entities: [{name: hero, components: {health: {points: 5}, healer: {patient: hero}}}]");
    s.call("world.declare", json!({"text": TYPES}));
    assert_eq!(
        s.get("hero", "health"),
        json!({"points": 5.0, "mood": "calm"})
    );
    assert_eq!(s.reason("hero", "healer"), "active");
}

#[test]
fn an_older_saved_game_gets_the_types_of_today() {
    let mut s = clinic();
    s.call("game.save", json!({"path": "one.save"}));
    s.project.write(
        "components.yaml",
        format!("{TYPES}      skill: {{type: u8, default: 2}}\n"),
    );
    s.relaunch();
    s.call("game.load", json!({"path": "one.save"}));
    assert_eq!(
        s.get("nurse", "healer"),
        json!({"patient": "1", "skill": 2})
    );
}
