//! The folders that crashed runs have left, and their reports.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const MARKER: &str = "running";
const MAX_MARKER_BYTES: u64 = 4096;
const REPORT: &str = "report.txt";
/// Older ones are removed.
const KEPT: usize = 8;
/// A folder without a marker is being made or removed, unless it has been so for this long.
const STRAY_AFTER: Duration = Duration::from_secs(24 * 3600);

pub struct Wreck {
    folder: PathBuf,
    /// What the main thread was in.
    pub module: Option<String>,
    /// The modules whose jobs were running.
    jobs: Vec<String>,
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
        .map(|entry| entry.path())
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// The wrecks, latest first.
pub fn find(runs: &Path) -> Vec<Wreck> {
    let mut wrecks: Vec<Wreck> = files(runs).filter_map(Wreck::at).collect();
    wrecks.sort_by_cached_key(|wreck| {
        Reverse(modified(
            &wreck.play().unwrap_or_else(|| wreck.folder.join(MARKER)),
        ))
    });
    wrecks
}

/// Reports each crash once, and clears old ones away.
pub fn survey(runs: &Path) {
    for (age, wreck) in find(runs).into_iter().enumerate() {
        match age < KEPT {
            true => wreck.report(),
            false => _ = fs::remove_dir_all(wreck.folder),
        }
    }
    let is_old = |folder: &PathBuf| {
        modified(folder).and_then(|time| time.elapsed().ok()) > Some(STRAY_AFTER)
    };
    for stray in files(runs)
        .filter(|folder| !folder.join(MARKER).exists())
        .filter(is_old)
    {
        _ = fs::remove_dir_all(stray);
    }
}

impl Wreck {
    /// A process that lives holds the lock on its marker.
    fn at(folder: PathBuf) -> Option<Self> {
        let (marker, mut bytes) = (File::open(folder.join(MARKER)).ok()?, Vec::new());
        marker.try_lock_shared().ok()?;
        marker.take(MAX_MARKER_BYTES).read_to_end(&mut bytes).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let mut names = (text.lines().skip(1))
            .map(|line| Some(line.trim().to_owned()).filter(|name| !name.is_empty()));
        let module = names.next()?;
        let mut jobs: Vec<String> = names.flatten().collect();
        jobs.sort();
        jobs.dedup();
        Some(Self {
            folder,
            module,
            jobs,
        })
    }

    /// The file with the last of its play.
    pub fn play(&self) -> Option<PathBuf> {
        files(&self.folder)
            .filter(|file| file.extension().is_some_and(|e| e == super::EXTENSION))
            .max()
    }

    fn report(&self) {
        let path = self.folder.join(REPORT);
        let Ok(mut file) = File::create_new(&path) else {
            return;
        };
        let jobs = format!("a job of `{}`", self.jobs.join("` and of `"));
        let running = match (&self.module, self.jobs.is_empty()) {
            (Some(module), true) => format!("`{module}` was running"),
            (Some(module), false) => format!("`{module}` was running, and {jobs}"),
            (None, false) => format!("{jobs} was running"),
            (None, true) => "no module was running".to_owned(),
        };
        let advice = self.play().map_or(
            "",
            |_| "; `keel run --resume` returns to the last of its play",
        );
        let text = format!("an earlier run crashed or was killed while {running}{advice}");
        _ = writeln!(file, "keel crash report, format: 1\n{text}");
        match self.module.is_some() || !self.jobs.is_empty() {
            true => keel::warn!("{text} ({})", path.display()),
            false => keel::info!("{text}"),
        }
    }
}
