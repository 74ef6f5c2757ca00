//! The stealth game, whole: its recorded win and loss, its guards, its menus and its tutorial.
//!
//! After a deliberate change to the game or to the simulation, record the replays again with
//! `cargo xtask test --test heist -- --ignored`. If the keys no longer end as they should, edit
//! [`WIN`] or [`LOSS`], or play in the editor and use the Timeline's "Save replay".

use std::fs;
use std::path::{Path, PathBuf};

use keel_tests::{Game, Project, Value, json, repository};

/// Keys, each held for so many steps. A bottle draws Bruno off; the rest goes unseen.
const WIN: &str = "\
    Enter 1, wait 1, Space 1, W 20, A 63, Shift+W 55, Shift+W 78, Shift+W 81, D 176, D 250, \
    Shift+D 53, wait 180, S 143, W 143, Shift+A 53, Shift+A 131, Shift+A 91, Shift+S 81, S 50, \
    A 63, Shift+W 89, W 84, Shift+W 67, Shift+D 98, D 200, S 128, wait 60, D 100, W 95, S 55, \
    S 40, wait 120, A 100, W 128, Shift+A 104, Shift+A 98, Shift+S 122, Shift+S 78, D 62, S 50, \
    Shift+S 81, D 33, wait 30";
/// A run along the hedge, which Bruno hears.
const LOSS: &str = "Enter 1, wait 30, Shift+D 60, wait 270";

fn example() -> PathBuf {
    repository().join("examples/heist")
}

/// A copy of the game, so that the checkout gains no files.
fn copy() -> Project {
    fn add(project: &Project, folder: &Path) {
        for entry in fs::read_dir(example().join(folder)).unwrap() {
            let path = folder.join(entry.unwrap().file_name());
            if example().join(&path).is_file() {
                project.write(&path, fs::read(example().join(&path)).unwrap());
            } else if !path.ends_with(".keel") {
                add(project, &path);
            }
        }
    }
    let project = Project::default();
    add(&project, Path::new(""));
    project
}

fn launch() -> (Game, Project) {
    let project = copy();
    (project.launch_with(&["headless"]), project)
}

fn play(game: &mut Game, moves: &str) {
    for (keys, steps) in moves.split(", ").map(|held| held.split_once(' ').unwrap()) {
        let hold = |game: &mut Game, down: bool| {
            for key in keys.split('+').filter(|&key| key != "wait") {
                game.call("input.key", json!({"key": key, "down": down}));
            }
        };
        hold(game, true);
        game.step(steps.parse().unwrap());
        hold(game, false);
    }
}

fn stage(game: &mut Game) -> Value {
    game.get("rules", "script.Rules")["stage"].take()
}

fn put_thief(game: &mut Game, position: [f64; 3]) {
    game.set("thief", "transform", json!({"position": position}));
}

/// Which of these nodes a guard has started since the last call, in order.
fn started(game: &mut Game, guard: &str, nodes: &[&'static str]) -> Vec<&'static str> {
    let trace = game.call("bt.trace", json!({"entity": guard}));
    let events = trace.as_array().unwrap().iter();
    let starts = events.filter(|event| event["event"] == "start");
    let named = |event: &Value| nodes.iter().copied().find(|&node| event["node"] == node);
    starts.filter_map(named).collect()
}

#[track_caller]
fn assert_quiet(game: Game) {
    let log = game.finish().to_lowercase();
    assert!(!log.contains("warn") && !log.contains("error"), "{log}");
}

/// Checks every step of a replay, and returns the game at its end.
fn replay(name: &str) -> (Game, Project) {
    let (mut game, project) = launch();
    let path = format!("replays/{name}.replay");
    let output = project.output(&["replay", &path, "--verify"]);
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{log}\nTo record it again, see the top of this file."
    );
    game.call("timeline.load", json!({"path": path}));
    let end = game.call("timeline.status", json!({}))["end"].take();
    game.call("timeline.seek", json!({"frame": end}));
    (game, project)
}

#[test]
#[ignore = "it replaces the replays in the checkout"]
fn record_the_replays_again() {
    for (name, moves, ending) in [("win", WIN, "won"), ("loss", LOSS, "lost")] {
        let (mut game, project) = launch();
        let path = format!("replays/{name}.replay");
        game.call("timeline.record", json!({}));
        play(&mut game, moves);
        assert_eq!(stage(&mut game), ending);
        game.call("timeline.save", json!({"path": path}));
        fs::copy(project.path(&path), example().join(&path)).unwrap();
    }
}

#[test]
fn the_recorded_win_replays_exactly() {
    let (mut game, _project) = replay("win");
    assert_eq!(stage(&mut game), "won");
    assert_eq!(game.get("thief", "script.Thief")["has_diamond"], true);
    let record = game.get("record", "label")["text"].take();
    assert!(record.as_str().unwrap().contains("never seen"), "{record}");
}

#[test]
fn the_recorded_loss_replays_exactly() {
    let (mut game, _project) = replay("loss");
    assert_eq!(stage(&mut game), "lost");
    assert_ne!(game.get("loss screen", "panel")["enabled"], false);
}

#[test]
fn a_guard_hears_a_run_then_chases_and_calls_those_in_earshot() {
    let nodes = ["patrol", "investigate", "chase", "arrest", "answer_call"];
    let (mut game, _project) = launch();
    for guard in ["Bruno", "Ada", "Vera"] {
        started(&mut game, guard, &[]);
    }
    play(&mut game, "Enter 1, wait 30, Shift+D 60, wait 210");
    assert_eq!(started(&mut game, "Bruno", &nodes), nodes[..4]);
    assert_eq!(started(&mut game, "Ada", &nodes), ["patrol", "answer_call"]);
    assert_eq!(started(&mut game, "Vera", &nodes), ["patrol"]);
    assert_quiet(game);
}

#[test]
fn the_same_way_at_a_sneak_goes_unheard() {
    let (mut game, _project) = launch();
    started(&mut game, "Bruno", &[]);
    play(&mut game, "Enter 1, wait 30, D 115, wait 210");
    assert!(game.position("thief")[0] > -2.0);
    assert_eq!(
        started(&mut game, "Bruno", &["patrol", "investigate"]),
        ["patrol"]
    );
}

#[test]
fn a_guard_goes_to_a_smashed_bottle_and_gives_up() {
    let (mut game, _project) = launch();
    play(&mut game, "Enter 1, wait 2");
    started(&mut game, "Bruno", &[]);
    play(&mut game, "Space 1, wait 240");
    assert!(game.position("Bruno")[2] > 9.7, "he is past the hedge");
    assert_eq!(game.get("thief", "script.Thief")["bottles"], 3);
    game.step(400);
    let nodes = ["investigate", "look_around", "give_up", "patrol"];
    assert_eq!(started(&mut game, "Bruno", &nodes), nodes);
}

#[test]
fn a_guard_who_is_hit_takes_cover() {
    let (mut game, _project) = launch();
    put_thief(&mut game, [-7.0, 0.0, 7.2]);
    play(&mut game, "Enter 1, wait 2, Space 1, wait 200");
    let guard = game.call("bt.agent", json!({"entity": "Bruno"}));
    assert!(
        guard["branch"]
            .as_array()
            .unwrap()
            .contains(&json!("cower")),
        "{guard}"
    );
    let eye = game.position("Bruno");
    let ray =
        json!({"origin": [eye[0], 0.9, eye[2]], "direction": [-7.0 - eye[0], 0.0, 7.2 - eye[2]]});
    let hit = game.call("physics3d.cast_ray", ray);
    assert_ne!(
        game.call("world.get", json!({"entity": hit["entity"]}))["name"],
        "thief"
    );
}

#[test]
fn the_vault_needs_the_key_and_the_exit_needs_the_diamond() {
    let (mut game, _project) = launch();
    game.call("world.despawn", json!({"entity": "Vera"}));
    play(&mut game, "Enter 1, wait 5");
    assert_eq!(stage(&mut game), "playing", "the thief starts on the exit");
    put_thief(&mut game, [8.0, 2.82, -7.5]);
    play(&mut game, "W 90");
    assert!(game.position("thief")[2] > -9.0);
    game.set("thief", "script.Thief", json!({"has_key": true}));
    play(&mut game, "W 90");
    assert_eq!(game.get("thief", "script.Thief")["has_diamond"], true);
}

#[test]
fn the_menus_answer_to_the_pointer_and_the_game_to_a_gamepad() {
    let (mut game, _project) = launch();
    play(&mut game, "D 10");
    assert_eq!(
        game.position("thief")[0],
        -6.5,
        "nothing moves under the title"
    );
    game.call("input.pointer", json!({"position": [180, 334]}));
    play(&mut game, "wait 1, MouseLeft 1, wait 3");
    assert_eq!(stage(&mut game), "playing");
    play(&mut game, "PadLeftTrigger+PadLeftStickRight 60, wait 270");
    assert_eq!(stage(&mut game), "lost");
    play(&mut game, "PadSouth 1, wait 3, PadWest 1");
    assert_eq!(stage(&mut game), "playing");
    assert_eq!(game.get("thief", "script.Thief")["bottles"], 3);
    play(&mut game, "PadSelect 1, wait 3");
    assert_eq!(stage(&mut game), "title");
    assert_quiet(game);
}

#[test]
fn it_is_seen_and_heard_with_no_complaint() {
    let project = copy();
    let config = project.read("keel.yaml");
    project.write(
        "keel.yaml",
        config.replace("buses:", "output: capture\n      buses:"),
    );
    let mut game = project.launch_with(&["headless"]);
    play(&mut game, "Enter 1, Shift+D 60, wait 160");
    let status = game.call("audio.status", json!({})).to_string();
    for sound in ["theme.wav", "whistle.wav"] {
        assert!(status.contains(sound), "{status}");
    }
    game.call(
        "render.screenshot",
        json!({"path": "shot.png", "width": 320, "height": 180}),
    );
    let picture = image::open(project.path("shot.png")).unwrap().to_rgb8();
    let [red, _, _] = picture.get_pixel(145, 8).0;
    assert!(red > 180, "the HUD says SEEN");
    let blue = picture.pixels().filter(|pixel| pixel[2] > pixel[0]).count();
    assert!(blue > 320 * 180 / 2, "it is night");
    assert_quiet(game);
}

/// The lines of the tutorial's diffs that start with `mark`.
fn tutorial_lines(mark: char) -> Vec<String> {
    let tutorial = fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let diffs = tutorial
        .split("```")
        .filter_map(|block| block.strip_prefix("diff"));
    let lines = diffs
        .flat_map(str::lines)
        .filter_map(|line| line.strip_prefix(mark));
    lines.map(str::to_owned).collect()
}

#[test]
fn the_tutorial_quotes_the_game_and_its_tree_edit_undoes_the_loss() {
    let (old, new) = (tutorial_lines('-'), tutorial_lines('+'));
    let (mut game, project) = launch();
    assert!(project.read("module/src/thief.rs").contains(&old[1]));
    game.call("timeline.record", json!({}));
    play(&mut game, LOSS);
    assert_eq!(stage(&mut game), "lost");
    let end = game.call("timeline.status", json!({}))["end"].take();
    project.write(
        "trees/guard.btree",
        project.read("trees/guard.btree").replace(&old[0], &new[0]),
    );
    game.call("asset.refresh", json!({}));
    game.call("timeline.seek", json!({"frame": 10}));
    game.call("timeline.seek", json!({"frame": end}));
    assert_eq!(stage(&mut game), "playing");
    let mood = game.call("bt.get", json!({"entity": "Bruno", "key": "mood"}));
    assert_eq!(mood, "hiding");
    assert_eq!(
        game.call("timeline.status", json!({}))["divergence"]["name"],
        "Bruno"
    );
}
