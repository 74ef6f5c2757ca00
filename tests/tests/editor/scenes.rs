//! Saving, opening, the question on exit, and recovery.

use keel_tests::json;

use crate::workstation::{SCENE, Workstation};

const RECOVERY: &str = ".keel/recovery/scene.yaml";

#[test]
fn a_new_scene_is_saved_and_the_old_one_opened_again() {
    let Some(mut station) = Workstation::open("editor scenes", &[]) else {
        return;
    };
    station.menu(&["Create", "Empty"]);
    assert_eq!(station.title(), "main.yaml* - project - Keel");
    station.keys("ctrl+n");
    station.click("Dialog/Cancel");
    assert!(station.sees("Hierarchy/Empty"));
    let edited = station.game.hash();
    station.keys("ctrl+n");
    station.click("Dialog/Save");
    assert!(station.sees("Hierarchy/Sun") && !station.sees("Toolbar/Unsaved"));

    station.keys("ctrl+s");
    station.write("../outside");
    station.keys("Return");
    station.fill("Dialog/Path", "levels\\two");
    assert!(station.project.read("levels/two.yaml").contains("Sun"));
    assert_eq!(station.title(), "two.yaml - project - Keel");

    station.menu(&["Create", "Empty"]);
    station.keys("ctrl+o");
    station.click("Dialog/scenes/main.yaml");
    station.click("Dialog/Don't save");
    assert_eq!(station.game.hash(), edited);
    assert!(!station.project.read("levels/two.yaml").contains("Empty"));
}

#[test]
fn closing_asks_about_unsaved_changes_even_during_play() {
    let Some(mut station) = Workstation::open("editor exit", &[]) else {
        return;
    };
    station.menu(&["Create", "Empty"]);
    station.click_close();
    station.click("Dialog/Cancel");
    station.click("Toolbar/Play");
    station.game.spawn_entity("made in play", json!({}));
    station.click_close();
    station.area("Dialog/Save");
    station.display.xdotool("key Return");
    assert!(station.game.wait().0.success());
    let saved = station.project.read("scenes/main.yaml");
    assert!(
        saved.contains("Empty") && !saved.contains("made in play"),
        "{saved}"
    );

    let mut station = station.relaunch(&["keel.yaml"]);
    assert!(!station.sees("Dialog/Recover"));
    station.menu(&["Create", "Camera"]);
    station.click_close();
    let discard = station.centre("Dialog/Don't save");
    station.move_to(discard);
    station.display.xdotool("click 1");
    assert!(station.game.wait().0.success());
    assert_eq!(station.project.read("scenes/main.yaml"), saved);
    assert!(!station.project.path(RECOVERY).exists());
}

#[test]
fn unsaved_changes_are_recovered_after_a_crash() {
    let Some(mut station) = Workstation::open("editor recovery", &[]) else {
        return;
    };
    station.menu(&["Create", "3D shape", "Cube"]);
    let (edited, copy) = (station.game.hash(), station.project.path(RECOVERY));
    station.game.until("kept a copy", |_| copy.exists());

    // A second crash, before the user has answered, loses nothing either.
    let mut station = station.relaunch(&["keel.yaml"]).relaunch(&["keel.yaml"]);
    station.click("Dialog/Recover");
    assert_eq!(station.game.hash(), edited);
    assert_eq!(station.title(), "main.yaml* - project - Keel");
    assert_eq!(station.project.read("scenes/main.yaml"), SCENE);

    let mut station = station.relaunch(&["keel.yaml"]);
    station.click("Dialog/Discard");
    assert!(!station.sees("Hierarchy/Cube") && !copy.exists());
}
