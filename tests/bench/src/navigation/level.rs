//! The levels: Recast's two demo meshes if `KEEL_CORPUS` names them, or else generated hills.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use keel_tests::{Game, Project, json};
use serde_json::Value;

use super::recast::Baseline;

const QUERIES: usize = 200;
/// The squares along a side of the hills, each two metres wide.
const SQUARES: u32 = 50;

pub struct Level {
    project: Project,
    pub queries: Vec<Query>,
}

pub struct Query {
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// The shortest way on Recast's polygons, where that is known.
    pub shortest: Option<f64>,
}

/// The settings that the baseline has too.
pub fn settings() -> Value {
    json!({"radius": 0.6, "height": 2, "climb": 0.9, "slope": 45, "cell_size": 0.3, "cell_height": 0.2})
}

impl Level {
    pub fn all() -> Result<Vec<Self>> {
        let corpus =
            std::env::var_os("KEEL_CORPUS").map(|folder| PathBuf::from(folder).join("nav"));
        let Some(folder) = corpus.filter(|folder| folder.is_dir()) else {
            return Ok(vec![Self::hills()]);
        };
        let read = |name: &str| {
            let table = fs::read_to_string(folder.join(format!("{name}.csv")))?;
            let queries = table.lines().skip(1).map(|line| {
                let cells = line
                    .split(',')
                    .map(str::parse)
                    .collect::<Result<Vec<f64>, _>>()?;
                let [x, y, z, to_x, to_y, to_z, reachable, _, shortest] =
                    cells.try_into().ok().context("a row has nine cells")?;
                Ok(Query {
                    from: [x, y, z],
                    to: [to_x, to_y, to_z],
                    shortest: (reachable > 0.0).then_some(shortest),
                })
            });
            Ok(Self::new(
                &fs::read(folder.join(format!("{name}.obj")))?,
                queries.collect::<Result<_>>()?,
            ))
        };
        ["nav_test", "undulating"].into_iter().map(read).collect()
    }

    fn new(model: &[u8], queries: Vec<Query>) -> Self {
        let project = Project::with_modules(&[
            "world",
            "assets",
            "navmesh: {settings: {cache: false}}",
            "nav_probe",
        ]);
        project.write("level.obj", model);
        Self { project, queries }
    }

    /// Rolling ground, with spikes that are too steep to climb.
    fn hills() -> Self {
        let (mut random, mut model, mut lowland) =
            (fastrand::Rng::with_seed(1), String::new(), Vec::new());
        for (x, z) in (0..=SQUARES)
            .flat_map(|z| (0..=SQUARES).map(move |x| (f64::from(x) * 2.0, f64::from(z) * 2.0)))
        {
            let spike = if random.u32(..30) == 0 { 5.0 } else { 0.0 };
            let y = 2.0 * (x / 9.0).sin() * (z / 7.0).cos() + spike;
            _ = writeln!(model, "v {x} {y} {z}");
            lowland.extend((spike == 0.0).then_some([x, y, z]));
        }
        for corner in (0..SQUARES).flat_map(|z| (1..=SQUARES).map(move |x| z * (SQUARES + 1) + x)) {
            let (right, below) = (corner + 1, corner + SQUARES + 1);
            _ = writeln!(
                model,
                "f {corner} {below} {right}\nf {right} {below} {}",
                below + 1
            );
        }
        let mut point = || lowland[random.usize(..lowland.len())];
        let queries = (0..QUERIES).map(|_| Query {
            from: point(),
            to: point(),
            shortest: None,
        });
        Self::new(model.as_bytes(), queries.collect())
    }

    /// A new engine, with the level loaded and nothing baked.
    pub fn open(&self) -> Game {
        let mut game = self.project.launch();
        game.spawn_entity(
            "level",
            json!({"transform": {}, "mesh": {"asset": "level.obj"}, "nav_source": {}}),
        );
        game
    }

    /// Recast, with the level and the queries loaded.
    pub fn baseline(&self) -> Result<Baseline> {
        let mut baseline = Baseline::start(include_str!("detour.cpp"))?;
        baseline.ask(&format!(
            "load {}",
            self.project.path("level.obj").display()
        ))?;
        let ends = self
            .queries
            .iter()
            .flat_map(|query| query.from.iter().chain(&query.to));
        baseline.ask(&ends.fold("ask".to_owned(), |line, number| format!("{line} {number}")))?;
        Ok(baseline)
    }
}
