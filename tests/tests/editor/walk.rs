//! A new user's first game, from the project browser to the saved scene, by pointer and keys alone.

use keel_tests::{Display, Project, json};

use crate::workstation::Workstation;

const PYRAMID: &str =
    "v -0.5 -0.5 -0.5\nv 0.5 -0.5 -0.5\nv 0.5 -0.5 0.5\nv -0.5 -0.5 0.5\nv 0 0.5 0
f 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n";

/// Makes a project in the browser, and gives the editor on it.
fn new_project(display: Display) -> Workstation {
    let mut station = Workstation::launch(display, Project::default(), &["editor"], "1");
    station.screenshot("walk_browser");
    station.click("Projects/New project");
    let location = station.project.folder();
    for (field, text) in [("Location", location.to_str().unwrap()), ("Name", "garden")] {
        station.click(&format!("Projects/{field}"));
        station.keys("ctrl+a");
        station.write(text);
    }
    station.screenshot("walk_new_project");
    let create = station.centre("Projects/Create");
    station.move_to(create);
    station.display.xdotool("click 1");

    // The browser hands over to an editor of its own making, which takes no JSON-RPC.
    let garden = station.project.path("garden");
    station
        .display
        .xdotool("search --sync --onlyvisible --name garden");
    let quit = station.project.output(&[
        "call",
        "kernel.quit",
        "--instance",
        garden.to_str().unwrap(),
    ]);
    assert!(quit.status.success(), "{quit:?}");
    assert!(station.game.wait().0.success());
    station.relaunch(&["editor", "--project", "garden"])
}

#[test]
fn a_first_game_is_made_played_saved_and_opened_again() {
    let Some(display) = Display::start("editor walk") else {
        return;
    };
    let mut station = new_project(display);
    let model = station.project.write("downloads/pyramid.obj", PYRAMID);
    station.click("Content/Import");
    station.fill("Dialog/Path", model.to_str().unwrap());
    let (tile, floor) = (
        station.centre("Content/pyramid.obj"),
        station.point("Viewport/Picture", [0.3, 0.75]),
    );
    station.drag_between(tile, floor);
    assert_eq!(station.selection(), ["pyramid"]);
    assert_eq!(
        station.game.get("pyramid", "mesh")["asset"],
        "assets/pyramid.obj"
    );

    assert_eq!(
        station.game.position("pyramid")[1],
        0.5,
        "it stands on the ground"
    );
    station.drag_by("Viewport/Move Y", [0.0, -110.0]);
    let lifted = station.game.position("pyramid");
    assert!(lifted[1] > 1.5, "{lifted:?}");
    for component in ["body3d", "collider3d"] {
        station.click("Inspector/Add component");
        station.write(component);
        station.keys("Return");
    }
    station.screenshot("walk_placed");

    station.click("Tabs/Behavior tree");
    station.click("Behavior tree/New tree");
    station.fill("Dialog/Path", "assets/guard.btree");
    for _ in 0..2 {
        station.click("Behavior tree/Add node");
        station.write("wait");
        station.keys("Return");
    }
    assert!(station.sees("Behavior tree/Node root") && station.sees("Behavior tree/Node 1"));
    station.screenshot("walk_tree");
    station.drag("Content/guard.btree", "Hierarchy/pyramid");
    station.click("Tabs/Viewport");
    let made = station.game.hash();
    station.click("Hierarchy/ball");
    station.keys("Delete");
    let edited = station.game.hash();

    station.click("Toolbar/Play");
    station
        .game
        .until("the pyramid fell", |game| game.position("pyramid")[1] < 0.6);
    let branch = station.game.call("bt.agent", json!({"entity": "pyramid"}))["branch"].take();
    assert!(!branch.as_array().unwrap().is_empty(), "its tree runs");
    station.screenshot("walk_playing");
    station.click("Toolbar/Stop");
    station.area("Status/Editing");
    assert_eq!(station.game.hash(), edited);

    station.keys("ctrl+z ctrl+s");
    assert_eq!(station.game.hash(), made);
    let saved = station.project.read("garden/scenes/main.yaml");
    station.click_close();
    let (status, log) = station.game.wait();
    assert!(status.success() && !log.contains("error editor"), "{log}");

    let mut station = station.relaunch(&["editor", "--project", "garden"]);
    assert_eq!(station.game.hash(), made);
    station.keys("ctrl+s");
    assert_eq!(station.project.read("garden/scenes/main.yaml"), saved);
}
