//! The Console, Modules and Profiler panels.

use keel_tests::{json, library};

use crate::workstation::Workstation;

#[test]
fn the_console_filters_the_log_and_completes_and_runs_commands() {
    let Some(mut station) = Workstation::open("editor console", &[]) else {
        return;
    };
    station.show("Console");
    station.click("Console/Command");
    station.write("world.spa");
    station.keys("Tab n Tab");
    station.write("'big rock' ");
    assert!(station.sees("Console/Next: tags=    parent=    components=    prefab="));
    station.write("components={transform: {position: [1, 2, 3]}}");
    station.screenshot("console");
    station.keys("Return");
    assert_eq!(station.game.position("big rock"), [1.0, 2.0, 3.0]);
    assert_eq!(station.status()["undo"], json!(["world.spawn"]));
    station.keys("Up Return");
    station.write("editor.undo");
    station.keys("Return");
    assert_eq!(
        [&station.status()["undo"], &station.status()["redo"]],
        [&json!(["world.spawn"]); 2]
    );

    station.click("Console/Clear");
    station.fill("Console/Command", "world.lst");
    station.click("Toolbar/Play");
    station.click("Toolbar/Save scene");
    let logged = "Console/stop the game first, to save the scene";
    station.area(logged);
    let suggests = |station: &mut Workstation| {
        station
            .widgets()
            .iter()
            .any(|(name, _)| name.contains("did you mean `world.list`"))
    };
    assert!(suggests(&mut station));
    station.fill("Console/Search", "GAME first");
    assert!(station.sees(logged) && !suggests(&mut station));
    station.click("Console/Errors");
    assert!(!station.sees(logged));
}

#[test]
fn modules_are_loaded_reloaded_replaced_and_unloaded() {
    let Some(mut station) = Workstation::open("editor modules", &[]) else {
        return;
    };
    let addon = library("editor_addon");
    station.show("Modules");
    station.click("Modules/Load…");
    station.fill("Dialog/Path", addon.to_str().unwrap());
    station.area("Modules/editor_addon is running");
    station.screenshot("modules");
    let generation = station.game.module("editor_addon")["generation"].as_u64();
    station.click("Modules/Reload editor_addon");
    station.area("Notices/Reloaded editor_addon");
    assert!(station.game.module("editor_addon")["generation"].as_u64() > generation);

    station
        .project
        .write("other.so", std::fs::read(&addon).unwrap());
    station.click("Modules/Replace editor_addon");
    let other = station.project.path("other.so");
    station.fill("Dialog/Path", other.to_str().unwrap());
    station.game.until("replaced it", |game| {
        game.module("editor_addon")["library"]
            .as_str()
            .is_some_and(|it| it.ends_with("other.so"))
    });
    station.project.write("other.so", "no library");
    station.area("Modules/Error of editor_addon");

    station
        .project
        .write("other.so", std::fs::read(&addon).unwrap());
    station.game.until("mended it", |game| {
        game.module("editor_addon")["error"].is_null()
    });
    station.click("Modules/Unload editor_addon");
    station.area("Modules/editor_addon is unloaded");
    assert!(!station.sees("Menu/Building"));
    station.click("Modules/Load editor_addon");
    station.area("Menu/Building");
}

#[test]
fn the_profiler_plots_each_module_until_it_is_frozen() {
    let Some(mut station) = Workstation::open("editor profiler", &[]) else {
        return;
    };
    station.show("Profiler");
    let [first, second] =
        ["Profiler/renderer", "Profiler/editor"].map(|module| station.area(module));
    assert_ne!(first, second);
    let [min, max] = station.area("Profiler/Plot");
    let newest = [max[0] as u32 - 3, max[1] as u32 - 2];
    station.until_shown("a bar", |picture| {
        picture.get_pixel(newest[0], newest[1]) != picture.get_pixel(min[0] as u32 + 9, newest[1])
    });
    station.screenshot("profiler");
    station.click("Profiler/Freeze");
    station.click("Profiler/Clear");
    assert!(!station.sees("Profiler/renderer"));
}
