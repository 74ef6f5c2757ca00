//! The editor's frame while a user scrolls through the hierarchy, selects a row and moves that entity.
//!
//! It is the editor module's own time, with that of the services which it calls. Painting the
//! window is left out: it is the same on both sides, and would hide a difference.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use keel_tests::{Display, Game, Project, Value, json};

use crate::Benchmark;
use crate::comparison::Comparison;

pub const BENCHMARKS: &[Benchmark] = &[Benchmark {
    name: "editor_scale",
    baseline: "1,000 entities in place of 100,000",
    goal: 2.0,
    run,
}];

fn run() -> Result<Comparison> {
    let (mut large, mut small) = (Desk::open(100_000)?, Desk::open(1_000)?);
    Comparison::in_turns(7, || large.frame_time(), || small.frame_time())
}

/// The fields are in the order in which they must end.
struct Desk {
    game: Game,
    display: Display,
    _project: Project,
}

impl Desk {
    fn open(count: usize) -> Result<Self> {
        let window = "window: {settings: {width: 1400, height: 880}}";
        let project = Project::with_modules(&[
            "assets",
            "world: {settings: {mode: edit}}",
            "input",
            "renderer",
            window,
            "editor",
        ]);
        let entity = |at| {
            format!(
                "  - {{name: thing {at}, components: {{transform: {{position: [{}, 0, {}]}}}}}}\n",
                at % 300,
                at / 300
            )
        };
        project.write(
            "main.yaml",
            format!("entities:\n{}", String::from_iter((0..count).map(entity))),
        );
        let display = Display::start("editor_scale").context("it needs Xvfb and xdotool")?;
        let mut command = project.keel(&["run", "keel.yaml", "--scene", "main.yaml", "--rpc"]);
        let mut game = Game::spawn(command.env("DISPLAY", display.name()));
        let listed = game.call("editor.widgets", json!({}));
        let find = |name: &str| {
            listed["widgets"]
                .as_array()?
                .iter()
                .find(|widget| widget["name"] == name)
        };
        ensure!(
            find(&format!("{count} entities")).is_some(),
            "the editor does not show {count} entities"
        );
        let row = &find("thing 5").context("the hierarchy shows no rows")?["min"];
        let [x, y] = [0, 1].map(|axis| row[axis].as_f64().unwrap_or(0.0) + 10.0);
        display.xdotool(&format!("mousemove {:.0} {y:.0}", x + 60.0));
        Ok(Self {
            game,
            display,
            _project: project,
        })
    }

    fn frame_time(&mut self) -> Result<Duration> {
        self.game.call("kernel.timings", json!({"reset": true}));
        let mut selected = Value::Null;
        for height in 0..4 {
            self.display.xdotool("click --delay 0 5 click --delay 0 1");
            self.game.call("editor.widgets", json!({}));
            let now = self.game.call("editor.status", json!({}))["selection"][0].take();
            ensure!(
                now != selected,
                "scrolling and clicking selected no other row"
            );
            selected = now;
            self.game.set(
                selected.as_str().context("nothing is selected")?,
                "transform",
                json!({"position": [0, height, 0]}),
            );
            self.game.call("editor.widgets", json!({}));
        }
        let timings = self.game.call("kernel.timings", json!({}));
        let is_frame = |timing: &&Value| timing["module"] == "editor" && timing["phase"] == "frame";
        let frame = timings
            .as_array()
            .into_iter()
            .flatten()
            .find(is_frame)
            .context("the editor ran no frame")?;
        let [total, calls] = ["total_ms", "calls"].map(|key| frame[key].as_f64().unwrap_or(0.0));
        Ok(Duration::from_secs_f64(total / calls / 1e3))
    }
}
