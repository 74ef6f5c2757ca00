//! Projects, paths, and what is refused.

use super::*;

const PROJECT: &str =
    "Project:\n  Name: 'A: game'\n  StartScene: 18446744073709551615\n  AssetDirectory: assets\n";
const REGISTRY: &str = r"AssetRegistry:
  - Handle: 18446744073709551615
    FilePath: levels\FIRST one.hrs
    Type: AssetType::Scene
  - Handle: 7
    FilePath: ..\..\gone.png
    Type: AssetType::Texture
";
const FIRST: &str = r"Scene: first
Entities:
  - Entity: 1
    SpriteRendererComponent:
      TextureHandle: 7
    ScriptComponent:
      ClassName: Door
      ScriptFields:
        - Name: next
          Type: String
          Data: LEVELS\last.hrs
        - Name: lines
          Type: String
          Data: talk.txt
        - Name: version
          Type: String
          Data: 1.50
";

fn project(spell: fn(&str) -> String) -> Import {
    let files = [
        ("Game.hrpj", PROJECT),
        ("Assets/AssetRegistry.yaml", REGISTRY),
        ("Assets/Levels/first one.hrs", FIRST),
        ("Assets/Levels/last.hrs", "Scene: last\nEntities:\n  []\n"),
        ("Assets/last.hrs", "Scene: unregistered\n"),
    ];
    let import = Import::of(&[("Assets/talk.txt", "Hello")]);
    import.folder.write("gone.png", "not the project's");
    for (name, text) in files {
        import.folder.write(format!("source/{name}"), spell(text));
    }
    import
}

#[test]
fn a_project_keeps_its_scenes_and_their_paths_follow() {
    let import = project(str::to_owned);
    let before = contents(&import.folder.path("source"));
    let printed = import.run("Game.hrpj");
    mentions(
        &printed,
        &[
            "Scenes: 3",
            "gone.png is missing",
            "Levels/last.hrs is now scenes/last_2.yaml",
        ],
    );
    assert_eq!(contents(&import.folder.path("source")), before);
    assert_eq!(import.read("assets/talk.txt"), "Hello");
    assert!(!import.folder.path("game/assets/gone.png").exists());
    mentions(
        &import.read("import-report.txt"),
        &[
            "script.Door : Script",
            "string next",
            "scenes/first one.yaml",
        ],
    );
    let fields =
        json!({"next": "scenes/last_2.yaml", "lines": "assets/talk.txt", "version": "1.50"});
    check(import.launch().get("Entity", "script.Door"), fields);
}

#[test]
fn files_from_windows_give_the_same_project() {
    let (clean, windows) = (
        project(str::to_owned),
        project(|text| format!("\u{feff}\n{text}\n").replace('\n', "\r\n")),
    );
    assert_eq!(clean.run("Game.hrpj"), windows.run("Game.hrpj"));
    assert_eq!(
        contents(&clean.folder.path("game")),
        contents(&windows.folder.path("game"))
    );
}

#[test]
fn a_loose_scene_brings_only_what_it_names() {
    let import = project(str::to_owned);
    mentions(
        &import.run("Assets/Levels/first one.hrs"),
        &["Scenes: 2", "assets/gone.png"],
    );
    mentions(&import.read("keel.yaml"), &["scene: scenes/first one.yaml"]);
}

#[test]
fn the_oldest_projects_name_their_start_by_path() {
    let project = "Project:\n  StartScene: b.hrs\n  AssetDirectory: assets\n  Type: CSHARP\n";
    let import = Import::of(&[
        ("Old.hrpj", project),
        ("assets/a.hrs", "Scene: a"),
        ("assets/b.hrs", "Scene: b"),
    ]);
    import.run("Old.hrpj");
    mentions(
        &import.read("keel.yaml"),
        &["scene: scenes/b.yaml", "title: Old"],
    );
}

#[test]
fn nothing_is_overwritten() {
    let import = project(str::to_owned);
    import.folder.write("game/notes.txt", "mine");
    let before = contents(&import.folder.folder());
    for (dest, cause) in [
        ("game", "exists already"),
        ("gone.png", "exists already"),
        ("source/Assets/new/game", "among the assets"),
    ] {
        mentions(
            &import.attempt("source/Game.hrpj", dest).unwrap_err(),
            &[cause],
        );
    }
    assert_eq!(contents(&import.folder.folder()), before);
}

#[test]
fn a_fault_is_placed_and_nothing_is_written() {
    let scene = |line: &str| {
        format!("Scene: a\nEntities:\n  - Entity: 1\n    TransformComponent:\n      {line}\n")
    };
    let cases = [
        ("a.hrs", scene("Position: [1, 2]"), ["a.hrs:5", "3 numbers"]),
        ("a.hrs", scene("Scale: [1, .nan, 1]"), ["a.hrs:5", "finite"]),
        ("a.hrs", scene("Scale: [1, 1"), ["a.hrs:", "expected"]),
        ("a.hrs", String::new(), ["a.hrs", "lacks `Scene`"]),
        (
            "a.btree",
            "format: 1\nroot: {type: idle}".into(),
            ["a.btree", "lacks `BehaviorTree`"],
        ),
        ("a.hrpj", PROJECT.into(), ["a.hrpj:4", "no folder `assets`"]),
        ("a.txt", String::new(), ["a.txt", ".hrpj, .hrs or .btree"]),
    ];
    for (name, text, parts) in cases {
        let import = Import::of(&[(name, &text)]);
        mentions(
            &import
                .attempt(&format!("source/{name}"), "game")
                .unwrap_err(),
            &parts,
        );
        assert!(!import.folder.path("game").exists());
    }
}

#[test]
fn an_unknown_format_is_a_missing_module() {
    let output = Project::default().output(&["import", "godot", "a", "b"]);
    assert!(!output.status.success());
    mentions(
        &String::from_utf8_lossy(&output.stderr),
        &["`godot` takes a module of that name"],
    );
}

#[test]
fn a_mangled_scene_is_imported_or_refused_by_name() {
    let mut random = fastrand::Rng::with_seed(12);
    let import = Import::of(&[]);
    import.folder.configure(&["hrealengine"]);
    let mut game = import.folder.launch();
    for round in 0..150 {
        let mut text: Vec<char> = scenes::EVERYTHING.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            text[at] = random
                .choice(" \n-:#'\"[{9é\u{a0}".chars().collect::<Vec<_>>())
                .unwrap();
        }
        import.folder.write("source/a.hrs", String::from_iter(text));
        let params = json!({"source": "source/a.hrs", "dest": format!(".made/{round}")});
        if let Err(error) = game.try_call("import.hrealengine", params) {
            mentions(&error, &["a.hrs"]);
        }
    }
}
