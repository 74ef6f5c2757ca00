//! Every simulation module at once.

use super::*;

const GUARD: &str = "format: 1
blackboard: {enemy: {type: entity}}
root:
  type: selector
  children:
    - type: move_to
      name: chase
      params: {target: $enemy, speed: 4, within: 1}
      conditions: [{type: sees, aborts: both}]
    - {type: wander, name: patrol, params: {radius: 5}}
";

const STROLLER: &str = "format: 1\nroot: {type: wander, params: {radius: 9}}\n";

/// It has private state and a timer, draws random numbers, and moves the obstacle.
const GATE: &str = r#"public class Gate : Script
{
    public float Reach = 3;
    uint swings;

    protected override void OnCreate() => Every(0.9f, "swing");

    protected override void OnTimer(string name) =>
        Translate(new((++swings % 2 == 0 ? -1 : 1) * Reach, 0, World.Random().Range(-1, 1)));
}
"#;

const LEVEL: &str = "format: 1
entities:
  - name: ground
    components: {transform: {position: [0, -0.5, 0]}, collider3d: {half_extents: [14, 0.5, 14]}, nav_source: {}, script.Mint: {}}
  - name: runner
    components:
      transform: {position: [0, 0.6, 0]}
      body3d: {kind: kinematic}
      collider3d: {}
      perceivable: {team: thieves}
      script.Runner: {speed: 5, ball: ball}
  - name: ball
    components: {transform: {position: [0, 3, 5]}, body3d: {}, collider3d: {shape: sphere, restitution: 0.7}, script.Ball: {}}
  - name: guard
    components:
      transform: {position: [6, 0, 7]}
      nav_agent: {}
      senses: {teams: [thieves], fov: 360, sight_range: 8, eye: [0, 1, 0], target_key: enemy}
      behavior: {tree: guard.btree}
  - {name: ledge, components: {transform: {position: [40, 0, 0]}, collider2d: {half_extents: [9, 0.5]}}}
  - name: gate
    components:
      transform: {position: [-2, 1, -5]}
      collider3d: {half_extents: [2, 1, 0.3]}
      nav_obstacle: {}
";

const STEPS: usize = 400;

/// Without .NET, the test moves the gate in the script's place.
fn launch(test: &str) -> (Project, Game, bool) {
    let has_dotnet = std::env::var_os("DOTNET_ROOT").is_some();
    let (project, mut scene) = (Project::default(), LEVEL.to_owned());
    project.write(
        "keel.yaml",
        "format: 1\nextends: simulation\nmodules:\n  script_game: {}\n",
    );
    match has_dotnet {
        true => {
            project.write("scripts/Gate.cs", GATE);
            scene += "      script.Gate: {}\n";
        }
        false => keel_tests::skip(
            &format!("the C# of {test}"),
            "DOTNET_ROOT is unset; `cargo xtask test` sets it",
        ),
    }
    for at in 0..24 {
        let (x, row) = (f64::from(at % 6) * 1.5 - 4.0, f64::from(at / 6));
        let (place, mind) = (
            format!("[{x}, 0, {}]", row * 1.5 - 12.0),
            "behavior: {tree: stroller.btree}",
        );
        scene += &format!(
            "  - components: {{transform: {{position: {place}}}, nav_agent: {{}}, perceivable: {{}}, {mind}}}\n"
        );
        let place = format!("[{}, {}, 0]", 40.0 + x * 0.7 + row * 0.3, 2.0 + row * 2.0);
        scene += &format!(
            "  - components: {{transform: {{position: {place}}}, body2d: {{}}, collider2d: {{restitution: 0.5}}}}\n"
        );
    }
    let coin = keel_tests::repository().join("tests/fixtures/script_game/scenes/coin.yaml");
    project.write(
        "scenes/coin.yaml",
        std::fs::read(coin).expect("the fixture's prefab"),
    );
    for (name, text) in [
        ("main.yaml", &*scene),
        ("guard.btree", GUARD),
        ("stroller.btree", STROLLER),
    ] {
        project.write(name, text);
    }
    let mut game = project.launch();
    if has_dotnet {
        game.call("csharp.build", json!({}));
    }
    game.call("scene.open", json!({"path": "main.yaml"}));
    assert_eq!(
        game.call("world.status", json!({})),
        json!([]),
        "all is active"
    );
    (project, game, has_dotnet)
}

fn record(test: &str) -> (Project, Game, Vec<String>) {
    let (project, mut game, has_dotnet) = launch(test);
    game.call("timeline.record", json!({}));
    let mut hashes = vec![game.hash()];
    for step in 0..STEPS {
        if step % 35 < 2 {
            key(&mut game, "Space", step % 35 == 0);
        }
        if !has_dotnet && step % 54 == 53 {
            game.set("gate", "transform", json!({"position": [step % 4, 1, -5]}));
        }
        game.step(1);
        hashes.push(game.hash());
    }
    assert_ne!(game.position("gate"), [-2.0, 1.0, -5.0]);
    assert!(game.call("world.globals", json!({}))["score"].as_u64() > Some(0));
    (project, game, hashes)
}

#[test]
fn two_hundred_random_seeks_give_the_hashes_first_recorded() {
    let (_project, mut game, hashes) = record("two_hundred_random_seeks");
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..200 {
        let frame = random.usize(..=STEPS);
        assert_eq!(seek(&mut game, frame), hashes[frame], "at {frame}");
        let steps = 4.min(STEPS - frame);
        assert_eq!(
            watch(&mut game, steps as u64),
            hashes[frame..=frame + steps],
            "after {frame}"
        );
    }
    assert_eq!(status(&mut game)["earlier"], Value::Null);
    seek(&mut game, 0);
    let verdict = game.call("timeline.check", json!({"frames": 200}));
    assert_eq!(verdict["module"], Value::Null, "{verdict}");
    finish_quietly(game);
}

#[test]
fn a_guards_tree_changes_the_outcome_and_changing_it_back_restores_every_hash() {
    let (project, mut game, hashes) = record("a_guards_tree_changes_the_outcome");
    let caught = game.position("guard");
    seek(&mut game, 0);
    let started = json!({"entity": "guard", "explain": "behavior.started", "is": "chase"});
    let found = game.call("timeline.until", started);
    assert_eq!(found["met"], true);
    let why = game.call(
        "timeline.why",
        json!({"entity": "guard", "frame": found["frame"].as_u64().map(|f| f + 5)}),
    );
    assert_holds(&why["behavior"]["branch"].to_string(), &["chase"]);
    assert!(
        ["perception", "navigation"]
            .iter()
            .all(|part| !why[part].is_null()),
        "{why}"
    );

    save_asset(
        &project,
        &mut game,
        "guard.btree",
        &GUARD.replace("speed: 4", "speed: 1"),
    );
    seek(&mut game, 0);
    assert_ne!(seek(&mut game, STEPS), hashes[STEPS]);
    assert_ne!(game.position("guard"), caught);
    let divergence = status(&mut game)["divergence"].take();
    assert_eq!(divergence["name"], "guard", "{divergence}");

    save_asset(&project, &mut game, "guard.btree", GUARD);
    assert_eq!(seek(&mut game, 333), hashes[333]);
    seek(&mut game, 0);
    assert_eq!(watch(&mut game, STEPS as u64), hashes);

    game.call("timeline.save", json!({"path": "all.replay"}));
    let (passed, text) = run(
        &project,
        &["replay", "all.replay", "--verify", "--config", "simulation"],
    );
    assert!(passed && !text.contains("warning"), "{text}");
}

#[test]
fn a_changed_script_runs_in_the_past() {
    if std::env::var_os("DOTNET_ROOT").is_none() {
        return keel_tests::skip("a_changed_script_runs_in_the_past", "DOTNET_ROOT is unset");
    }
    let (project, mut game, hashes) = record("");
    for (source, alike) in [
        (
            GATE.replace("uint swings;", "uint swings; int added;")
                .replace("* Reach", "* 2 * Reach"),
            false,
        ),
        (GATE.to_owned(), true),
    ] {
        project.write("scripts/Gate.cs", source);
        game.call("csharp.build", json!({}));
        seek(&mut game, 100);
        assert_eq!(seek(&mut game, 300) == hashes[300], alike);
        assert_eq!(status(&mut game)["divergence"]["name"] == "gate", !alike);
    }
}

#[test]
fn an_episode_from_before_play_matches_a_process_launched_with_its_seed() {
    let (project, mut game, _) = launch("an_episode_from_before_play");
    game.finish();
    let fresh = [5, 6].map(|seed| {
        let mut game = project.launch_with(&[
            "keel.yaml",
            "--scene",
            "main.yaml",
            "--seed",
            &seed.to_string(),
        ]);
        game.step(120);
        (seed, game.hash())
    });
    assert_ne!(fresh[0].1, fresh[1].1);
    project.write("episodes.yaml", "format: 1\nextends: keel.yaml\nscene: main.yaml\nmodules:\n  world: {settings: {mode: edit}}\n");
    game = project.launch_with(&["episodes.yaml"]);
    let start = game.call("snapshot.take", json!({}))["snapshot"].take();
    for (seed, hash) in fresh.iter().cycle().take(4) {
        game.call("snapshot.restore", json!({"snapshot": start, "seed": seed}));
        game.call("world.mode", json!({"mode": "play"}));
        game.step(120);
        assert_eq!(&game.hash(), hash);
    }
}
