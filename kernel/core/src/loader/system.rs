//! What the loader asks of each operating system.

use std::path::Path;

use keel_abi::{Error, Result};
use libloading::Library;

/// Linux has 1,024 thread-local keys and Windows 1,088. The rest are for the code that runs, and on
/// Windows for the keys that each library takes when a thread or the process ends.
const MAX_KEYS: u32 = if cfg!(windows) { 500 } else { 960 };

#[cfg(windows)]
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetErrorMode(mode: u32) -> u32;
    safe fn TlsAlloc() -> u32;
    fn TlsFree(key: u32) -> i32;
}

/// Binds every symbol at once. C links with some missing, and the first call of one would end the
/// process.
///
/// # Safety
///
/// It runs the library's constructors.
pub unsafe fn load(path: &Path) -> Result<Library, libloading::Error> {
    // SAFETY: the caller's promise.
    #[cfg(unix)]
    unsafe {
        libloading::os::unix::Library::open(Some(path), libc::RTLD_NOW).map(Library::from)
    }
    // SAFETY: likewise.
    #[cfg(not(unix))]
    unsafe {
        Library::new(path)
    }
}

/// A library takes some of the process's thread-local keys for good, and running out aborts the
/// process. Keys are given lowest first, so a new one counts those in use.
pub fn check_room_for_another() -> Result<()> {
    if next_key() >= MAX_KEYS {
        let limit = "this process has loaded as many libraries as it safely can";
        return Err(Error::new(format_args!("{limit}; save and restart")));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn next_key() -> u32 {
    let mut key = MAX_KEYS;
    // SAFETY: the key is ours, and is deleted unused.
    unsafe {
        if libc::pthread_key_create(&raw mut key, None) == 0 {
            libc::pthread_key_delete(key);
        }
    }
    key
}

#[cfg(windows)]
fn next_key() -> u32 {
    let key = TlsAlloc();
    // SAFETY: the key is ours and unused. If none was left it is the largest number, and refused.
    unsafe { TlsFree(key) };
    key
}

#[cfg(not(any(target_os = "linux", windows)))]
fn next_key() -> u32 {
    0
}

/// Has a crash end this process at once, where Windows would wait on a dialog.
pub fn crash_quietly() {
    #[cfg(windows)]
    {
        const FAIL_CRITICAL_ERRORS: u32 = 1;
        const NO_FAULT_BOX: u32 = 2;
        SetErrorMode(FAIL_CRITICAL_ERRORS | NO_FAULT_BOX);
    }
}
