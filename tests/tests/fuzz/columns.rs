//! Joins, churn, migrations and swaps over the raw columns, checked against a model.
//! `cargo xtask valgrind` runs the same under memcheck.

use std::collections::BTreeMap;

use fastrand::Rng;
use keel_tests::{Game, Project, Value, executable, fuzz, json, library};

use crate::mutate::pick;

const ROUNDS: usize = 150;
const MEMCHECK: [&str; 4] = [
    "--error-exitcode=9",
    "--leak-check=no",
    "--fair-sched=yes",
    "--num-callers=20",
];
/// `count` grows wider and moves, and the fields around it come and go.
const SHAPES: [&str; 4] = [
    "{count: u8}",
    "{odd: bool, count: u16, words: {list: string}}",
    "{far: vec3, count: {type: u32}, odd: bool}",
    "{words: {list: string}, tiny: u8, count: u64, wide: f64}",
];

/// What an entity should hold.
#[derive(Clone, Default)]
struct Row {
    x: f64,
    speed: Option<f64>,
    walks: bool,
    /// The weight of its pack, which is the number of its items too.
    pack: Option<f64>,
    count: Option<u8>,
}

struct Workload {
    game: Game,
    project: Project,
    rows: BTreeMap<String, Row>,
    shape: usize,
    /// Whether the scripts are the later build, which has no `Walker`.
    next_scripts: bool,
}

fn configure(project: &Project, scripts: &str) {
    let scripts = format!("script_probe: {{library: {:?}}}", library(scripts));
    project.configure(&[
        "assets",
        "world",
        "world_probe",
        "world_play",
        "physics2d",
        "physics3d",
        "scripting",
        &scripts,
    ]);
}

impl Workload {
    fn start() -> Self {
        let project = Project::default();
        configure(&project, "script_probe");
        let mut command = project.keel(&[]);
        if std::env::var_os("KEEL_VALGRIND").is_some() {
            command = project.command("valgrind");
            command.args(MEMCHECK).arg(executable("keel"));
        }
        let game = Game::spawn(command.args(["run", "keel.yaml", "--rpc", "--paused"]));
        let mut workload = Self {
            game,
            project,
            rows: BTreeMap::new(),
            shape: 0,
            next_scripts: false,
        };
        workload.declare();
        workload
    }

    fn declare(&mut self) {
        let text = format!("components: {{tally: {{fields: {}}}}}", SHAPES[self.shape]);
        self.game.call("world.declare", json!({"text": text}));
    }

    fn act(&mut self, random: &mut Rng) {
        match random.u8(..20) {
            0..=4 => (0..random.u8(1..12)).for_each(|_| self.spawn(random)),
            5..=7 => (0..random.u8(1..14)).for_each(|_| self.remove(random)),
            8..=12 => self.join(random),
            13..=15 => self.step(),
            16 => {
                self.shape = (self.shape + 1).min(SHAPES.len() - 1);
                self.declare();
            }
            17 => {
                _ = self.game.reload(pick(
                    random,
                    &["world", "world_play", "scripting", "script_probe"],
                ))
            }
            18 => {
                self.next_scripts ^= true;
                configure(
                    &self.project,
                    ["script_probe", "script_probe_next"][usize::from(self.next_scripts)],
                );
                self.game.call("config.reload", json!({}));
            }
            _ => self.go_astray(random),
        }
    }

    fn spawn(&mut self, random: &mut Rng) {
        let row = Row {
            x: 0.0,
            speed: random.bool().then(|| random.u8(..9).into()),
            walks: !self.next_scripts && random.bool(),
            pack: random.bool().then_some(0.0),
            count: random.bool().then(|| random.u8(..)),
        };
        let mut components = json!({"transform": {}});
        for (name, fields) in [
            ("play.speed", row.speed.map(|value| json!({"value": value}))),
            (
                "script.Walker",
                row.walks
                    .then(|| json!({"checks": random.bool(), "fuel": 200})),
            ),
            ("script.Witness", random.bool().then(|| json!({}))),
            (
                "play.pack",
                row.pack
                    .map(|_| json!({"label": "a".repeat(random.usize(..40))})),
            ),
            ("tally", row.count.map(|count| json!({"count": count}))),
        ] {
            fields
                .into_iter()
                .for_each(|fields| components[name] = fields);
        }
        self.rows
            .insert(self.game.spawn_entity("", components), row);
    }

    /// Takes an entity or its speed away, or gives it one, which leaves that column out of order.
    fn remove(&mut self, random: &mut Rng) {
        let Some((entity, row)) = random.choice(&mut self.rows) else {
            return;
        };
        if random.u8(..3) > 0 {
            let entity = entity.clone();
            self.game.call("world.despawn", json!({"entity": entity}));
            self.rows.remove(&entity);
        } else if row.speed.take().is_some() {
            self.game.call(
                "world.remove",
                json!({"entity": entity, "component": "play.speed"}),
            );
        } else {
            self.game.set(
                entity,
                "play.speed",
                json!({"value": row.speed.insert(2.0)}),
            );
        }
    }

    fn join(&mut self, random: &mut Rng) {
        let act = pick(
            random,
            &[
                "write move",
                "write lists",
                "inside other",
                "look optional",
                "look changes",
            ],
        );
        self.game.call("play.edit", json!({"act": act}));
        for row in self.rows.values_mut() {
            match act {
                "write move" => row.x += row.speed.unwrap_or(0.0),
                "write lists" => row.pack = row.pack.map(|weight| weight + 1.0),
                "inside other" => row.speed = row.pack.map(|_| 4.0).or(row.speed),
                _ => {}
            }
        }
    }

    fn step(&mut self) {
        self.game.step(2);
        let walkers = self
            .rows
            .values_mut()
            .filter(|row| row.walks && !self.next_scripts);
        walkers.for_each(|row| row.x += 2.0);
    }

    /// Grows, empties and re-enters columns while they are borrowed, and then rewinds.
    fn go_astray(&mut self, random: &mut Rng) {
        let before = json!({"snapshot": self.game.call("snapshot.take", json!({}))["snapshot"]});
        for _ in 0..2 {
            let act = pick(
                random,
                &[
                    "breed", "despawn", "remove", "replace", "disabled", "read", "join", "twice",
                ],
            );
            _ = self
                .game
                .try_call("play.edit", json!({"act": format!("inside {act}")}));
        }
        self.game.step(1);
        self.game.call("snapshot.restore", before);
    }

    fn check(&mut self, component: &str, field: &str, expected: fn(&Row) -> Option<Value>) {
        let read = self.game.call(
            "world.read",
            json!({"component": component, "field": field}),
        );
        let [entities, values] =
            ["entities", "values"].map(|key| read[key].as_array().unwrap().iter());
        let found: BTreeMap<_, _> = entities
            .map(|id| id.as_str().unwrap())
            .zip(values.cloned())
            .collect();
        let rows = self
            .rows
            .iter()
            .filter_map(|(id, row)| Some((id.as_str(), expected(row)?)));
        assert_eq!(found, rows.collect(), "{component}.{field}");
    }
}

#[test]
fn joins_churn_migrations_and_swaps() {
    fuzz(1, |random| {
        let mut workload = Workload::start();
        for _ in 0..ROUNDS {
            workload.act(random);
            workload.check("transform", "position", |row| {
                Some(json!([row.x, 0.0, 0.0]))
            });
            workload.check("play.speed", "value", |row| row.speed.map(Value::from));
            workload.check("play.pack", "weight", |row| row.pack.map(Value::from));
            workload.check("tally", "count", |row| row.count.map(Value::from));
        }
        let log = workload.game.finish();
        assert!(!log.contains("panicked"), "{log}");
        log.lines()
            .filter(|line| line.contains("ERROR SUMMARY"))
            .for_each(|line| println!("{line}"));
    });
}
