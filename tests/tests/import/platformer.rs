//! The platformer's first level, played by keys with the classes in `scripts/`.

use super::*;

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

struct Run {
    game: Game,
    _import: Import,
}

impl Run {
    fn start() -> Option<Self> {
        let import = Import::real(real::PLATFORMER)?;
        let mut game = import.launch_with_code(include_str!("scripts/Platformer.cs"))?;
        let level =
            game.get("MenuController", "script.MenuController")["scene_path_to_load"].take();
        check(
            game.call("scene.open", json!({"path": level})),
            json!({"warnings": []}),
        );
        game.step(30);
        Some(Self {
            game,
            _import: import,
        })
    }

    fn at(&mut self, axis: usize) -> f64 {
        self.game.position("Player")[axis]
    }

    fn scene(&mut self) -> Value {
        self.game.call("scene.current", json!({}))
    }

    fn key(&mut self, key: &str, down: bool) {
        self.game
            .call("input.key", json!({"key": key, "down": down}));
    }

    #[track_caller]
    fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..300 {
            if done(self) {
                return;
            }
            self.game.step(3);
        }
        panic!("the player is stuck at {:?}", self.game.position("Player"));
    }

    #[track_caller]
    fn walk(&mut self, axis: usize, to: f64) {
        let forward = to > self.at(axis);
        let key = if axis == X { ["A", "D"] } else { ["W", "S"] }[usize::from(forward)];
        self.key(key, true);
        self.until(|run| (run.at(axis) > to) == forward);
        self.key(key, false);
    }

    /// Jumps along X, and lands.
    #[track_caller]
    fn leap(&mut self, to: f64) {
        let standing = self.at(Y);
        self.key("Space", true);
        self.key("Space", false);
        self.walk(X, to);
        self.until(|run| (run.at(Y) - standing).abs() < 0.05);
        self.game.step(10);
    }
}

#[test]
fn a_scripted_run_crosses_the_first_level() {
    let Some(mut run) = Run::start() else { return };
    let opened = run.scene();
    // The button brings a platform for the first gap, and the key one for the last.
    run.walk(X, -4.8);
    run.walk(Z, 1.0);
    run.walk(Z, 0.0);
    run.walk(X, -2.5);
    run.leap(-0.3);
    run.walk(X, 1.6);
    run.walk(Z, 1.8);
    run.walk(Z, 0.0);
    run.walk(X, 3.9);

    let ferry = run
        .game
        .call("world.list", json!({"with": "script.MoveablePlatform"}))[0]["id"]
        .take();
    let ferry = |run: &mut Run| run.game.position(ferry.as_str().unwrap())[Z];
    run.until(|run| ferry(run) < -2.3);
    run.until(|run| ferry(run) > -1.8);
    run.leap(6.2);
    run.until(|run| run.at(Z) > 2.0);
    run.walk(X, 7.3);
    run.until(|run| run.at(Z) < 0.1);
    run.leap(9.4);
    run.walk(X, 10.3);
    run.leap(12.5);
    assert_eq!(run.scene(), opened, "the player has not fallen");
    assert!(
        run.game.get("Timer", "text")["text"]
            .as_str()
            .unwrap()
            .parse::<u32>()
            .unwrap()
            > 10
    );

    run.key("D", true);
    run.until(|run| run.scene() != opened);
    assert_eq!(run.scene()["path"], "scenes/PlatformerLevel2.yaml");
}

#[test]
fn the_dead_zone_returns_a_box_and_restarts_the_level() {
    let Some(mut run) = Run::start() else { return };
    let opened = run.scene();
    run.game
        .set("Cube", "transform", json!({"position": [-2, 0, 5]}));
    run.until(|run| (run.game.position("Cube")[X] + 6.6).abs() < 0.01);
    run.walk(X, -3.4);
    run.until(|run| run.scene() != opened);
    assert_eq!(run.scene()["path"], opened["path"]);
    assert!((run.at(X) + 8.0).abs() < 0.01);
}
