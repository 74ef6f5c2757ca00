//! An engine that is fed one case after another, and must stay whole.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::Command;

use fastrand::Rng;
use keel_tests::{Game, Project, Value, executable, fuzz, json};

/// An engine serves this many cases. Each has the limits afresh.
const CASES_A_LIFE: u32 = 60;
/// The limits: a larger allocation or a hang ends the process. In kilobytes and processor seconds.
const LIMITS: &str = "ulimit -v 3000000 && ulimit -t 20 && exec \"$@\"";

pub const RUN: [&str; 4] = ["run", "simulation", "--rpc", "--paused"];

pub struct Victim {
    pub game: Game,
    pub project: Project,
    /// The number of the last entry of the log that has been looked at.
    logged: u64,
    cases: u32,
}

/// Runs cases against the frozen project. `case` says whether the engine accepted its input, which
/// some must be, or the damage never gets past the door.
#[track_caller]
pub fn torment(cases: u64, case: impl FnMut(&mut Victim, &mut Rng) -> bool) {
    torment_with(cases, crate::files::project, case);
}

#[track_caller]
pub fn torment_with(
    cases: u64,
    project: fn() -> Project,
    mut case: impl FnMut(&mut Victim, &mut Rng) -> bool,
) {
    let (mut spare, mut run, mut accepted) = (None::<Victim>, 0, 0);
    fuzz(cases, |random| {
        let fit = spare.take().filter(|victim| victim.cases < CASES_A_LIFE);
        let mut victim = fit.unwrap_or_else(|| Victim::start(project()));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            accepted += u64::from(case(&mut victim, random));
            victim.examine();
        }));
        (run, victim.cases) = (run + 1, victim.cases + 1);
        match outcome {
            Ok(()) => spare = Some(victim),
            Err(panic) => {
                victim.keep_project();
                resume_unwind(panic);
            }
        }
    });
    println!("{accepted} of {run} cases were accepted");
    assert!(
        run < cases || accepted * 20 >= run,
        "only {accepted} of {run} cases were accepted"
    );
}

/// The command for `keel`, within the limits.
pub fn limited(project: &Project) -> Command {
    let mut command = project.keel(&[]);
    if cfg!(target_os = "linux") {
        command = project.command("sh");
        command.args(["-c", LIMITS, "sh"]).arg(executable("keel"));
        // Each arena takes address space, and more cores bring more arenas.
        command.env("MALLOC_ARENA_MAX", "2");
    }
    command
}

impl Victim {
    fn start(project: Project) -> Self {
        Self {
            game: Game::spawn(limited(&project).args(RUN)),
            project,
            logged: 0,
            cases: 0,
        }
    }

    /// Another process in the same project, for what is read only at launch.
    pub fn restart(&mut self) {
        (self.game, self.logged) = (Game::spawn(limited(&self.project).args(RUN)), 0);
    }

    /// Whether a command succeeds. It may be refused, but not by a panic.
    #[track_caller]
    pub fn offer(&mut self, method: &str, params: Value) -> bool {
        let refusal = self.game.try_call(method, params).err();
        let panic = refusal.as_ref().filter(|cause| cause.contains("panicked"));
        assert!(panic.is_none(), "{}", panic.map_or("", String::as_str));
        refusal.is_none()
    }

    /// Runs on, and reads all that the world holds.
    pub fn exercise(&mut self, steps: u64) {
        self.offer("kernel.step", json!({"frames": steps}));
        for query in ["world.hash", "world.status", "world.graph"] {
            self.offer(query, json!({}));
        }
        self.offer("scene.save", json!({"path": ".keel/fuzz.yaml"}));
        self.offer("timeline.why", json!({"entity": "Bruno"}));
        self.examine();
    }

    /// Runs `trial` while a file has other content.
    pub fn with_file(
        &mut self,
        name: &str,
        content: impl AsRef<[u8]>,
        trial: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        let whole = fs::read(self.project.path(name)).unwrap();
        self.project.write(name, content);
        let accepted = trial(self);
        self.examine();
        self.project.write(name, whole);
        accepted
    }

    fn examine(&mut self) {
        let log = self.game.call("kernel.log", json!({"after": self.logged}));
        for entry in log.as_array().unwrap() {
            let text = entry["text"].as_str().unwrap();
            assert!(!text.contains("panicked"), "{}: {text}", entry["module"]);
            self.logged = entry["number"].as_u64().unwrap();
        }
        for module in self.game.call("module.list", json!({})).as_array().unwrap() {
            assert!(
                module["state"] != "failed",
                "{}: {}",
                module["name"],
                module["error"]
            );
        }
    }

    /// When one case is run alone, its project is kept, with the damaged file.
    fn keep_project(self) {
        if std::env::var_os("KEEL_FUZZ_CASE").is_some() {
            println!("The project is kept in {}", self.project.folder().display());
            std::mem::forget(self.project);
        }
    }
}
