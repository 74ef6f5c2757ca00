//! Private copies of libraries. The system loads one path only once, and a linker may rewrite the
//! original at any time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use keel_abi::{Error, Result};

use crate::workers::Workers;

const FOLDER_PREFIX: &str = "keel-libraries-";
const LOCK: &str = "lock";

/// This process's folder of copies. Its lock tells other launches that the process still lives.
pub struct Copies {
    _lock: File,
    folder: PathBuf,
    count: AtomicU64,
    /// Retires copies, which takes too long for the main thread.
    loader: Workers,
}

impl Copies {
    pub fn new(loader: Workers) -> Result<Self> {
        let temporary = std::env::temp_dir();
        let make = || -> std::io::Result<Self> {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = builder
                .prefix(FOLDER_PREFIX)
                .tempdir_in(dunce::canonicalize(&temporary)?)?;
            // Locked before it has its name, so that no other launch takes the folder for dead.
            let unnamed = folder.path().join("unnamed");
            let lock = File::create(&unnamed)?;
            lock.lock()?;
            fs::rename(unnamed, folder.path().join(LOCK))?;
            Ok(Self {
                _lock: lock,
                folder: folder.keep(),
                count: AtomicU64::new(0),
                loader,
            })
        };
        remove_abandoned(&temporary);
        let place = format!("cannot make a folder in {}", temporary.display());
        make().map_err(|error| Error::new(error).at(place))
    }

    pub(super) fn write(&self, original: &Path, bytes: &[u8]) -> Result<Copy> {
        let number = self.count.fetch_add(1, Ordering::Relaxed);
        let name = original.file_name().unwrap_or_default().to_string_lossy();
        let path = self.folder.join(format!("{number}-{name}"));
        let copy = Copy(path, self.loader.clone());
        let place = format!("cannot copy it to {}", copy.0.display());
        fs::write(&copy.0, bytes).map_err(|error| Error::new(error).at(place))?;
        Ok(copy)
    }

    /// Removes the folder now, though a worker may still hold this.
    pub fn remove(&self) {
        _ = clear(&self.folder);
    }
}

impl Drop for Copies {
    fn drop(&mut self) {
        self.remove();
    }
}

/// Windows keeps a library that is loaded. The lock then stays too, and a later launch finishes.
fn clear(folder: &Path) -> std::io::Result<()> {
    let files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut copies = files.filter(|file| !file.ends_with(LOCK));
    copies.try_for_each(|copy| match fs::remove_file(copy) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    })?;
    fs::remove_dir_all(folder)
}

/// Clears what killed processes left.
fn remove_abandoned(temporary: &Path) {
    for entry in fs::read_dir(temporary).into_iter().flatten().flatten() {
        let ours = entry
            .file_name()
            .to_string_lossy()
            .starts_with(FOLDER_PREFIX);
        let ours = ours && entry.file_type().is_ok_and(|kind| kind.is_dir());
        if ours && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            _ = clear(&entry.path());
        }
    }
}

/// A copy lasts as long as its code may run, since debuggers and backtraces read it.
pub(super) struct Copy(PathBuf, Workers);

impl Copy {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Copy {
    fn drop(&mut self) {
        let path = std::mem::take(&mut self.0);
        self.1.run(move || {
            #[cfg(target_os = "linux")]
            {
                // A debugger goes on reading every library that is mapped.
                if crate::watchdog::is_debugged() {
                    return;
                }
                _ = retire(&path);
            }
            _ = fs::remove_file(path);
        });
    }
}

/// Gives back the memory of a library that stays mapped. The mapping keeps a removed file on the
/// disk too, so what lies past it, which is mostly debug information, is cut off.
#[cfg(target_os = "linux")]
fn retire(library: &Path) -> std::io::Result<()> {
    let maps = fs::read_to_string("/proc/self/maps")?;
    let (name, mut mapped) = (library.to_string_lossy(), None);
    for line in maps.lines().filter(|line| line.ends_with(&*name)) {
        let hex = |text: &str| usize::from_str_radix(text, 16).map_err(std::io::Error::other);
        let [range, access, offset, ..] = line.split(' ').collect::<Vec<_>>()[..] else {
            continue;
        };
        let (start, end) = range.split_once('-').unwrap_or_default();
        let (start, length, offset) = (hex(start)?, hex(end)? - hex(start)?, hex(offset)?);
        mapped = mapped.max(Some((offset + length) as u64));
        // The system may decline to page out a file that was written a moment ago.
        let advice = match (access, offset) {
            ("r-xp", _) | ("r--p", 0) => libc::MADV_DONTNEED,
            _ => libc::MADV_PAGEOUT,
        };
        // Each later load reads every library's name, which must not bring 2 MB back at once.
        // SAFETY: this only chooses the size of pages.
        unsafe { libc::madvise(start as *mut libc::c_void, length, libc::MADV_NOHUGEPAGE) };
        // SAFETY: a page comes back as it was when it is touched. Paging out changes nothing, and
        // the code and the constants at the start of a library are never written to.
        unsafe { libc::madvise(start as *mut libc::c_void, length, advice) };
    }
    // What its threads have freed would otherwise stay in their arenas: 15 MB for a renderer.
    #[cfg(target_env = "gnu")]
    // SAFETY: it gives back only memory that is free.
    unsafe {
        libc::malloc_trim(0)
    };
    let file = File::options().write(true).open(library)?;
    let length = file.metadata()?.len();
    file.set_len(mapped.map_or(length, |mapped| mapped.min(length)))
}
