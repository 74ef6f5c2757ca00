//! The window around the panels.

use std::time::{Duration, Instant};

use image::RgbImage;
use keel_tests::{Display, json};

use crate::workstation::{SCENE, Workstation, count, is_blue, project};

const MENU_BAR: [u8; 3] = [0x15, 0x16, 0x1a];

#[test]
fn a_reload_keeps_the_layout_the_selection_and_the_history() {
    let Some(mut station) = Workstation::open("editor reload", &[]) else {
        return;
    };
    let first = station.game.hash();
    station.menu(&["Create", "3D shape", "Sphere"]);
    station.click("Hierarchy/Unfold crate");
    let edge = station.point("Hierarchy/Panel", [1.0, 0.5]);
    station.drag_between([edge[0] + 1.0, edge[1]], [edge[0] + 81.0, edge[1]]);
    let widened = station.area("Hierarchy/Panel");
    assert!(widened[1][0] > edge[0] + 70.0, "{widened:?} from {edge:?}");

    station.game.reload("editor");
    assert_eq!(station.area("Hierarchy/Panel"), widened);
    assert!(station.sees("Hierarchy/lid") && station.sees("Toolbar/Unsaved"));
    assert_eq!(station.selection(), ["Sphere"]);
    assert_eq!(station.status()["undo"], json!(["Create Sphere"]));
    station.keys("ctrl+z");
    assert_eq!(station.game.hash(), first);
    assert!(!station.sees("Toolbar/Unsaved"));
}

#[test]
fn the_layout_comes_back_in_the_next_run_and_can_be_reset() {
    let Some(mut station) = Workstation::open("editor layout", &[]) else {
        return;
    };
    let default = station.area("Hierarchy/Panel");
    let edge = station.point("Hierarchy/Panel", [1.0, 0.5]);
    station.drag_between([edge[0] + 1.0, edge[1]], [edge[0] + 81.0, edge[1]]);
    let widened = station.area("Hierarchy/Panel");
    station.display.xdotool("key ctrl+q");
    assert!(station.game.wait().0.success());

    let mut station = station.relaunch(&["keel.yaml"]);
    assert_eq!(station.area("Hierarchy/Panel"), widened);
    station.menu(&["Window", "Reset layout"]);
    assert_eq!(station.area("Hierarchy/Panel"), default);
}

#[test]
fn it_joins_and_leaves_a_running_game() {
    let Some(display) = Display::start("editor joins") else {
        return;
    };
    let project = project(SCENE, &["physics3d"]);
    let with_editor = project
        .read("keel.yaml")
        .replace("{settings: {mode: edit}}", "{}");
    let without = with_editor.replace("  editor: {}\n", "");
    project.write("keel.yaml", &without);
    let mut station = Workstation::launch(display, project, &["keel.yaml"], "1");
    let is_sky = |picture: &RgbImage| picture.get_pixel(700, 10)[2] > 150;
    station
        .game
        .set("crate", "transform", json!({"position": [2, 0.5, 0]}));

    station.project.write("keel.yaml", &with_editor);
    station.game.call("config.reload", json!({}));
    station.area("Status/Playing");
    station.until_shown("the menu bar", |picture| {
        picture.get_pixel(700, 10).0 == MENU_BAR
    });
    station.click("Toolbar/Stop");
    station.area("Status/Editing");
    assert_eq!(
        station.game.position("crate"),
        [0.0, 0.5, 0.0],
        "with no snapshot, Stop opens the scene's file"
    );

    station.click("Toolbar/Play");
    station.project.write("keel.yaml", &without);
    station.game.call("config.reload", json!({}));
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_sky(&station.picture()) {
        assert!(
            Instant::now() < deadline,
            "the game never got its window back"
        );
        station.game.step(1);
    }
    assert_eq!(station.title(), "Keel");
}

#[test]
fn an_idle_editor_draws_nothing_and_outlives_the_renderer() {
    let Some(mut station) = Workstation::open("editor idle", &[]) else {
        return;
    };
    let drawn = |picture: &RgbImage| {
        picture.get_pixel(700, 10).0 == MENU_BAR && count(picture, is_blue) > 500
    };
    station.until_shown("the crate", drawn);
    let mut look = || {
        (
            station.game.call("editor.widgets", json!({}))["sheet"].take(),
            station.game.call("render.stats", json!({})),
        )
    };
    let first = look();
    (0..5).for_each(|_| {
        assert_eq!(
            look(),
            first,
            "neither the window nor the scene is painted again"
        )
    });

    for command in ["module.reload", "render.reset"] {
        station.game.set("crate", "mesh", json!({"enabled": false}));
        station.until_shown("no crate", |picture| count(picture, is_blue) < 100);
        station.game.call(
            command,
            if command == "render.reset" {
                json!({})
            } else {
                json!({"name": "renderer"})
            },
        );
        station.game.set("crate", "mesh", json!({"enabled": true}));
        station.until_shown("the crate again", drawn);
    }
}

#[test]
fn a_dense_display_doubles_everything() {
    let Some(display) = Display::start("editor scale") else {
        return;
    };
    let project = project(SCENE, &[]);
    project.write(
        "keel.yaml",
        project
            .read("keel.yaml")
            .replace("width: 1400, height: 880", "width: 700, height: 440"),
    );
    let mut station = Workstation::launch(display, project, &["keel.yaml"], "2");
    let [min, max] = station.area("Hierarchy/crate");
    assert_eq!(max[1] - min[1], 48.0);
    station.click("Hierarchy/floor");
    station.click("Hierarchy/crate");
    let crate_at = station.centre("Viewport/Move freely");
    station.click("Hierarchy/sun");
    station.click_at(crate_at, 1);
    assert_eq!(station.selection(), ["crate"]);
}

#[test]
fn an_add_on_has_a_panel_and_a_menu_item_and_may_fail() {
    let Some(mut station) = Workstation::open("editor add-on", &["editor_addon"]) else {
        return;
    };
    station.click("Hierarchy/crate");
    station.show("Crane");
    assert!(station.sees("Crane/1 selected"));
    station.fill("Crane/Height", "30");
    station.click("Crane/Downward");
    station.click("Crane/Axis");
    station.click("Crane/X");
    station.click("Crane/Lift");
    assert_eq!(
        station.game.position("crate"),
        [-10.0, 0.0, 0.0],
        "the height is kept within its range"
    );
    station.fill("Crane/Flag's name", "banner");
    station.menu(&["Building", "Plant a flag"]);
    assert!(station.sees("Hierarchy/banner"));
    assert_eq!(station.status()["undo"], json!(["Lift", "Plant a flag"]));
    assert!(
        station
            .game
            .refusal("crane.draw", json!({}))
            .contains("only inside")
    );

    // Past its first steps, so that a panic parks it.
    station.game.step(61);
    station.click("Crane/Collapse");
    assert_eq!(station.game.module("editor_addon")["state"], "failed");
    assert!(!station.sees("Menu/Building") && station.sees("Hierarchy/banner"));
    station.game.reload("editor_addon");
    assert!(station.sees("Menu/Building"));
}
