//! An installed add-on in a game.

use std::fs;

use keel_tests::{Project, json};

use crate::bundle::{ARCHIVE, Bundle, MODEL, library_path};
use crate::{assert_says, done, module, printed};

#[test]
fn none_of_its_code_runs_until_a_config_names_it() {
    let project = Project::with_modules(&["world"]);
    let mark = project.path("mark");
    let run = |success| {
        printed(
            project
                .keel(&["run", "--frames", "1"])
                .env("GADGET_MARK", &mark),
            success,
        )
    };
    // The second has the name of a module that `keel module` itself runs.
    let namesake = Bundle::new()
        .saying("name: gadget", "name: rust")
        .saying("libgadget", "librust");
    let namesake = namesake.with(
        &library_path().replace("gadget", "rust"),
        Bundle::new().library(),
    );
    for (bundle, name) in [
        (Bundle::new(), "gadget"),
        (namesake.without(&library_path()), "rust"),
    ] {
        bundle.save(&project);
        let steps = format!(
            "inspect {ARCHIVE},install {ARCHIVE},list,inspect {name},remove {name},install {ARCHIVE}"
        );
        for words in steps.split(',') {
            printed(module(&project, words).env("GADGET_MARK", &mark), true);
        }
    }
    project.configure(&["world", "rust"]);
    assert_says(&run(true), &["runs, and not the add-on in addons/rust"]);
    project.configure(&["world", "gadgte"]);
    assert_says(&run(false), &["did you mean `gadget`?"]);
    assert!(!mark.exists());
    project.configure(&["world", "gadget"]);
    run(true);
    assert!(mark.exists());
    project.configure(&["world", "input: {library: Gadget}"]);
    assert_eq!(project.launch().call("gadget.status", json!({})), "a 0");
    fs::remove_file(project.path("addons/gadget").join(library_path())).unwrap();
    assert_says(
        &run(false),
        &["the add-on in addons/gadget has no library for linux-"],
    );
}

#[test]
fn its_prefabs_are_checked_once_a_config_names_it() {
    let project = Project::with_modules(&["assets", "world"]);
    let prefab = "entities:\n  - components: {gadget.dial: {angel: 3}}\n";
    let bundle = Bundle::new().with("assets/dial.yaml", prefab);
    bundle.install(&project);
    printed(&mut project.keel(&["check"]), true);
    project.configure(&["assets", "world", "gadget"]);
    let report = printed(&mut project.keel(&["check"]), false);
    assert_says(&report, &["dial.yaml:2", "did you mean `angle`"]);
}

#[test]
fn a_running_game_takes_an_install_and_an_upgrade_with_their_assets() {
    let project = Project::with_modules(&["assets", "world"]);
    let mut game = project.launch();
    project.configure(&["assets", "world", "gadget"]);
    game.await_log("install it as an add-on");
    let prefab = |angle: u32| {
        format!(
            "entities:\n  - name: dial\n    components:\n      gadget.dial: {{angle: {angle}}}\n"
        )
    };
    let first = Bundle::new().with("assets/dial.yaml", prefab(30));
    first.install(&project);
    game.until("started", |game| {
        game.module("gadget")["state"] == "running"
    });
    project.write(
        "main.yaml",
        "entities:\n  - name: meter\n    prefab: addons/gadget/assets/dial.yaml\n",
    );
    game.call("scene.open", json!({"path": "main.yaml"}));
    assert_eq!(game.get("meter", "gadget.dial")["angle"], 30.0);
    let model = json!({"path": "addons/gadget/assets/models/dial.obj"});
    assert_eq!(game.call("asset.import", model.clone())["triangles"], 1);
    game.step(7);
    assert_eq!(game.call("gadget.status", json!({})), "a 7");

    let next = first
        .version("1.1.0")
        .patched("GADGET-EDITION:a", "GADGET-EDITION:b");
    next.with("assets/models/dial.obj", format!("{MODEL}f 3 2 1\n"))
        .install(&project);
    game.until("swapped", |game| {
        game.call("gadget.status", json!({})) == "b 7"
    });
    game.until("reimported", |game| {
        game.call("asset.import", model.clone())["triangles"] == 2
    });
    done(&project, "remove gadget");
    game.step(1);
    assert_eq!(game.call("gadget.status", json!({})), "b 8");
}
