//! Neither a reload nor a rewind changes what the game goes on to do.

use super::*;

const MODULES: [&str; 6] = ["assets", "world", "input", "physics3d", "game", "historian"];

fn launch_scene() -> (Project, Game) {
    let project = project_of(&[("game", "game"), ("historian", "historian")]);
    project.configure(&MODULES);
    project.write(
        "floor.obj",
        "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n",
    );
    let mut game = project.launch();
    spawn_walkers(&mut game);
    let floor = json!({"shape": "mesh", "asset": "floor.obj"});
    game.spawn_entity("floor", json!({"transform": {}, "collider3d": floor}));
    (0..3).for_each(|height| drop_crate(&mut game, 1 + height));
    (project, game)
}

fn drop_crate(game: &mut Game, height: u64) {
    let transform = json!({"position": [0.1, height as f64 * 1.2, 0], "rotation": [10, 0, 20]});
    let body = json!({"kind": "dynamic"});
    let parts = json!({"transform": transform, "body3d": body, "collider3d": {"shape": "box"}});
    game.spawn_entity("crate", parts);
}

/// What the player and the developer do before a step.
fn act(game: &mut Game, step: u64) {
    if step.is_multiple_of(5) {
        let down = step.is_multiple_of(2);
        game.call("input.key", json!({"key": "Space", "down": down}));
    }
    if step % 30 == 11 {
        game.set("bob", "game.walker", json!({"speed": step}));
        drop_crate(game, 5);
    }
}

/// Plays some steps, and gives the hash after each. `disturb` runs while the step's inputs wait.
fn play(
    game: &mut Game,
    steps: std::ops::Range<u64>,
    mut disturb: impl FnMut(&mut Game, u64),
) -> Vec<String> {
    let hashes = steps.map(|step| {
        act(game, step);
        disturb(game, step);
        game.step(1);
        game.hash()
    });
    hashes.collect()
}

static UNDISTURBED: LazyLock<Vec<String>> =
    LazyLock::new(|| play(&mut launch_scene().1, 0..200, |_, _| {}));

#[track_caller]
fn assert_undisturbed(hashes: &[String], from: usize) {
    let mut pairs = hashes.iter().zip(&UNDISTURBED[from..]);
    let differing = pairs.position(|(ours, theirs)| ours != theirs);
    assert_eq!(
        differing.map(|at| at + from),
        None,
        "the first step to differ"
    );
}

#[test]
fn every_step_has_a_hash_of_its_own() {
    let distinct: std::collections::BTreeSet<_> = UNDISTURBED.iter().collect();
    assert_eq!(distinct.len(), 200);
}

#[test]
fn reloading_any_module_gives_the_hashes_of_an_undisturbed_run() {
    for module in ["world", "assets", "input", "physics3d", "remote", "game"] {
        let (_project, mut game) = launch_scene();
        let hashes = play(&mut game, 0..120, |game, step| {
            if step.is_multiple_of(20) {
                assert_eq!(game.reload(module), 2 + step / 20);
            }
        });
        println!("reloading {module}");
        assert_undisturbed(&hashes, 0);
        finish_quietly(game);
    }
}

#[test]
fn so_does_reloading_them_at_random() {
    let mut random = fastrand::Rng::with_seed(2);
    let (_project, mut game) = launch_scene();
    let hashes = play(&mut game, 0..200, |game, _| {
        while random.u8(..7) == 0 {
            game.reload(random.choice(MODULES).unwrap());
        }
    });
    assert_undisturbed(&hashes, 0);
    finish_quietly(game);
}

fn watch(game: &mut Game, steps: u64) -> Vec<String> {
    let hashes = (0..steps).map(|_| {
        game.step(1);
        game.hash()
    });
    hashes.collect()
}

#[test]
fn restoring_step_100_and_replaying_to_200_gives_the_same_hashes() {
    let (_project, mut game) = launch_scene();
    play(&mut game, 0..100, |_, _| {});
    let snapshot = game.call("snapshot.take", json!({}))["snapshot"].take();
    play(&mut game, 100..200, |_, _| {});
    let replay = json!({"snapshot": snapshot, "replay": true});
    assert_eq!(game.call("snapshot.restore", replay.clone())["frame"], 100);
    assert_eq!(game.hash(), UNDISTURBED[99]);
    assert_undisturbed(&watch(&mut game, 30), 100);

    // Going back in the middle of a replay loses none of it, and nor does a reload.
    game.call("snapshot.restore", replay);
    assert_undisturbed(&watch(&mut game, 50), 100);
    game.reload("world");
    assert_undisturbed(&watch(&mut game, 50), 150);

    game.call("snapshot.restore", json!({"snapshot": snapshot}));
    assert_ne!(
        watch(&mut game, 5)[4],
        UNDISTURBED[104],
        "no key was pressed"
    );
    game.call("snapshot.drop", json!({"snapshot": snapshot}));
    let refusal = game.refusal("snapshot.restore", json!({"snapshot": snapshot}));
    assert_holds(&refusal, &["no snapshot"]);
    finish_quietly(game);
}

#[test]
fn a_module_does_the_same_through_the_sdk() {
    let (_project, mut game) = launch_scene();
    play(&mut game, 0..100, |_, _| {});
    // The snapshot falls among one step's inputs.
    act(&mut game, 100);
    game.call("history.mark", json!({}));
    game.step(1);
    play(&mut game, 101..200, |_, _| {});
    let (keys, edits) = (19, 8);
    assert_eq!(game.call("history.replay", json!({})), keys + edits);
    let frame = |game: &mut Game| game.call("kernel.status", json!({}))["frame"].take();
    game.until("went back", |game| frame(game) == 100);
    assert_undisturbed(&watch(&mut game, 100), 100);
    finish_quietly(game);
}

#[test]
fn new_code_plays_the_same_moment_differently() {
    let (project, mut game) = launch_walkers();
    let snapshot = game.call("snapshot.take", json!({}))["snapshot"].take();
    for (words, same) in [("game skewed", false), ("game", true)] {
        rebuild(&project, &mut game, "game", words);
        game.call("snapshot.restore", json!({"snapshot": snapshot}));
        game.step(10);
        assert_eq!(game.hash() == undisturbed(10), same);
    }
}

#[test]
fn a_module_is_the_same_as_a_library_and_linked_in() {
    let hashes = ["keel", "kernel_host"].map(|program| {
        let project = Project::with_modules(&["world", "mover"]);
        let mut command = project.command(keel_tests::executable(program));
        let mut game = Game::spawn(command.args(["run", "keel.yaml", "--rpc", "--paused"]));
        assert_eq!(game.module("mover")["library"].is_null(), program != "keel");
        let velocity = json!({"linear": [6, 0, 0]});
        game.spawn_entity("dot", json!({"transform": {}, "mover.velocity": velocity}));
        game.step(30);
        assert_eq!(game.reload("mover"), 2);
        game.step(30);
        assert!((game.position("dot")[0] - 6.0).abs() < 1e-3);

        // A config can put a library in the place of either.
        project.write("other.bin", fs::read(library("mover")).unwrap());
        project.configure(&["world", "mover: {library: other.bin}"]);
        await_generation(&mut game, "mover", 3);
        game.step(30);
        game.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
