//! Finding .NET, doing without it, and the project file for an IDE.

use std::path::PathBuf;

use keel_tests::{Game, Project, json};

use crate::has_dotnet;

const SCRIPT: &str =
    "public class Step : Script { protected override void OnUpdate() => Translate(Vec3.One); }";
const SCENE: &str = "entities: [{name: a, components: {transform: {}, script.Step: {kept: 1}}}]";

/// Launches with only this folder on the PATH.
fn launch(project: &Project, path: PathBuf) -> Game {
    let mut keel = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
    Game::spawn(keel.env_remove("DOTNET_ROOT").env("PATH", path))
}

fn project() -> Project {
    Project::with_modules(&["world", "scripting", "csharp"])
}

fn dotnet() -> PathBuf {
    PathBuf::from(std::env::var_os("DOTNET_ROOT").unwrap()).join("dotnet")
}

#[test]
fn without_dotnet_only_a_project_with_csharp_hears_of_it_and_only_once() {
    let project = project();
    assert!(
        !launch(&project, project.path("nowhere"))
            .finish()
            .contains(".NET")
    );
    project.write("Step.cs", SCRIPT);
    let mut game = launch(&project, project.path("nowhere"));
    game.call("scene.load", json!({"text": SCENE}));
    project.write("Step.cs", format!("{SCRIPT} "));
    assert!(
        game.refusal("csharp.build", json!({}))
            .contains("DOTNET_ROOT")
    );
    game.step(2);
    assert_eq!(game.get("a", "script.Step")["kept"], 1);
    let log = game.finish();
    assert_eq!(log.matches("https://dot.net/download").count(), 1, "{log}");
}

#[cfg(unix)]
#[test]
fn dotnet_is_found_through_a_link_on_the_path_and_starts_with_the_first_script() {
    if !has_dotnet() {
        return;
    }
    let project = project();
    std::os::unix::fs::symlink(dotnet(), project.path("dotnet")).unwrap();
    let mut game = launch(&project, project.folder());
    game.call("scene.load", json!({"text": SCENE}));
    game.call("csharp.build", json!({}));
    assert_eq!(game.call("csharp.status", json!({}))["memory"], json!(null));
    assert!(!project.path(".keel/csharp").exists());
    project.write("Step.cs", SCRIPT);
    game.call("csharp.build", json!({}));
    game.step(2);
    assert_eq!(game.position("a"), [2.0; 3]);
}

#[test]
fn a_new_project_checks_clean_and_builds_with_dotnet_and_no_feed() {
    if !has_dotnet() {
        return;
    }
    let project = Project::default();
    let mut build = project.command(dotnet());
    build.args(["build", "-warnaserror", "--disable-build-servers"]);
    build
        .env("DOTNET_CLI_HOME", project.temporary())
        .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    build
        .env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1")
        .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0");
    let keel = |arguments| project.keel(arguments);
    for mut command in [
        keel(&["new", ".", "--csharp"]),
        keel(&["check"]),
        build,
        keel(&["check"]),
    ] {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{command:?}: {output:?}");
    }
}
