//! Edits of the project's files, good and broken.

use std::fs;

use keel_tests::{json, repository};

use crate::soak::Soak;

/// A file, and the start of a number in it that an edit adds digits to.
const NUMBERS: [(&str, &str); 9] = [
    ("trees/guard.btree", "speed: 4.8"),
    ("trees/search.btree", "radius: 2.5"),
    ("trees/cover.query", "height: 0.9"),
    ("prefabs/guard.yaml", "speed: 1.5"),
    ("prefabs/thief.yaml", "radius: 0.55"),
    ("scenes/museum.yaml", "intensity: 0.62"),
    ("materials/marble.material", "roughness: 0.55"),
    ("shaders/pool.wgsl", "in.uv * 2.0"),
    ("models/wedge.obj", "0.5"),
];
const BREAKABLE: [&str; 8] = [
    "trees/guard.btree",
    "trees/cover.query",
    "prefabs/guard.yaml",
    "prefabs/column.yaml",
    "scenes/museum.yaml",
    "materials/marble.material",
    "models/wedge.obj",
    "sounds/step.wav",
];

/// The heist's config, and what the soak adds to it.
pub struct Config {
    heist: String,
    stride: u8,
    search_budget: u32,
    animation: bool,
    pub bad_step: u64,
}

impl Config {
    pub fn over(heist: String) -> Self {
        Self {
            heist,
            stride: 1,
            search_budget: 20_000,
            animation: true,
            bad_step: 0,
        }
    }

    /// The recording's budget is small, so that it is reached early and thinned throughout.
    pub fn text(&self) -> String {
        let Self {
            stride,
            search_budget,
            animation,
            bad_step,
            ..
        } = self;
        let added = format!(
            "modules:
  timeline: {{settings: {{budget: 6}}}}
  subject: {{settings: {{stride: {stride}, bad_step: {bad_step}}}}}
  navmesh: {{settings: {{budget: {search_budget}}}}}
  animation: {{enabled: {animation}}}
"
        );
        self.heist.replacen("modules:\n", &added, 1)
    }
}

impl Soak<'_> {
    pub fn edit_asset(&mut self) {
        let (file, number) = self.pick(&NUMBERS);
        let original = fs::read_to_string(repository().join("examples/heist").join(file));
        let original = original.expect("the heist has this file");
        assert!(original.contains(number), "{file} no longer has `{number}`");
        let edited = format!("{number}{:03}", self.random.u32(..1000));
        self.note(format_args!("write `{edited}` in {file}"));
        self.replace(file, original.replacen(number, &edited, 1).as_bytes());
    }

    /// Plays a while with the file broken or gone.
    pub fn break_asset(&mut self) {
        let file = self.pick(&BREAKABLE);
        let whole = fs::read(self.project.path(file)).expect("the heist has this file");
        let at = self.random.usize(..whole.len());
        let (harm, broken) = match self.random.u8(..3) {
            0 => ("zeroes", vec![0; whole.len()]),
            1 => (
                "a merge conflict",
                [&whole[..at], b"\n<<<<<<< ours\n]: {\n"].concat(),
            ),
            _ => ("nothing, by deleting it", Vec::new()),
        };
        self.note(format_args!("replace {file} with {harm}"));
        if broken.is_empty() {
            fs::remove_file(self.project.path(file)).expect("the file is there");
            self.refresh();
        } else {
            self.replace(file, &broken);
        }
        let steps = self.random.u64(1..60);
        self.step(steps);
        self.check();
        self.note(format_args!("mend {file}"));
        self.replace(file, &whole);
    }

    fn replace(&mut self, file: &str, content: &[u8]) {
        self.project.write(file, content);
        self.refresh();
    }

    fn refresh(&mut self) {
        self.call("asset.refresh", json!({}));
        self.past.note_change();
    }

    pub fn edit_config(&mut self) {
        let module = self.pick(&["subject", "navmesh", "animation"]);
        match module {
            "subject" => self.config.stride = self.config.stride % 5 + 1,
            "navmesh" => self.config.search_budget = self.random.u32(100..30_000),
            _ => self.config.animation ^= true,
        }
        self.note(format_args!("configure {module} anew"));
        self.apply_config();
        self.count_load(module);
    }

    pub fn apply_config(&mut self) {
        self.project.write("keel.yaml", self.config.text());
        self.call("config.reload", json!({}));
        self.past.note_change();
    }

    pub fn break_config(&mut self) {
        let (good, bad) = self.pick(&[
            ("modules:", "modules: ["),
            ("heist: {}", "hiest: {}"),
            ("stride: ", "strde: "),
            ("budget: 6", "budget: much"),
            ("format: 1", "format: 99"),
            ("heist: {}", "heist: {}\n  world: {enabled: false}"),
        ]);
        self.note(format_args!("write {bad:?} for {good:?} in the config"));
        self.project
            .write("keel.yaml", self.config.text().replacen(good, bad, 1));
        let before = self.game.hash();
        self.game.refusal("config.reload", json!({}));
        assert_eq!(self.game.hash(), before, "the refusal changed the world");
        self.step(3);
        self.project.write("keel.yaml", self.config.text());
        self.call("config.reload", json!({}));
    }
}
