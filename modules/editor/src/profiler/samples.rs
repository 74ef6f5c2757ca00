//! Where the frames' time has gone, from the kernel's running totals.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use keel::prelude::*;

use crate::Editor;

const INTERVAL: Duration = Duration::from_millis(240);
/// About half a minute.
pub const KEPT: usize = 120;

/// Milliseconds, by module and then by phase.
type Times = BTreeMap<String, BTreeMap<String, f32>>;

#[derive(Default)]
pub struct Samples {
    /// The newest is last.
    pub list: VecDeque<Sample>,
    /// How many frames the engine has run.
    pub frames: u64,
    last: Option<Reading>,
}

struct Reading {
    at: Instant,
    frames: u64,
    totals: BTreeMap<(String, String), f64>,
}

/// The mean frame of one interval.
#[derive(Clone, Default)]
pub struct Sample {
    pub frames_a_second: f32,
    pub times: Times,
}

impl Sample {
    pub fn of_module(&self, module: &str) -> f32 {
        self.times
            .get(module)
            .map_or(0.0, |phases| phases.values().sum())
    }

    pub fn total(&self) -> f32 {
        self.times.values().flat_map(BTreeMap::values).sum()
    }
}

impl Samples {
    /// The mean of the last second or so, which is steady enough to read.
    pub fn recent(&self) -> Sample {
        let (mut mean, recent) = (Sample::default(), self.list.iter().rev().take(4));
        let count = recent.len() as f32;
        for sample in recent {
            mean.frames_a_second += sample.frames_a_second / count;
            for (module, phases) in &sample.times {
                let sums = mean.times.entry(module.clone()).or_default();
                phases.iter().for_each(|(phase, time)| {
                    *sums.entry(phase.clone()).or_default() += time / count
                });
            }
        }
        mean
    }
}

impl Editor<'_> {
    /// Takes a sample if one is due. Only a panel that shows them asks, so they cost nothing otherwise.
    pub fn sample_times(self) -> Result<()> {
        let samples = &mut *self.module.samples.borrow_mut();
        if samples
            .last
            .as_ref()
            .is_some_and(|last| last.at.elapsed() < INTERVAL)
        {
            return Ok(());
        }
        let timings = self.call("kernel.timings", Value::Null)?;
        let read = |timing: &Value| {
            let [module, phase] = ["module", "phase"]
                .map(|key| timing.get(key).and_then(Value::as_str).map(str::to_owned));
            Some(((module?, phase?), timing.get("total_ms")?.as_f64()?))
        };
        let now = Reading {
            at: Instant::now(),
            frames: samples.frames,
            totals: timings.items().iter().filter_map(read).collect(),
        };
        if let Some(last) = samples.last.take() {
            let (frames, mut times) = ((now.frames - last.frames).max(1) as f32, Times::new());
            for (key, total) in &now.totals {
                // A total that has gone down was reset by someone else.
                let before = last
                    .totals
                    .get(key)
                    .filter(|before| *before <= total)
                    .unwrap_or(&0.0);
                times
                    .entry(key.0.clone())
                    .or_default()
                    .insert(key.1.clone(), (total - before) as f32 / frames);
            }
            samples.list.push_back(Sample {
                frames_a_second: frames / (now.at - last.at).as_secs_f32(),
                times,
            });
            samples
                .list
                .drain(..samples.list.len().saturating_sub(KEPT));
        }
        samples.last = Some(now);
        Ok(())
    }
}
