//! Nothing but the inputs decides a hash.

use fastrand::Rng;
use keel_tests::{Value, json};

use crate::space::Space;

/// A leaning wall of crates, which collapses.
fn stack(dimensions: usize, threads: u32) -> Space {
    let mut space = Space::new(dimensions, json!({"threads": threads}));
    let crates = (0..150).map(|at| {
        let (column, row) = (f64::from(at % 10), f64::from(at / 10));
        let place = json!({"position": [column * 1.05 + row * 0.2, 0.5 + row * 1.01, row * 0.03]});
        json!({"components": {"transform": place, "body": {}, "collider": {}}})
    });
    space.open(crates.collect());
    space.floor();
    space
}

/// The hash and the contacts of each ten steps, with `between` done after each.
fn history(space: &mut Space, between: impl Fn(&mut Space)) -> Vec<(String, Vec<Value>)> {
    let rounds = (0..12).map(|_| {
        space.step(10);
        between(space);
        (space.game.hash(), space.contacts())
    });
    rounds.collect()
}

#[test]
fn threads_and_reloads_leave_a_collapsing_stack_as_it_is() {
    for dimensions in [2, 3] {
        let expected = history(&mut stack(dimensions, 1), |_| {});
        assert!(
            expected.windows(2).all(|pair| pair[0].0 != pair[1].0),
            "it keeps moving"
        );
        assert!(
            history(&mut stack(dimensions, 2), |_| {}) == expected,
            "on two threads"
        );
        assert!(
            history(&mut stack(dimensions, 1), Space::reload) == expected,
            "reloaded"
        );
    }
}

#[test]
fn a_restored_snapshot_goes_on_as_before() {
    for dimensions in [2, 3] {
        let mut space = stack(dimensions, 1);
        space.step(40);
        let snapshot = space.game.call("snapshot.take", json!({}))["snapshot"].take();
        space.step(40);
        let expected = space.game.hash();
        space
            .game
            .call("snapshot.restore", json!({"snapshot": snapshot}));
        space.step(40);
        assert_eq!(space.game.hash(), expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_end_with_their_instance() {
    let mut space = stack(3, 2);
    let tasks = format!("/proc/{}/task", space.game.pid());
    let solver_threads = || {
        let tasks = std::fs::read_dir(&tasks)
            .expect("a process has threads")
            .flatten();
        let names = tasks.filter_map(|task| std::fs::read_to_string(task.path().join("comm")).ok());
        names.filter(|name| name.trim() == "physics").count()
    };
    for _ in 0..5 {
        space.reload();
        space.step(1);
    }
    space
        .game
        .until("two solver threads", |_| solver_threads() == 2);
    space.reconfigure(json!({}));
    space.step(1);
    space
        .game
        .until("no solver thread", |_| solver_threads() == 0);
}

/// Random edits of every sort, to a few crowded entities.
struct Editor {
    random: Rng,
    entities: Vec<String>,
}

impl Editor {
    fn vector(&mut self) -> Value {
        json!([self.random.f64() * 4.0 - 2.0, self.random.f64() * 3.0])
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn entity(&mut self) -> String {
        self.entities[self.random.usize(..self.entities.len())].clone()
    }

    fn edit(&mut self, space: &mut Space) {
        let entity = self.entity();
        let (component, fields) = match self.random.u32(..15) {
            0 => (
                "transform",
                json!({"position": self.vector(), "rotation": self.random.i32(-90..90)}),
            ),
            1 => ("transform", json!({"scale": [self.random.i32(-1..=2), 1]})),
            2 => (
                "body",
                json!({"kind": self.pick(&["dynamic", "dynamic", "static", "kinematic"])}),
            ),
            3 => (
                "body",
                json!({"velocity": self.vector(), "mass": self.random.u32(..3), "continuous": self.random.bool()}),
            ),
            4 => ("body", json!({"enabled": self.random.u32(..4) > 0})),
            5 => (
                "collider",
                json!({"shape": self.pick(&["box", "ball", "capsule"])}),
            ),
            6 => (
                "collider",
                json!({"trigger": self.random.u32(..4) == 0, "enabled": self.random.u32(..4) > 0}),
            ),
            7 => (
                "collider",
                json!({"layer": self.pick(&["a", "b"]), "ignores": [self.pick(&["b", "c"])]}),
            ),
            8 => {
                let kind = self.pick(&["fixed", "hinge", "slider", "ball", "spring"]);
                (
                    "joint",
                    json!({"kind": kind, "other": self.entity(), "enabled": true}),
                )
            }
            9 => ("joint", json!({"enabled": false})),
            10 => ("character", json!({"velocity": self.vector()})),
            11 => return self.reparent(space),
            _ => return self.act(space, &entity),
        };
        space.set(&entity, component, fields);
    }

    /// A parent comes before its children, so there is no cycle.
    fn reparent(&mut self, space: &mut Space) {
        let child = self.random.usize(1..4);
        let parent = self.entities[..child].get(self.random.usize(..=child));
        let params = json!({"entity": self.entities[child], "parent": parent.map_or("", |p| p)});
        space.game.call("world.update", params);
    }

    fn act(&mut self, space: &mut Space, entity: &str) {
        space.set(entity, "body", json!({}));
        match self.random.u32(..3) {
            0 => drop(space.call(
                "apply_impulse",
                json!({"entity": entity, "linear": self.vector()}),
            )),
            // Under a parent of no size it is refused.
            1 if self.entities[1..4].iter().any(|child| child == entity)
                && space.inactive(entity, "body").is_some() => {}
            1 => drop(space.call(
                "teleport",
                json!({"entity": entity, "position": self.vector()}),
            )),
            // The first four are parents and their children, which would go together.
            _ if self.entities[..4].iter().any(|kept| kept == entity) => {}
            _ => {
                space.despawn(entity);
                self.entities.retain(|other| other != entity);
                let components =
                    json!({"transform": {"position": self.vector()}, "body": {}, "collider": {}});
                self.entities.push(space.spawn("", components));
            }
        }
    }
}

/// The hash and the contacts of each round of random edits and steps.
fn edited(dimensions: usize, seed: u64, disturb: fn(&mut Space, u32)) -> Vec<(String, Vec<Value>)> {
    let mut space = Space::new(dimensions, json!({}));
    let names: Vec<String> = (0..8).map(|at| format!("thing{at}")).collect();
    let things = names.iter().enumerate().map(|(at, name)| {
        let place = json!({"position": [at % 3, 1 + at / 3]});
        let mut thing =
            json!({"name": name, "components": {"transform": place, "body": {}, "collider": {}}});
        if (1..4).contains(&at) {
            thing["parent"] = json!(names[at / 2]);
        }
        thing
    });
    space.open(things.collect());
    space.floor();
    space.add_module("assets");
    let dome = json!({"shape": "mesh", "asset": "builtin:sphere"});
    space.spawn(
        "dome",
        json!({"transform": {"scale": [6, 1.5]}, "collider": dome}),
    );
    let fence = json!({"shape": "polyline", "points": [[-3, 2], [-2, 0], [2, 0.5], [3, 2]]});
    space.spawn("fence", json!({"transform": {}, "collider": fence}));
    let mut editor = Editor {
        random: Rng::with_seed(seed),
        entities: names,
    };
    let mut history = Vec::new();
    for round in 0..60 {
        (0..3).for_each(|_| editor.edit(&mut space));
        disturb(&mut space, round);
        space.step(editor.random.u64(..8));
        history.push((space.game.hash(), space.contacts()));
    }
    space.open(json!([]));
    space.step(1);
    assert_eq!(space.open_contacts(), 0, "seed {seed}");
    let log = space.game.finish();
    assert!(!log.contains("ERROR"), "seed {seed}: {log}");
    history
}

#[test]
fn random_edits_play_the_same_across_reloads_and_restores() {
    let seeds = std::env::var("KEEL_SEEDS").map_or(2, |count| count.parse().expect("a count"));
    for (seed, dimensions) in (0..seeds).zip([2, 3].into_iter().cycle()) {
        let expected = edited(dimensions, seed, |_, _| {});
        let found = edited(dimensions, seed, |space, round| match round % 6 {
            0 => space.reload(),
            1 => drop(space.game.reload("world")),
            _ => {
                let snapshot = space.game.call("snapshot.take", json!({}))["snapshot"].take();
                space
                    .game
                    .call("snapshot.restore", json!({"snapshot": snapshot}));
            }
        });
        let parted = expected.iter().zip(&found).position(|(a, b)| a != b);
        assert_eq!(parted, None, "the round in which seed {seed} parted");
    }
}
