//! Swaps, and builds that must cost the game nothing.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;

use keel_tests::{Project, json, library};

use crate::footprint::cost_of_load;
use crate::soak::Soak;

/// The modules whose libraries are in the project, where they can be damaged, and their crates.
/// `subject` plays beside the heist, and panics as the words written into it say.
const OWN: [(&str, &str); 5] = [
    ("subject", "kernel_subject"),
    ("heist", "heist"),
    ("world", "keel_world"),
    ("physics3d", "keel_physics3d"),
    ("behavior", "keel_behavior"),
];
const MARKER: &[u8] = b"KEEL-TEST-BUILD:";
/// For so many steps after a swap, a panic brings the old code back.
const PROBATION: u64 = 60;

pub fn install_all(project: &Project) {
    for (module, source) in OWN {
        project.write(file(module, source), good_build(source));
    }
}

fn file(module: &str, source: &str) -> String {
    let name = if module == "subject" { module } else { source };
    format!("modules/{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

fn good_build(source: &str) -> Vec<u8> {
    match source {
        "kernel_subject" => subject("game"),
        _ => fs::read(library(source)).expect("the workspace is built"),
    }
}

fn subject(words: &str) -> Vec<u8> {
    let mut bytes = fs::read(library("kernel_subject")).expect("the workspace is built");
    let mut starts = (0..bytes.len()).filter(|at| bytes[*at] == MARKER[0]);
    let start = starts.find(|at| bytes[*at..].starts_with(MARKER));
    let blanks = start.expect("the subject has a marker") + MARKER.len();
    bytes[blanks..][..words.len()].copy_from_slice(words.as_bytes());
    bytes
}

impl Soak<'_> {
    pub fn swap(&mut self) {
        let modules = self.list("module.list", json!({}));
        let module = self.pick(&modules)["name"].take();
        self.note(format_args!("swap {module}"));
        self.swap_exactly(module.as_str().expect("a name"));
    }

    fn swap_exactly(&mut self, module: &str) {
        let before = self.game.hash();
        self.reload(module)
            .unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(self.game.hash(), before, "the swap changed the world");
    }

    fn reload(&mut self, module: &str) -> Result<(), String> {
        self.count_load(module);
        self.game
            .try_call("module.reload", json!({"name": module}))
            .map(drop)
    }

    pub fn count_load(&mut self, module: &str) {
        self.loads = (self.loads.0 + 1, self.loads.1 + cost_of_load(module));
    }

    /// A library that is cut short, or whose start or end is still zeroes.
    pub fn feed_damaged_build(&mut self) {
        let (module, source) = self.pick(&OWN);
        let mut bytes = good_build(source);
        let at = self.random.usize(..bytes.len() - 4096);
        let harm = self.pick(&["cut short at", "zeroed from", "zeroed up to"]);
        match harm {
            "cut short at" => bytes.truncate(at),
            "zeroed from" => bytes[at..].fill(0),
            _ => bytes[..=at].fill(0),
        }
        self.note(format_args!("build {module}, {harm} byte {at}"));
        self.project.write(file(module, source), bytes);
        let before = self.game.hash();
        self.game.refusal("module.reload", json!({"name": module}));
        assert_eq!(self.game.hash(), before, "the refusal changed the world");
        self.play();
        self.check();
        self.mend(module, source);
    }

    pub fn feed_panicking_build(&mut self) {
        match self.random.u8(..4) {
            0 => self.panic_at_once(),
            1 => self.panic_later(PROBATION + 5..PROBATION * 2),
            _ => self.panic_later(1..PROBATION - 5),
        }
    }

    fn panic_at_once(&mut self) {
        let place = self.pick(&["declare", "start", "restore"]);
        self.note(format_args!("build subject with a panic in {place}"));
        let build = subject(&format!("game panic-in-{place}"));
        self.project.write(file("subject", ""), build);
        let before = self.game.hash();
        let refusal = self.reload("subject").expect_err("the build panics");
        assert!(refusal.contains("a bad "), "{refusal}");
        assert_eq!(self.game.hash(), before, "the refusal changed the world");
        self.mend("subject", "kernel_subject");
    }

    fn panic_later(&mut self, delays: std::ops::Range<u64>) {
        let delay = self.random.u64(delays);
        self.config.bad_step = self.frame + delay;
        self.apply_config();
        self.count_load("subject");
        self.note(format_args!("build subject with a panic in {delay} steps"));
        self.project
            .write(file("subject", ""), subject("game panic-in-step"));
        self.reload("subject")
            .unwrap_or_else(|error| panic!("{error}"));
        self.step(delay + 3);
        self.check_entities();
        let module = self.game.module("subject");
        assert!(
            module["error"].to_string().contains("a bad step"),
            "{module}"
        );
        assert!(
            delay > PROBATION || module["state"] == "running",
            "{module}"
        );
        self.note("build subject as it was");
        self.project.write(file("subject", ""), subject("game"));
        self.reload("subject")
            .unwrap_or_else(|error| panic!("{error}"));
        self.past.note_change();
    }

    fn mend(&mut self, module: &str, source: &str) {
        self.note(format_args!("build {module} as it was"));
        self.project.write(file(module, source), good_build(source));
        self.swap_exactly(module);
    }
}
