//! The navigation mesh's panel.

use keel_tests::json;

use crate::workstation::Workstation;

#[test]
fn a_floor_is_baked_with_the_settings_and_its_tiles_are_saved() {
    let Some(mut station) = Workstation::open("editor navmesh", &["physics3d", "navmesh"]) else {
        return;
    };
    let first = station.game.hash();
    station.click("Hierarchy/floor");
    station.show("Navmesh");
    assert!(!station.sees("Navmesh/Bake"));
    station.click("Navmesh/Add the selection as ground");
    station.fill("Navmesh/nav_mesh.radius", "1");
    assert_eq!(station.game.get("Navmesh", "nav_mesh")["radius"], 1.0);
    station.click("Navmesh/Bake");
    station.area("Navmesh/Ready");
    let edge = station
        .game
        .call("nav.nearest", json!({"point": [4.9, 0, 0]}))["point"][0]
        .as_f64()
        .unwrap();
    assert!((3.4..4.3).contains(&edge), "the mesh ends at {edge}");
    station.click("Navmesh/Save tiles");
    assert_eq!(
        station.game.get("Navmesh", "nav_mesh")["baked"],
        "assets/main.navmesh"
    );
    assert!(station.project.path("assets/main.navmesh").exists());

    while station.game.try_call("editor.undo", json!({})).is_ok() {}
    assert!(!station.project.path("assets/main.navmesh").exists());
    assert_eq!(station.game.hash(), first);
}
