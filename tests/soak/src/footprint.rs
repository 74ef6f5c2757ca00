//! What the process holds, which may grow only by the cost of its reloads.

use std::{fmt, fs};

pub const HEADING: &str =
    " Minute   Private MB  Threads  Descriptors  Libraries loaded  Their stated cost, MB";
/// What the allocator and the game's ups and downs may add, in kilobytes.
const SLACK: u64 = 16 << 10;
/// Threads and descriptors that come and go, such as those of a reload under way.
const SPARE: usize = 4;

pub struct Footprint {
    minute: f64,
    /// In kilobytes. The pages of files are left out, since the system takes those back at need.
    private: u64,
    threads: usize,
    descriptors: usize,
    loads: u64,
    cost: u64,
}

/// In kilobytes, as docs/performance.md states it.
pub fn cost_of_load(module: &str) -> u64 {
    match module {
        "heist" | "subject" => 60,
        "physics3d" => 160,
        "renderer" => 430,
        _ => 90,
    }
}

impl Footprint {
    /// None where the system has no `/proc`.
    pub fn of(pid: u32, minute: f64, (loads, cost): (u64, u64)) -> Option<Self> {
        let count = |folder| Some(fs::read_dir(format!("/proc/{pid}/{folder}")).ok()?.count());
        let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        let mut words = status
            .split_whitespace()
            .skip_while(|word| *word != "RssAnon:");
        Some(Self {
            minute,
            private: words.nth(1)?.parse().ok()?,
            threads: count("task")?,
            descriptors: count("fd")?,
            loads,
            cost,
        })
    }
}

impl fmt::Display for Footprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            minute,
            threads,
            descriptors,
            loads,
            ..
        } = self;
        let (private, cost) = (self.private as f64 / 1024.0, self.cost as f64 / 1024.0);
        write!(
            formatter,
            "{minute:7.1} {private:12.1} {threads:8} {descriptors:12} {loads:17} {cost:22.1}"
        )
    }
}

/// Compares the mean of the last quarter with that of the second.
pub fn assert_flat(run: &[Footprint]) {
    if run.is_empty() {
        return keel_tests::skip("the soak's check of memory", "it needs /proc");
    }
    let quarter = run.len() / 4;
    let (early, late) = (&run[quarter..2 * quarter], &run[3 * quarter..]);
    let growth = |of: fn(&Footprint) -> i64| {
        let mean = |part: &[Footprint]| part.iter().map(of).sum::<i64>() / part.len() as i64;
        mean(late) - mean(early)
    };
    let memory = growth(|at| at.private as i64 - at.cost as i64);
    println!(
        "Beyond the cost of reloads, memory changed by {:+.1} MB.",
        memory as f64 / 1024.0
    );
    assert!(memory <= SLACK as i64, "memory grows");
    assert!(
        growth(|at| at.threads as i64) <= SPARE as i64,
        "threads grow"
    );
    assert!(
        growth(|at| at.descriptors as i64) <= SPARE as i64,
        "descriptors grow"
    );
}
