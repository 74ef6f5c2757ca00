//! C# scripts beside Rust ones, and a saved file beside `dotnet build`.

use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use keel_tests::{Game, Project, json, repository};

use crate::Benchmark;
use crate::comparison::{Comparison, milliseconds, timed};
use crate::scripts::{movers, steps};

pub const BENCHMARKS: &[Benchmark] = &[
    Benchmark {
        name: "script_csharp",
        baseline: "the same scripts in Rust",
        goal: 3.0,
        run: scripts,
    },
    Benchmark {
        name: "csharp_edit",
        baseline: "dotnet build",
        goal: 0.5,
        run: edit,
    },
];

const MOVER: &str = "
public class Mover : Script
{
    public Vec3 Velocity;

    protected override void OnUpdate() => Translate(Velocity * Dt);
}";

fn dotnet() -> Result<PathBuf> {
    let root = std::env::var_os("DOTNET_ROOT");
    let root = root.context("DOTNET_ROOT is unset; `cargo xtask bench` sets it")?;
    Ok(PathBuf::from(root).join("dotnet"))
}

fn project() -> Project {
    Project::with_modules(&["world", "scripting", "csharp"])
}

fn allocated(game: &mut Game) -> Result<u64> {
    let bytes = game.call("csharp.status", json!({}))["memory"]["allocated"].as_u64();
    bytes.context("no C# is running")
}

fn scripts() -> Result<Comparison> {
    dotnet()?;
    let in_rust = Project::with_modules(&["world", "scripting", "script_bench"]);
    let in_csharp = project();
    in_csharp.write("Mover.cs", MOVER);
    let (mut rust, mut csharp) = (movers(&in_rust), movers(&in_csharp));
    let comparison = Comparison::in_turns(31, || Ok(steps(&mut csharp)), || Ok(steps(&mut rust)))?;
    ensure!(csharp.hash() == rust.hash(), "the two worlds differ");
    // Asking allocates, the first time.
    let before = allocated(&mut csharp).and_then(|_| allocated(&mut csharp))?;
    steps(&mut csharp);
    let bytes = allocated(&mut csharp)? - before;
    ensure!(bytes == 0, "steady steps allocated {bytes} managed bytes");
    Ok(comparison.with("managed_bytes_allocated", bytes as f64))
}

/// The first game's scripts, with one more that shows which edit is running.
fn editable() -> Result<Project> {
    let (project, example) = (project(), repository().join("examples/first_game_csharp"));
    let scripts = ["scripts/Player.cs", "scripts/Coin.cs", "scripts/Mint.cs"];
    for file in scripts.into_iter().chain(["Game.csproj", "nuget.config"]) {
        project.write(file, std::fs::read(example.join(file))?);
    }
    save(&project, 0);
    Ok(project)
}

fn save(project: &Project, edit: u32) {
    let body = format!("public int Edit; protected override void OnUpdate() => Edit = {edit};");
    project.write(
        "scripts/Edited.cs",
        format!("public class Edited : Script {{ {body} }}"),
    );
}

fn edit() -> Result<Comparison> {
    let (played, built) = (editable()?, editable()?);
    let mut game = Game::spawn(&mut played.keel(&["run", "keel.yaml", "--rpc"]));
    game.spawn_entity("edited", json!({"script.Edited": {}}));
    let library = ".keel/csharp/Keel.dll";
    built.write(library, std::fs::read(played.path(library))?);
    // A compiler server that stays warm is what a developer has, so the baseline gets one too.
    let dotnet = |arguments: &[&str]| -> Result<()> {
        let mut command = built.command(dotnet()?);
        command.env("DOTNET_CLI_HOME", built.temporary());
        command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        command.env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
        command.env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0");
        let output = command.args(arguments).output()?;
        ensure!(output.status.success(), "{command:?}: {output:?}");
        Ok(())
    };
    dotnet(&["restore"])?;
    let (mut edits, mut builds, mut first) = (0, 0, None);
    let keel = || {
        edits += 1;
        let time = timed(|| {
            save(&played, edits);
            game.until("ran", |game| {
                game.get("edited", "script.Edited")["edit"] == edits
            });
        });
        first.get_or_insert(time);
        while game.call("csharp.status", json!({}))["busy"] == true {
            sleep(Duration::from_millis(10));
        }
        Ok(time)
    };
    let baseline = || {
        builds += 1;
        save(&built, builds);
        let mut outcome = Ok(());
        let time = timed(|| outcome = dotnet(&["build", "--no-restore"]));
        outcome.map(|()| time)
    };
    let comparison = Comparison::in_turns(7, keel, baseline);
    dotnet(&["build-server", "shutdown"])?;
    Ok(comparison?.with("first_edit_ms", milliseconds(first.unwrap_or_default())))
}
