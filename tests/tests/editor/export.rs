//! The window that exports the game.

use keel_tests::json;

use crate::workstation::Workstation;

#[test]
fn the_game_is_exported_while_the_editor_runs_on() {
    let Some(mut station) = Workstation::open("export", &["export"]) else {
        return;
    };
    station.project.write("notes.txt", "");
    station.menu(&["File", "Export game…"]);
    station.fill("Export/To", "scenes");
    station.click("Export/Export");
    station.game.until("refused", |game| {
        game.call("editor.widgets", json!({}))
            .to_string()
            .contains("is not an export")
    });

    station.fill("Export/To", "out");
    station.click("Export/Export");
    station.game.until("exported", |game| {
        game.call("editor.widgets", json!({}))
            .to_string()
            .contains("Exported")
    });
    assert!(station.sees("Export/notes.txt"));
    station.screenshot("editor_export");
    let config = station.project.read("out/keel.yaml");
    assert!(
        config.contains("mode: play") && !config.contains("editor") && !config.contains("export"),
        "{config}"
    );
    assert!(station.project.path("out/data/scenes/main.yaml").is_file());
}
