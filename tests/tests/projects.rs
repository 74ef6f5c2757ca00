//! `keel new` and `keel check`.

use keel_tests::{Project, json, repository};

/// Whether it succeeded, and all that it printed.
fn keel(project: &Project, arguments: &[&str]) -> (bool, String) {
    let output = project.output(arguments);
    let text = [output.stdout, output.stderr].concat();
    (output.status.success(), String::from_utf8(text).unwrap())
}

fn made(flags: &[&str]) -> Project {
    let project = Project::default();
    let (ok, text) = keel(&project, &[&["new", "."], flags].concat());
    assert!(ok, "{text}");
    project
}

#[test]
fn a_new_project_checks_clean_and_its_bodies_come_to_rest() {
    for (flag, body) in [("--3d", "body3d"), ("--2d", "body2d")] {
        let project = made(&[flag]);
        let (ok, text) = keel(&project, &["check"]);
        assert!(ok && text.starts_with("0 problems in 2 scenes"), "{text}");
        let mut game = project.launch_with(&["headless"]);
        game.step(240);
        assert!(game.get("high box", body).is_object());
        assert!((game.position("high box")[1] - 1.5).abs() < 0.05);
        assert_eq!(game.get("high box", "game.health")["points"], 20.0);
        game.call("input.key", json!({"key": "Space", "down": true}));
        let log = game.finish();
        assert!(!log.contains("warning") && !log.contains("error"), "{log}");
    }
}

#[test]
fn a_new_project_in_either_language_has_a_script_on_an_entity() {
    let languages = [
        ("--rust", ["Cargo.toml", "scripts/lib.rs"], "/target/"),
        ("--csharp", ["Game.csproj", "scripts/Spinner.cs"], "/obj/"),
    ];
    for (flag, [manifest, script], ignored) in languages {
        let project = made(&[flag, "--2d"]);
        let checkout = repository().display().to_string();
        assert!(!project.read(manifest).contains(&checkout));
        assert!(project.read(script).contains("Spinner"));
        assert!(project.read("scenes/main.yaml").contains("script.Spinner"));
        assert!(project.read(".gitignore").contains(ignored));
    }
}

#[test]
fn any_name_stays_text_in_the_config() {
    let project = Project::default();
    for name in ["true", "my game: #1 {x}", "007", "été"] {
        assert!(keel(&project, &["new", name]).0);
        let (ok, text) = keel(&project, &["check", name]);
        assert!(ok, "{text}");
        let config = project.read(&format!("{name}/keel.yaml"));
        let title = config
            .lines()
            .find_map(|l| l.trim().strip_prefix("title: "));
        assert!([name.to_owned(), format!("{name:?}")].contains(&title.unwrap().to_owned()));
    }
}

#[test]
fn new_never_writes_over_anything() {
    let project = Project::default();
    project.write("game/keel.yaml", "mine");
    project.write("notes", "mine");
    let (ok, text) = keel(&project, &["new", "game"]);
    assert!(!ok && text.contains("not empty"), "{text}");
    let (ok, text) = keel(&project, &["new", "notes"]);
    assert!(!ok && text.contains("a file has this name"), "{text}");
    assert_eq!(
        project.read("game/keel.yaml") + &project.read("notes"),
        "minemine"
    );
}

const COMPONENTS: &str = "components:
  game.health: {fields: {points: f32}}
  game.follow: {fields: {leader: {type: entity, needs: game.health}}}
  game.rival: {fields: {others: {type: {list: entity}}}}
";

const FAULTY: &str = "format: 1
entities:
  - name: statue
    components:
      transform: {postion: [0, 1, 0]}
      mesh: {asset: models/gone.obj}
  - name: lamp
    components:
      ligth: {}
  - name: dog
    components:
      game.follow: {leader: statue}
      game.rival: {others: [lamp, 99]}
      camera: {enabled: false}
";

#[test]
fn check_reports_every_fault_with_its_file_and_line() {
    let project = made(&[]);
    project.write("components.yaml", COMPONENTS);
    project.write("scenes/faulty.yaml", FAULTY);
    project.write(
        "scenes/main.yaml",
        "entities:\n  - name: a\n    parent: a\n",
    );
    project.write("scenes/typo.yaml", "entites: []\n");
    project.write("scenes/syntax.yaml", "entities:\n  - {name: a\n");
    project.write("assets/broken.png", "not a picture");
    let (ok, text) = keel(&project, &["check"]);
    assert!(!ok);
    let expected = [
        ("scenes/faulty.yaml:5:", "did you mean `position`?"),
        ("scenes/faulty.yaml:6:", "models/gone.obj"),
        ("scenes/faulty.yaml:9:", "did you mean `light`?"),
        (
            "scenes/faulty.yaml:12:",
            "needs `game.health` of entity 1 (statue)",
        ),
        ("scenes/faulty.yaml:13:", "entity 99"),
        ("scenes/main.yaml:3:", "cycle"),
        ("scenes/typo.yaml:1:", "did you mean `entities`?"),
        ("scenes/syntax.yaml:3:", "expected"),
        ("assets/broken.png", ""),
    ];
    for (place, cause) in expected {
        let reported = |line: &&str| line.starts_with(place) && line.contains(cause);
        assert_eq!(
            text.lines().filter(reported).count(),
            1,
            "{place} {cause}\n{text}"
        );
    }
    assert!(text.contains("9 problems in"), "{text}");
}

#[test]
fn check_reports_a_missing_start_scene_and_a_faulty_config() {
    let project = made(&[]);
    std::fs::remove_file(project.path("scenes/main.yaml")).unwrap();
    let (ok, text) = keel(&project, &["check", "keel.yaml"]);
    assert!(!ok && text.starts_with("the start scene:"), "{text}");
    project.write("keel.yaml", "extends: game\nscnee: a.yaml\n");
    let (ok, text) = keel(&project, &["check"]);
    assert!(
        !ok && text.contains("keel.yaml:2") && text.contains("`scene`"),
        "{text}"
    );
}

#[test]
fn check_refuses_a_folder_that_is_no_project() {
    let (ok, text) = keel(&made(&[]), &["check", "scenes"]);
    assert!(!ok && text.contains("there is no config file"), "{text}");
}

#[test]
fn a_prefab_may_name_an_entity_of_the_start_scene() {
    let project = made(&[]);
    project.write("components.yaml", COMPONENTS);
    let prefab = "entities:\n  - components: {game.rival: {others: [NAME]}}\n";
    project.write("assets/rival.yaml", prefab.replace("NAME", "ball"));
    let (ok, text) = keel(&project, &["check"]);
    assert!(ok, "{text}");
    project.write("assets/rival.yaml", prefab.replace("NAME", "nobody"));
    let (ok, text) = keel(&project, &["check"]);
    assert!(!ok && text.contains("assets/rival.yaml:2"), "{text}");
}

#[test]
fn check_reports_a_tree_with_an_unknown_node() {
    let project = made(&[]);
    project.write("keel.yaml", project.read("keel.yaml") + "  behavior: {}\n");
    project.write("assets/guard.btree", "format: 1\nroot: {type: wiat}\n");
    let (ok, text) = keel(&project, &["check"]);
    assert!(!ok && text.contains("guard.btree:2"), "{text}");
    assert_eq!(text.matches("wiat").count(), 1, "{text}");
}

#[test]
fn every_example_checks_clean() {
    let examples = std::fs::read_dir(repository().join("examples")).unwrap();
    let folders = examples.map(|entry| entry.unwrap().path());
    let projects: Vec<_> = folders.filter(|f| f.join("keel.yaml").exists()).collect();
    assert!(!projects.is_empty());
    for folder in projects {
        if folder.join("Game.csproj").exists() && std::env::var_os("DOTNET_ROOT").is_none() {
            keel_tests::skip(&folder.display().to_string(), "DOTNET_ROOT is not set");
            continue;
        }
        // The tests in `c/` compile its module, and check it.
        if folder.ends_with("c_module") {
            continue;
        }
        let (ok, text) = keel(&Project::default(), &["check", folder.to_str().unwrap()]);
        assert!(ok, "{}: {text}", folder.display());
    }
}

#[test]
fn check_reports_a_wrong_kind_of_asset_and_numbers_in_the_wrong_unit() {
    let project = made(&[]);
    let cases = [
        (
            "mesh: {texture: assets/box.yaml}",
            "`texture` takes a texture",
        ),
        ("mesh: {color: [255, 128, 0]}", "divide by 255"),
        ("camera: {viewport_size: [160, 90]}", "at most 1"),
    ];
    for (component, cause) in cases {
        let scene = format!("entities:\n  - name: a\n    components:\n      {component}\n");
        project.write("slip.yaml", scene);
        let (ok, text) = keel(&project, &["check"]);
        assert!(
            !ok && text.starts_with("slip.yaml:4:") && text.contains(cause),
            "{text}"
        );
    }
}
