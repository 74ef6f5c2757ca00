//! The project browser, and the project's settings.

use std::path::Path;

use keel_tests::{Display, Project, Value, json};

use crate::workstation::{MODULES, SCENE, Workstation, project};

const COMMENTED: &str = "format: 1 # one
modules: # two
  remote: {}
  assets: {}
  world:
    # three
    settings: {mode: edit} # four
  editor: {}
  input:
    settings:
      actions:
        \"a0\":
        - Space # five
        # six
        - W

        a1: [A,
          D] # seven
";

/// Sends a command to the editor that has a folder open, which is no child of the test.
fn call_other(project: &Project, folder: &Path, method: &str) -> Value {
    let output = project.output(&["call", method, "--instance", folder.to_str().unwrap()]);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn with_no_project_one_is_made_and_opened() {
    let Some(display) = Display::start("projects new") else {
        return;
    };
    let mut station = Workstation::launch(display, Project::default(), &["editor"], "1");
    station.area("Projects/New project");
    station.screenshot("projects_empty");
    station.click("Projects/New project");
    station.fill("Projects/Name", "a:b");
    station.area("Projects/A name cannot have : in it.");
    station.fill("Projects/Name", "pond life");
    station.click("Projects/2D");
    station.screenshot("projects_new");
    // The editor may end at any moment after this.
    let point = station.centre("Projects/Create");
    station.move_to(point);
    station.display.xdotool("click 1");
    let (status, log) = station.game.wait();
    assert!(status.success(), "{log}");

    let folder = station.project.temporary().join("pond life");
    let opened = call_other(&station.project, &folder, "editor.status");
    call_other(&station.project, &folder, "kernel.quit");
    assert_eq!(opened["scene"], "scenes/main.yaml");
    assert!(
        std::fs::read_to_string(folder.join("scenes/main.yaml"))
            .unwrap()
            .contains("orthographic")
    );
    assert!(
        !station.project.path(".keel/editor.yaml").exists(),
        "the first folder was no project"
    );
}

#[test]
fn a_project_that_cannot_start_says_why_and_this_one_stays() {
    let Some(mut station) = Workstation::open("projects broken", &[]) else {
        return;
    };
    let broken = station
        .project
        .write("../broken/keel.yaml", "format: 1\nsene: main.yaml\n");
    station.menu(&["Create", "Empty"]);
    station.menu(&["File", "Open project"]);
    station.area("Projects/project");
    station.screenshot("projects");
    station.click("Projects/Open a folder");
    station.fill("Dialog/Path", broken.parent().unwrap().to_str().unwrap());
    station.click("Dialog/Don't save");
    station.area("Dialog/Close");
    assert!(
        station
            .widgets()
            .iter()
            .any(|(name, _)| name.contains("did you mean `scene`"))
    );
    station.screenshot("projects_failure");
    station.click("Dialog/Close");
    station.click("Projects/Back");
    assert!(station.sees("Hierarchy/Empty") && station.sees("Toolbar/Unsaved"));
}

#[test]
fn settings_are_applied_and_the_file_keeps_its_comments() {
    let project = project(SCENE, &[]);
    let modules = MODULES
        .map(|module| {
            format!(
                "  {module}{}\r\n",
                if module.contains(':') { "" } else { ": {}" }
            )
        })
        .concat();
    let modules = modules + "  remote: {}\r\n";
    let physics = "  physics3d:\r\n    # Like the Moon.\r\n    settings:\r\n      gravity: [0, -1.6, 0]  # m/s2\r\n";
    let config = format!(
        "# My game\r\nformat: 1\r\nscene: scenes/main.yaml   # the first\r\n\r\nmodules:\r\n{modules}{physics}# The end\r\n"
    );
    project.write("keel.yaml", &config);
    project.write("scenes/cave.yaml", "entities: [{name: bat}]\n");
    let Some(mut station) = Workstation::on("projects settings", project) else {
        return;
    };
    station.menu(&["File", "Project settings"]);
    station.fill("Project settings/general.step_rate", "30");
    station.click("Project settings/Physics 3D");
    station.fill("Project settings/physics3d.gravity.y", "-3");
    assert_eq!(
        station.project.read("keel.yaml"),
        config,
        "nothing is written before Apply"
    );
    station.click("Project settings/Apply");
    station.area("Notices/Saved keel.yaml");
    let config = config
        .replace("[0, -1.6, 0]", "[0.0, -3.0, 0.0]")
        .replace("# The end", "step_rate: 30\r\n# The end");
    assert_eq!(station.project.read("keel.yaml"), config);

    station.click("Project settings/General");
    station.click("Project settings/general.start_scene");
    station.click("Project settings/scenes/cave.yaml");
    station.screenshot("settings");
    station.click("Project settings/Apply");
    station.area("Hierarchy/bat");
    let config = config.replace("scenes/main.yaml", "scenes/cave.yaml");
    assert_eq!(station.project.read("keel.yaml"), config);

    station.game.call(
        "editor.configure",
        json!({"patch": {"modules": {"input": {"settings": {"actions": {"jump": ["Spcae"]}}}}}}),
    );
    station.game.await_log("the settings were not changed");
    assert_eq!(station.project.read("keel.yaml"), config);
}

#[test]
fn any_run_of_patches_keeps_every_comment() {
    let project = Project::default();
    project.write("keel.yaml", COMMENTED);
    let (mut game, mut random) = (project.launch(), fastrand::Rng::with_seed(7));
    for _ in 0..40 {
        let (action, key) = (
            format!("a{}", random.u8(..4)),
            ["Q", "E", "Tab"][random.usize(..3)],
        );
        let keys = if random.u8(..3) == 0 {
            Value::Null
        } else {
            json!([key])
        };
        game.call(
            "editor.configure",
            json!({"patch": {"modules": {"input": {"settings": {"actions": {&action: keys}}}}}}),
        );
        game.call("config.reload", json!({}));
        let text = project.read("keel.yaml");
        assert_eq!(
            text.contains(&format!("{action}: [{key}]")),
            !keys.is_null(),
            "{text}"
        );
        assert_eq!(text.matches('#').count(), 7, "{text}");
    }
    let anchored = format!("{COMMENTED}seed: &same 5\nstep_rate: *same\n");
    project.write("keel.yaml", &anchored);
    assert!(
        game.refusal("editor.configure", json!({"patch": {"seed": 6}}))
            .contains("edit the file by hand")
    );
    assert_eq!(project.read("keel.yaml"), anchored);
}
