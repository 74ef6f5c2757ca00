//! The benchmarks of recording and seeking, over ten minutes of play.

mod town;

use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use keel_tests::{Game, Project, json};

use crate::Benchmark;
use crate::comparison::{Comparison, milliseconds, timed};

pub const BENCHMARKS: &[Benchmark] = &[
    Benchmark {
        name: "record",
        baseline: "the same play, unrecorded",
        goal: 1.1,
        run: record,
    },
    Benchmark {
        name: "seek",
        baseline: "60 steps",
        goal: 1.0,
        run: seek,
    },
];

const MINUTE: u64 = 3600;
/// Long enough to hold its share of snapshots of every kind.
const TURN: u64 = 900;
const MAX_MEGABYTES: f64 = 256.0;
const SEEKS: u32 = 100;

/// Playing takes minutes, so `record` leaves the result of `seek` here.
static SEEKING: Mutex<Option<Comparison>> = Mutex::new(None);

/// The same town twice: one is recorded, and the other has no timeline at all.
struct Twins {
    recorded: Game,
    plain: Game,
    _projects: [Project; 2],
}

impl Twins {
    fn launch() -> Self {
        let ((one, mut recorded), (other, plain)) =
            (town::launch(&["timeline"]), town::launch(&[]));
        recorded.call("timeline.record", json!({}));
        Self {
            recorded,
            plain,
            _projects: [one, other],
        }
    }

    /// Seeks at random within the last minute, and runs 60 steps of the unrecorded town in turn.
    fn seek(&mut self) -> Result<Comparison> {
        let (end, hash) = (self.recorded.step(0), self.recorded.hash());
        let (mut random, mut longest) = (fastrand::Rng::with_seed(1), Duration::ZERO);
        let seek = || {
            let frame = end - random.u64(..MINUTE);
            let time = timed(|| self.recorded.call("timeline.seek", json!({"frame": frame})));
            ensure!(self.recorded.step(0) == frame, "it is elsewhere");
            longest = longest.max(time);
            Ok(time)
        };
        let comparison = Comparison::in_turns(SEEKS, seek, || Ok(timed(|| self.plain.step(60))))?;
        self.recorded.call("timeline.seek", json!({"frame": end}));
        ensure!(self.recorded.hash() == hash, "seeking is not exact");
        Ok(comparison.with("longest_seek_ms", milliseconds(longest)))
    }
}

/// `KEEL_BENCH_MINUTES` shortens the play, for a quick look.
fn turns() -> u64 {
    let minutes = std::env::var("KEEL_BENCH_MINUTES")
        .ok()
        .and_then(|minutes| minutes.parse().ok());
    minutes.unwrap_or(10).max(1) * MINUTE / TURN
}

fn turn(game: &mut Game, number: u64) -> Duration {
    game.call(
        "input.key",
        json!({"key": "W", "down": number.is_multiple_of(2)}),
    );
    timed(|| game.step(TURN))
}

/// The most memory that a process has had, where the system says.
fn peak_megabytes(game: &Game) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", game.pid())).ok()?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim().trim_end_matches(" kB").parse::<f64>().ok()? / 1024.0)
}

fn record() -> Result<Comparison> {
    let mut twins = Twins::launch();
    let Twins {
        recorded, plain, ..
    } = &mut twins;
    let (mut numbers, mut same_numbers) = (0.., 0..);
    let comparison = Comparison::in_turns(
        turns() as u32 - 1,
        || Ok(turn(recorded, numbers.next().unwrap_or(0))),
        || Ok(turn(plain, same_numbers.next().unwrap_or(0))),
    )?;
    ensure!(
        recorded.hash() == plain.hash(),
        "recording changed the play"
    );
    ensure!(
        town::count(plain, "nav_agent", "state", json!("moving")) > town::AGENTS / 2,
        "the agents stand about"
    );
    ensure!(
        town::count(plain, "body3d", "sleeping", json!(false)) == town::BODIES,
        "bodies have fallen asleep"
    );
    let status = recorded.call("timeline.status", json!({}));
    let figure = |key: &str| status[key].as_f64().with_context(|| format!("no `{key}`"));
    ensure!(
        figure("end")? - figure("start")? == (turns() * TURN) as f64,
        "not all of the play is kept"
    );
    let kept = figure("bytes")? / f64::from(1 << 20);
    let extra = peak_megabytes(recorded)
        .zip(peak_megabytes(plain))
        .map_or(kept, |(with, without)| with - without);
    ensure!(extra <= MAX_MEGABYTES, "recording took {extra:.0} MB");
    if let Ok(mut seeking) = SEEKING.lock() {
        *seeking = Some(twins.seek()?);
    }
    Ok(comparison
        .with("recording_mb", kept)
        .with("extra_peak_memory_mb", extra)
        .with("snapshots", figure("snapshots")?))
}

fn seek() -> Result<Comparison> {
    let left = || SEEKING.lock().ok()?.take();
    if let Some(comparison) = left() {
        return Ok(comparison);
    }
    record()?;
    left().context("`record` did not seek")
}
