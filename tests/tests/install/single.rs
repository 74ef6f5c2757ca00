//! The standard modules in one executable, where they share a logger, a panic hook, ImGui and rayon.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fs;
use std::process::Command;

use keel_tests::{Display, Game, Project, Value, executable, json, library};
use tempfile::TempDir;

use super::printed;

/// The executable with no library beside it, and a project that it has made.
struct Single {
    folder: TempDir,
    project: Project,
}

impl Single {
    fn new() -> Self {
        let single = Self {
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
            project: Project::default(),
        };
        let alone = single.folder.path().join(format!("keel{EXE_SUFFIX}"));
        fs::hard_link(executable("keel_single"), alone).unwrap();
        printed(&mut single.keel(&["new", "."]));
        single
    }

    fn keel(&self, arguments: &[&str]) -> Command {
        let mut keel = self.project.command(self.folder.path().join("keel"));
        keel.args(arguments);
        keel
    }

    /// Lays these modules over the project's config.
    fn configure(&self, modules: &str) {
        let config = format!("extends: [keel.yaml, headless]\nmodules: {{{modules}}}");
        self.project.write("test.yaml", config);
    }

    fn launch(&self, modules: &str) -> Game {
        self.configure(modules);
        Game::spawn(&mut self.keel(&["run", "test.yaml", "--rpc", "--paused"]))
    }
}

fn modules(game: &mut Game) -> Vec<Value> {
    serde_json::from_value(game.call("module.list", json!({}))).unwrap()
}

#[test]
fn it_plays_as_the_libraries_do_while_each_module_is_reloaded() {
    let single = Single::new();
    let threads = "{settings: {threads: 2}}";
    let mut game = single.launch(&format!("physics2d: {threads}, physics3d: {threads}"));
    let mut reference = single.project.launch_with(&["test.yaml"]);
    for game in [&mut game, &mut reference] {
        let falling = json!({"transform": {}, "body2d": {}, "collider2d": {}});
        game.spawn_entity("disc", falling);
    }
    let modules = modules(&mut game);
    assert!(modules.len() > 15);
    for module in modules {
        assert!(module["library"].is_null(), "{module}");
        assert_eq!(game.reload(module["name"].as_str().unwrap()), 2);
        assert_eq!(game.step(5), reference.step(5));
        assert_eq!(game.hash(), reference.hash(), "after {}", module["name"]);
    }
    assert!(game.position("disc")[1] < -1.0);
    let log = game.finish();
    assert!(!log.contains("error") && !log.contains("warning"), "{log}");
}

#[test]
fn a_library_takes_a_modules_place_and_gives_it_back() {
    let single = Single::new();
    let mut game = single.launch("");
    let mut reference = single.launch("");
    let physics = fs::read(library("keel_physics3d")).unwrap();
    single.project.write("other.bin", &physics);
    let mut switch = |modules: &str| {
        single.configure(modules);
        game.call("config.reload", json!({}));
        assert_eq!(game.step(20), reference.step(20));
        assert_eq!(game.hash(), reference.hash());
        game.module("physics3d")["library"].to_string()
    };
    assert!(switch("physics3d: {library: other.bin}").contains("other.bin"));
    assert_eq!(switch(""), "null");
    let by_name = format!("{DLL_PREFIX}keel_physics3d{DLL_SUFFIX}");
    single.project.write(format!("modules/{by_name}"), physics);
    assert!(switch("").contains(&by_name));

    single.configure("fysics2d: {}");
    let refusal = game.refusal("config.reload", json!({}));
    assert!(refusal.contains("did you mean `physics2d`?"), "{refusal}");
}

#[test]
fn the_log_names_each_module_and_a_panic_stops_only_its_own() {
    let single = Single::new();
    let mut game = single.launch("single: {}");
    game.await_log("info single: started");
    single.project.write("components.yaml", "]");
    assert!(game.await_log("components.yaml").contains(" world: "));

    game.step(100);
    assert!(game.refusal("single.panic", json!({})).contains("as asked"));
    game.step(1);
    for module in modules(&mut game) {
        assert_eq!(module["state"] == "running", module["name"] != "single");
    }
    game.reload("single");
    assert_eq!(game.module("single")["state"], "running");
    let log = game.finish();
    assert!(!log.contains("thread '"), "it was printed twice: {log}");
}

#[test]
fn the_editor_and_the_renderer_share_imgui_through_reloads() {
    let Some(display) = Display::start("the_editor_and_the_renderer_share_imgui") else {
        return;
    };
    let single = Single::new();
    let mut keel = single.keel(&["run", "editor", "--rpc"]);
    keel.env("XDG_STATE_HOME", single.project.temporary());
    let mut game = Game::spawn(keel.env("DISPLAY", display.name()));
    let shows_panels = |game: &mut Game| {
        let widgets = game.try_call("editor.widgets", json!({}));
        widgets.is_ok_and(|widgets| widgets.to_string().contains(r#""panel":"Hierarchy""#))
    };
    for module in ["renderer", "editor"] {
        game.until("the panels show", shows_panels);
        assert_eq!(game.reload(module), 2);
    }
    game.until("the panels show", shows_panels);
    assert!(modules(&mut game).iter().all(|m| m["state"] == "running"));
    let log = game.finish();
    assert!(!log.contains("panicked"), "{log}");
}
