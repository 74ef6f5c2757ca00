//! The run: round after round of one action, some play, and a check.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;

use fastrand::Rng;
use keel_tests::{Game, Project, Value, json, repository};
use walkdir::WalkDir;

use crate::census::{self, Census, Level};
use crate::edits::Config;
use crate::footprint::Footprint;
use crate::seeks::Past;
use crate::{builds, footprint};

const STEPS_A_MINUTE: u64 = 3600;
/// How often a run is measured. Its memory must be flat after the first quarter.
const MEASURES: u64 = 12;
/// A shorter run draws no pictures, which take seconds each without a GPU.
const DRAWS_FROM_MINUTES: u64 = 10;

type Action = fn(&mut Soak);

/// Each with its name and its weight.
const ACTIONS: [(&str, u32, Action); 12] = [
    ("spawns", 22, |soak| soak.spawn()),
    ("despawns", 14, |soak| soak.despawn()),
    ("writes", 8, |soak| soak.rewrite()),
    ("swaps", 9, |soak| soak.swap()),
    ("damaged builds", 3, |soak| soak.feed_damaged_build()),
    ("builds that panic", 3, |soak| soak.feed_panicking_build()),
    ("asset edits", 8, |soak| soak.edit_asset()),
    ("broken assets", 5, |soak| soak.break_asset()),
    ("config edits", 3, |soak| soak.edit_config()),
    ("broken configs", 3, |soak| soak.break_config()),
    ("seeks", 10, |soak| soak.seek()),
    ("saved games", 2, |soak| soak.save_and_load()),
];

pub struct Soak<'a> {
    pub game: Game,
    pub project: Project,
    pub random: Rng,
    pub config: Config,
    pub level: Level,
    pub census: Census,
    pub past: Past,
    pub frame: u64,
    /// Steps of live play. Those that a seek runs again are not counted.
    pub played: u64,
    /// How many libraries have been loaded, and what that may cost in kilobytes.
    pub loads: (u64, u64),
    /// Changed with each use, so that names, values and builds differ.
    pub serial: u64,
    actions: &'a mut Vec<String>,
    counts: BTreeMap<&'static str, u64>,
}

impl<'a> Soak<'a> {
    pub fn start(seed: u64, actions: &'a mut Vec<String>) -> Self {
        let project = copy_of_heist();
        let config = Config::over(project.read("keel.yaml"));
        project.write("keel.yaml", config.text());
        project.write("components.yaml", census::COMPONENTS);
        builds::install_all(&project);
        let mut game = project.launch_with(&["headless", "--seed", &seed.to_string()]);
        Self {
            level: Level::of(&mut game),
            game,
            project,
            random: Rng::with_seed(seed),
            config,
            census: Census::default(),
            past: Past::default(),
            frame: 0,
            played: 0,
            loads: (0, 0),
            serial: 0,
            actions,
            counts: BTreeMap::new(),
        }
    }

    pub fn run(mut self, minutes: u64) {
        self.call("timeline.record", json!({}));
        self.tap("Enter");
        let mut footprints = Vec::new();
        println!("{}", footprint::HEADING);
        for measure in 1..=MEASURES {
            while self.played < minutes * STEPS_A_MINUTE * measure / MEASURES {
                self.act();
                self.play();
                self.check();
            }
            if minutes >= DRAWS_FROM_MINUTES {
                self.note("draw a picture");
                let picture = json!({"path": ".keel/soak.png", "width": 64, "height": 36});
                self.call("render.screenshot", picture);
            }
            let minute = self.played as f64 / STEPS_A_MINUTE as f64;
            let footprint = Footprint::of(self.game.pid(), minute, self.loads);
            footprint.iter().for_each(|line| println!("{line}"));
            footprints.extend(footprint);
        }
        let counts = self
            .counts
            .iter()
            .map(|(name, count)| format!("{count} {name}"));
        println!(
            "{} steps, {}",
            self.played,
            counts.collect::<Vec<_>>().join(", ")
        );
        footprint::assert_flat(&footprints);
        let log = self.game.finish();
        let mut panics = log.lines().filter(|line| line.contains("panicked"));
        assert_eq!(panics.find(|line| !line.contains("a bad ")), None);
        println!("No crash, and no entity lost.");
    }

    fn act(&mut self) {
        let mut roll = self.random.u32(..ACTIONS.iter().map(|a| a.1).sum::<u32>());
        for (name, weight, action) in ACTIONS {
            if roll < weight {
                self.count(name);
                return action(self);
            }
            roll -= weight;
        }
    }

    /// Every module runs, and the world holds what it should.
    pub fn check(&mut self) {
        for module in self.list("module.list", json!({})) {
            assert_eq!(module["state"], "running", "{module}");
        }
        self.check_entities();
    }

    pub fn count(&mut self, name: &'static str) {
        *self.counts.entry(name).or_default() += 1;
    }

    pub fn note(&mut self, action: impl Display) {
        self.actions.push(format!("{:>7}  {action}", self.frame));
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.game.call(method, params)
    }

    #[track_caller]
    pub fn list(&mut self, method: &str, params: Value) -> Vec<Value> {
        self.call(method, params)
            .as_array()
            .expect("a list")
            .clone()
    }
}

fn copy_of_heist() -> Project {
    let (project, heist) = (Project::default(), repository().join("examples/heist"));
    let entries = WalkDir::new(&heist).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".keel") {
        let path = entry.expect("the example can be read").into_path();
        if let (Ok(name), Ok(bytes)) = (path.strip_prefix(&heist), fs::read(&path)) {
            project.write(name, bytes);
        }
    }
    project
}
