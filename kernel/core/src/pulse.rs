//! Which module is running, kept where it can be read while the main thread hangs and after the
//! process has died. Signal handlers would miss a kill, and belong to runtimes such as .NET's.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

use keel_abi::Result;
use memmap2::MmapRaw;
use tempfile::TempDir;

/// Calls that nest deeper than this are not told apart when a step hangs.
pub const DEPTH: usize = 16;
/// A line for the main thread, and one for each worker.
const LINES: usize = 32;
const HEADING: &str = "keel marker, format: 1";

/// A module's name as one line of the marker file, padded with spaces.
#[derive(Clone, Copy)]
pub struct Label([u8; 64]);

impl Label {
    pub fn new(name: &str) -> Self {
        let (mut line, name) = ([b' '; 64], &name[..name.floor_char_boundary(63)]);
        line[..name.len()].copy_from_slice(name.as_bytes());
        line[63] = b'\n';
        Self(line)
    }
}

impl Default for Label {
    fn default() -> Self {
        Self::new("")
    }
}

/// What other threads see.
#[derive(Default)]
pub struct Vitals {
    /// The step that is running, counted from one; zero between steps.
    pub step: AtomicU64,
    /// The calls under way, outermost first: a serial number, and the module's position in the
    /// low 16 bits. Zero is no call.
    pub calls: [AtomicU64; DEPTH],
    /// The modules' names by position.
    pub names: Mutex<Vec<String>>,
    marker: OnceLock<MmapRaw>,
    /// A bit for each line that a worker has taken.
    taken: AtomicU32,
}

impl Vitals {
    /// Runs a module's job, named in the marker file.
    pub fn job(&self, label: &Label, work: impl FnOnce()) {
        let free = |taken: u32| (taken | 1).trailing_ones() as usize;
        let claim = |taken| (free(taken) < LINES).then(|| taken | 1 << free(taken));
        let Ok(line) = self.taken.fetch_update(Relaxed, Relaxed, claim).map(free) else {
            return work();
        };
        self.write(line, label);
        work();
        self.write(line, &Label::default());
        self.taken.fetch_and(!(1 << line), Relaxed);
    }

    #[inline]
    #[expect(unsafe_code, reason = "a mapped file")]
    fn write(&self, line: usize, label: &Label) {
        if let Some(marker) = self.marker.get().filter(|_| line < LINES) {
            // SAFETY: the map holds the heading and `LINES` labels, and nothing here reads it.
            unsafe {
                marker
                    .as_mut_ptr()
                    .cast::<Label>()
                    .add(1 + line)
                    .write(*label)
            }
        }
    }
}

/// The main thread's side.
#[derive(Default)]
pub struct Pulse {
    pub vitals: Arc<Vitals>,
    depth: Cell<usize>,
    serial: Cell<u64>,
    running: Cell<Label>,
    folder: Cell<Option<RunFolder>>,
}

struct RunFolder {
    folder: TempDir,
    /// It stays locked for as long as the process lives.
    marker: File,
    /// The folders above it that were made for it, innermost first.
    made: Vec<PathBuf>,
}

impl Pulse {
    /// Runs a call into a module.
    #[inline]
    pub fn during<T>(&self, position: usize, label: &Label, call: impl FnOnce() -> T) -> T {
        let (depth, serial) = (self.depth.get(), self.serial.get() + 1);
        let (slot, caller) = (self.vitals.calls.get(depth), self.running.replace(*label));
        self.depth.set(depth + 1);
        self.serial.set(serial);
        slot.inspect(|slot| slot.store(serial << 16 | position as u64, Relaxed));
        self.vitals.write(0, label);
        let result = call();
        self.vitals.write(0, &caller);
        slot.inspect(|slot| slot.store(0, Relaxed));
        self.running.set(caller);
        self.depth.set(depth);
        result
    }

    pub fn in_step(&self) -> bool {
        self.vitals.step.load(Relaxed) != 0
    }

    /// This run's folder, which is made under `parent` at the first call.
    pub fn folder(&self, parent: &Path) -> Result<PathBuf> {
        let kept = self.folder.take().map_or_else(|| self.open(parent), Ok)?;
        let path = kept.folder.path().to_owned();
        self.folder.set(Some(kept));
        Ok(path)
    }

    fn open(&self, parent: &Path) -> Result<RunFolder> {
        let made = parent.ancestors().take_while(|above| !above.exists());
        let made = made.map(Path::to_owned).collect();
        let make = || {
            fs::create_dir_all(parent)?;
            TempDir::with_prefix_in(format!("{}-", std::process::id()), parent)
        };
        // A run that is ending may remove the parent in between.
        let folder = make().or_else(|_| make())?;
        // Under its name it is never unlocked, or another process would take this one for dead.
        let draft = folder.path().join("draft");
        let mut file = File::create_new(&draft)?;
        file.lock()?;
        file.write_all(&Label::new(HEADING).0)?;
        file.write_all(&Label::default().0.repeat(LINES))?;
        _ = self.vitals.marker.set(MmapRaw::map_raw(&file)?);
        fs::rename(draft, folder.path().join("running"))?;
        Ok(RunFolder {
            folder,
            marker: file,
            made,
        })
    }

    /// Removes the run's folder, which only an end out of order leaves behind.
    pub fn end(&self) {
        if let Some(run) = self.folder.take() {
            // Windows may refuse to remove a mapped file, which must not then tell of a crash.
            let folder = run.folder.path();
            _ = fs::rename(folder.join("running"), folder.join("ended"));
            drop(run.folder);
            drop(run.marker);
            _ = run.made.iter().try_for_each(fs::remove_dir);
        }
    }
}
