//! The method: both sides in turns, so that a busy moment slows both, and the ratio of the medians.

use std::time::{Duration, Instant};

use anyhow::Result;

pub struct Comparison {
    pub keel: Duration,
    pub baseline: Duration,
    /// Further results, each with its unit in its name.
    pub figures: Vec<(&'static str, f64)>,
}

impl Comparison {
    /// Runs each side `rounds` times, and once more before that to warm up. A side returns how long
    /// its work took, so it can leave its set-up and its checks out.
    pub fn in_turns(
        rounds: u32,
        mut keel: impl FnMut() -> Result<Duration>,
        mut baseline: impl FnMut() -> Result<Duration>,
    ) -> Result<Self> {
        let turns = (0..=rounds).map(|_| Ok((keel()?, baseline()?)));
        let turns: Vec<_> = turns.collect::<Result<_>>()?;
        let (keel, baseline) = turns.into_iter().skip(1).unzip();
        Ok(Self {
            keel: median(keel),
            baseline: median(baseline),
            figures: Vec::new(),
        })
    }

    pub fn with(mut self, name: &'static str, figure: f64) -> Self {
        self.figures.push((name, figure));
        self
    }

    pub fn ratio(&self) -> f64 {
        self.keel.div_duration_f64(self.baseline)
    }
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
