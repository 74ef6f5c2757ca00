//! The tree of entities.

use keel_tests::json;

use crate::workstation::{Workstation, project};

#[test]
fn create_rename_duplicate_paste_and_delete() {
    let Some(mut station) = Workstation::open("hierarchy edits", &[]) else {
        return;
    };
    let first = station.game.hash();
    station.right_click("Hierarchy/floor");
    station.keys("Escape");
    assert!(!station.sees("Hierarchy/Create child"));
    station.right_click("Hierarchy/floor");
    for item in ["Create child", "Light", "Point light"] {
        station.click(&format!("Hierarchy/{item}"));
    }
    station.keys("F2");
    station.write("lamp ##1");
    station.keys("Return");
    assert_eq!(
        station
            .game
            .call("world.get", json!({"entity": "lamp ##1"}))["parent"],
        "3"
    );
    station.keys("F2 x Escape");
    assert!(station.sees("Hierarchy/lamp ##1"));

    station.click("Hierarchy/crate");
    station.keys("ctrl+d");
    assert_eq!(station.selection(), ["crate 2"]);
    station.keys("ctrl+c Delete ctrl+v ctrl+v");
    assert_eq!(station.selection(), ["crate 3"]);
    assert!(station.sees("Status/1 of 10 selected"));
    let labels = [
        "Create Point light",
        "Rename",
        "Duplicate",
        "Delete",
        "Paste",
        "Paste",
    ];
    assert_eq!(station.status()["undo"], json!(labels));
    labels.iter().for_each(|_| station.click("Toolbar/Undo"));
    assert_eq!(station.game.hash(), first);
}

#[test]
fn several_rows_are_selected_and_dragged_to_a_parent() {
    let Some(mut station) = Workstation::open("hierarchy drags", &[]) else {
        return;
    };
    station.click("Hierarchy/eye");
    station.holding("shift", |station| station.click("Hierarchy/floor"));
    station.holding("ctrl", |station| station.click("Hierarchy/floor"));
    assert_eq!(station.selection(), ["eye", "sun"]);

    let placement = |station: &mut Workstation| {
        station
            .game
            .call("world.placement", json!({"entity": "sun"}))
    };
    let before = placement(&mut station);
    station.drag("Hierarchy/sun", "Hierarchy/crate");
    let after = placement(&mut station);
    assert_eq!(
        (&after["parent"], &after["position"]),
        (&json!("4"), &before["position"])
    );
    assert_eq!(station.game.position("eye"), [0.0, 2.5, 8.0]);

    station.drag("Hierarchy/crate", "Hierarchy/lid");
    assert_eq!(
        station.status()["undo"],
        json!(["Reparent"]),
        "nothing goes under its own child"
    );
    station.drag("Hierarchy/lid", "Hierarchy/Scene");
    assert_eq!(station.game.position("lid"), [0.0, 1.1, 0.0]);
    station.click("Hierarchy/floor");
    station.keys("Down Left Down");
    assert_eq!(station.selection(), ["lid"]);
    assert!(!station.sees("Hierarchy/eye"));
}

#[test]
fn a_long_list_is_searched_and_follows_the_selection() {
    let rows = (0..5000).map(|at| format!("  - {{name: Thing {at}}}\n"));
    let scene = format!(
        "entities:\n{}  - {{name: Needle, parent: Thing 4000}}\n",
        String::from_iter(rows)
    );
    let Some(mut station) = Workstation::on("hierarchy search", project(&scene, &[])) else {
        return;
    };
    station.fill("Hierarchy/Search", "needle ");
    let rows = station
        .widgets()
        .into_iter()
        .filter(|(name, _)| name.starts_with("Hierarchy/Thing"));
    assert_eq!(
        Vec::from_iter(rows.map(|(name, _)| name)),
        ["Hierarchy/Thing 4000"]
    );
    assert!(station.sees("Hierarchy/Needle"));
    station.click("Hierarchy/Search");
    station.keys("ctrl+a BackSpace Return");
    assert!(station.sees("Hierarchy/Thing 0") && !station.sees("Hierarchy/Needle"));
    station
        .game
        .call("editor.select", json!({"entities": ["Needle"]}));
    assert!(station.sees("Hierarchy/Needle") && !station.sees("Hierarchy/Thing 0"));
}

#[test]
fn a_prefab_is_made_applied_and_undone() {
    let Some(mut station) = Workstation::open("hierarchy prefabs", &[]) else {
        return;
    };
    let first = station.game.hash();
    station.right_click("Hierarchy/crate");
    station.click("Hierarchy/Make prefab…");
    station.click("Dialog/Save");
    let made = station.project.read("assets/crate.yaml");
    station.click("Hierarchy/crate");
    station.keys("ctrl+d");
    station
        .game
        .set("crate 2", "mesh", json!({"color": [1, 0, 0]}));
    station.menu(&["Edit", "Apply to prefab"]);
    assert_eq!(station.game.get("crate", "mesh")["color"][0], 1.0);
    assert_ne!(station.project.read("assets/crate.yaml"), made);

    station.keys("ctrl+z");
    assert_eq!(station.project.read("assets/crate.yaml"), made);
    station.game.call("asset.refresh", json!({}));
    station.widgets();
    assert_eq!(
        ["crate", "crate 2"].map(|name| station.game.get(name, "mesh")["color"][2].take()),
        [1.0, 0.0]
    );
    station.keys("ctrl+z ctrl+z ctrl+z");
    assert!(!station.project.path("assets/crate.yaml").exists());
    assert_eq!(station.game.hash(), first);
}
