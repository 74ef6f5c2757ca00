//! The window around the panels.

use keel_tests::json;

use crate::workstation::Workstation;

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
