//! Recording, seeking and replaying, in the real kernel.

mod blackboards;
mod changes;
mod crashes;
mod determinism;
mod everything;
mod files;
mod questions;
mod seeking;

use keel_tests::{Game, Project, Value, json};

const SCENE: &str = "format: 1
entities:
  - {name: still, components: {transform: {}}}
  - {name: a, components: {transform: {}, subject.walker: {pace: pace.yaml, jitter: 1}}}
  - {name: b, components: {transform: {position: [3, 0, 0]}, subject.walker: {pace: other.yaml}}}
  - {name: floor, components: {transform: {position: [0, -1, 0]}, collider3d: {shape: box, half_extents: [9, 0.5, 9]}}}
  - name: ball
    components: {transform: {position: [0, 6, 0]}, body3d: {kind: dynamic, velocity: [1, 0, 0]}, collider3d: {shape: sphere}}
";

const NEXT_SCENE: &str = "format: 1
entities:
  - {name: c, components: {transform: {}, subject.walker: {pace: pace.yaml, jitter: 2}}}
";

/// Writes the config, with these settings for the subject and for the timeline.
fn configure(project: &Project, subject: &str, timeline: &str) {
    let config = format!(
        "format: 1\nscene: main.yaml\nmodules:\n  remote: {{}}\n  assets: {{}}\n  world: {{}}\n  input: {{}}\n  physics3d: {{}}\n  \
         timeline: {{settings: {{{timeline}}}}}\n  timeline_subject: {{settings: {{{subject}}}}}\n"
    );
    project.write("keel.yaml", config);
}

fn project() -> Project {
    let project = Project::default();
    configure(&project, "", "");
    for (name, text) in [
        ("main.yaml", SCENE),
        ("next.yaml", NEXT_SCENE),
        ("pace.yaml", "1"),
        ("other.yaml", "2"),
    ] {
        project.write(name, text);
    }
    project
}

fn recording() -> (Project, Game) {
    let project = project();
    let mut game = project.launch();
    game.call("timeline.record", json!({}));
    (project, game)
}

fn key(game: &mut Game, key: &str, down: bool) {
    game.call("input.key", json!({"key": key, "down": down}));
}

/// Plays with keys and edits, and gives the hash of each frame from this one on.
fn play(game: &mut Game, steps: u64, seed: u64) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut hashes = vec![game.hash()];
    for _ in 0..steps {
        match random.u8(..12) {
            0 | 1 => key(game, "D", random.bool()),
            2 => game.set(
                "still",
                "transform",
                json!({"position": [random.f32(), 0, 0]}),
            ),
            3 => _ = game.spawn_entity("", json!({"transform": {}})),
            _ => {}
        }
        game.step(1);
        hashes.push(game.hash());
    }
    hashes
}

/// The hash of each frame from this one on, with no input.
fn watch(game: &mut Game, steps: u64) -> Vec<String> {
    let first = game.hash();
    let later = (0..steps).map(|_| {
        game.step(1);
        game.hash()
    });
    [first].into_iter().chain(later).collect()
}

#[track_caller]
fn seek(game: &mut Game, frame: usize) -> String {
    assert_eq!(
        game.call("timeline.seek", json!({"frame": frame})),
        json!({"frame": frame})
    );
    game.hash()
}

fn status(game: &mut Game) -> Value {
    game.call("timeline.status", json!({}))
}

fn save_asset(project: &Project, game: &mut Game, name: &str, text: &str) {
    project.write(name, text);
    game.call("asset.import", json!({"path": name}));
}

fn reconfigure(project: &Project, game: &mut Game, subject: &str) {
    configure(project, subject, "");
    game.call("config.reload", json!({}));
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
fn finish_quietly(game: Game) {
    let log = game.finish();
    assert!(!log.contains("error") && !log.contains("warning"), "{log}");
}

/// Whether `keel` succeeded, and all that it printed.
fn run(project: &Project, arguments: &[&str]) -> (bool, String) {
    let output = project.output(arguments);
    (
        output.status.success(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}
