//! Baking and finding paths, beside Recast and Detour on the same levels with the same settings.

mod level;
pub mod recast;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use keel_tests::{Game, json};
use serde_json::Value;

use crate::Benchmark;
use crate::comparison::{Comparison, median, timed};
use level::Level;
use recast::Baseline;

pub const BENCHMARKS: &[Benchmark] = &[
    Benchmark {
        name: "nav_bake",
        baseline: "Recast",
        goal: 0.8,
        run: bake,
    },
    Benchmark {
        name: "nav_path",
        baseline: "Detour",
        goal: 1.0,
        run: path,
    },
];

/// How many times each query runs in a round.
const REPEATS: u32 = 10;

/// The time that the baseline took, and its other figures.
fn ask(baseline: &mut Baseline, line: &str) -> Result<(Duration, Vec<f64>)> {
    let numbers = baseline
        .ask(line)?
        .split(' ')
        .map(str::parse)
        .collect::<Result<Vec<f64>, _>>()?;
    Ok((Duration::from_secs_f64(numbers[0]), numbers[1..].to_vec()))
}

/// From triangles in memory to a mesh that answers queries. Keel's time is that of `nav.bake` in a
/// new process, on all its workers and with no cache.
fn bake() -> Result<Comparison> {
    let levels = Level::all()?;
    let mut baselines = levels
        .iter()
        .map(Level::baseline)
        .collect::<Result<Vec<_>>>()?;
    let keel = |level: &Level| {
        let (mut game, mut mesh) = (level.open(), Value::Null);
        let time = timed(|| mesh = game.call("nav.bake", level::settings()));
        ensure!(
            mesh["state"] == "ready" && mesh["new_tiles"] == mesh["tiles"],
            "Keel baked {mesh}"
        );
        Ok(time)
    };
    let recast = |baseline: &mut Baseline| {
        let (time, polygons) = ask(baseline, "bake")?;
        ensure!(polygons[0] > 0.0, "Recast baked no polygon");
        Ok(time)
    };
    Comparison::in_turns(
        9,
        || levels.iter().map(keel).sum(),
        || baselines.iter_mut().map(recast).sum(),
    )
}

/// The time of all of a level's queries, and the length from above of each complete path.
fn find_paths(
    game: &mut Game,
    level: &Level,
    corners_only: bool,
) -> Result<(Duration, Vec<Option<f64>>)> {
    let journeys: Vec<_> = level
        .queries
        .iter()
        .map(|query| json!({"from": query.from, "to": query.to}))
        .collect();
    let params = json!({"journeys": journeys, "options": {"corners_only": corners_only}, "repeats": REPEATS});
    let reply = game.call("nav_probe.paths", params);
    let paths = reply["paths"].as_array().context("no paths")?;
    let lengths = paths.iter().map(|path| {
        path["cost"]
            .as_f64()
            .filter(|_| path["status"] == "complete")
    });
    Ok((
        Duration::from_secs_f64(reply["seconds"].as_f64().context("no time")?),
        lengths.collect(),
    ))
}

/// A query is two look-ups, the search and the corners. Keel's is a call of the service from another
/// module, on one thread.
fn path() -> Result<Comparison> {
    let levels = Level::all()?;
    let (mut games, mut baselines) = (Vec::new(), Vec::new());
    let (mut agreed, mut ours, mut theirs) = (0, Vec::new(), Vec::new());
    for level in &levels {
        let (mut game, mut baseline) = (level.open(), level.baseline()?);
        game.call("nav.bake", level::settings());
        baseline.ask("bake")?;
        let (lengths, detour) = (
            find_paths(&mut game, level, true)?.1,
            ask(&mut baseline, "paths 1")?.1,
        );
        for ((query, length), detour) in level.queries.iter().zip(lengths).zip(detour) {
            agreed += u32::from(length.is_some() == (detour >= 0.0));
            if let Some(length) = length.filter(|_| detour > 0.0) {
                // Where the shortest is not known, the better of the two stands for it.
                let shortest = query.shortest.unwrap_or(length.min(detour));
                ours.push(100.0 * (length / shortest - 1.0));
                theirs.push(100.0 * (detour / shortest - 1.0));
            }
        }
        games.push(game);
        baselines.push(baseline);
    }
    let count = levels
        .iter()
        .map(|level| level.queries.len() as u32)
        .sum::<u32>();
    ensure!(
        agreed * 100 >= count * 95,
        "Keel and Detour agree on whether {agreed} of {count} goals can be reached"
    );
    let mut keel = |corners_only| {
        let times = games
            .iter_mut()
            .zip(&levels)
            .map(|(game, level)| Ok(find_paths(game, level, corners_only)?.0));
        Ok(times.sum::<Result<Duration>>()? / (count * REPEATS))
    };
    let detour = || {
        let times = baselines
            .iter_mut()
            .map(|baseline| Ok(ask(baseline, &format!("paths {REPEATS}"))?.0));
        Ok(times.sum::<Result<Duration>>()? / (count * REPEATS))
    };
    let draped = median((0..9).map(|_| keel(false)).collect::<Result<_>>()?);
    let mean = |excess: &[f64]| excess.iter().sum::<f64>() / excess.len() as f64;
    let worst = |excess: &[f64]| excess.iter().copied().fold(0.0, f64::max);
    Ok(Comparison::in_turns(31, || keel(true), detour)?
        .with("with_heights_us", draped.as_secs_f64() * 1e6)
        .with(
            "agreement_percent",
            100.0 * f64::from(agreed) / f64::from(count),
        )
        .with("mean_excess_percent", mean(&ours))
        .with("worst_excess_percent", worst(&ours))
        .with("detour_mean_excess_percent", mean(&theirs))
        .with("detour_worst_excess_percent", worst(&theirs)))
}
