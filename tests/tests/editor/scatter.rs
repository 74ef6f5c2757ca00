//! The example add-on's panel.

use keel_tests::{Display, Project, json, repository};

use crate::workstation::Workstation;

fn entities(station: &mut Workstation) -> usize {
    let list = station.game.call("world.list", json!({}));
    list.as_array().unwrap().len()
}

#[test]
fn a_click_plants_a_grove_and_one_undo_takes_it_away() {
    let Some(display) = Display::start("the scatter panel") else {
        return;
    };
    let project = Project::default();
    for file in ["keel.yaml", "scenes/main.yaml", "prefabs/tree.yaml"] {
        let example = repository().join("examples/scatter").join(file);
        project.write(file, std::fs::read(example).unwrap());
    }
    let mut station = Workstation::launch(display, project, &["keel.yaml"], "1");
    let before = entities(&mut station);
    station.click("Hierarchy/grove");
    station.show("Scatter");
    station.fill("Scatter/Count", "50");
    station.game.reload("scatter");
    station.click("Scatter/Scatter");
    station.area("Scatter/Placed 50.");
    station.screenshot("scatter");
    assert_eq!(entities(&mut station), before + 50 * 3);
    assert_eq!(station.status()["undo"], json!(["Scatter"]));
    station.keys("ctrl+z");
    assert_eq!(entities(&mut station), before);

    station.fill("Scatter/Prefab", "prefabs/none.yaml");
    station.click("Scatter/Scatter");
    let widgets = station.widgets();
    let names_it = |name: &str| name.starts_with("Scatter/") && name.contains("none.yaml");
    assert!(
        widgets.iter().any(|(name, _)| names_it(name)),
        "{widgets:?}"
    );
    assert_eq!(entities(&mut station), before);
}
