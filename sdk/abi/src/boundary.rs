//! The C structs that a kernel and a module share. They are frozen: growth happens in the bytes.

use std::ffi::c_void;

use abi_stable::StableAbi;
use abi_stable::std_types::{RSlice, RStr, RVec};
use abi_stable::type_layout::TypeLayout;

use crate::{Data, Error, ErrorKind, Result};

/// A module loads in every kernel with the same major version.
pub const ABI_MAJOR: u32 = 1;
/// Counts the additions since the major version began.
pub const ABI_MINOR: u32 = 0;
/// A module's [`Header`] is exported under this and its crate's name. A name for each module lets
/// several be linked into one executable.
pub const SYMBOL_PREFIX: &str = "keel_module_";

/// The one symbol that a module exports. The version comes first and is plain integers, so that
/// it can be read whatever follows.
#[repr(C)]
pub struct Header {
    /// The [`ABI_MAJOR`] that the module was built with.
    pub major: u32,
    /// The [`ABI_MINOR`] that the module was built with.
    pub minor: u32,
    /// The layout of [`Descriptor`] as the module was compiled.
    pub layout: &'static TypeLayout,
    /// The module's functions. Read only after `layout` has been checked.
    pub descriptor: Descriptor,
}

impl Header {
    /// The header of a module built against this crate.
    pub const fn new(descriptor: Descriptor) -> Self {
        Self {
            major: ABI_MAJOR,
            minor: ABI_MINOR,
            layout: <Descriptor as StableAbi>::LAYOUT,
            descriptor,
        }
    }
}

/// The ways into a module. None of them unwinds: a panic comes back as a [`Reply`].
#[repr(C)]
#[derive(StableAbi, Clone, Copy)]
pub struct Descriptor {
    /// Answers with the packed [`Value`](crate::Value) of the module's manifest. Any thread.
    pub describe: extern "C" fn() -> Reply,
    /// Makes an instance and writes its address to `instance`. `host` must outlive the process.
    pub start: unsafe extern "C" fn(host: Host, instance: *mut *mut c_void) -> Reply,
    /// Runs one entry of a started instance, on the thread that started it. Calls may nest.
    pub call: unsafe extern "C" fn(instance: *mut c_void, entry: u32, input: RSlice<u8>) -> Reply,
    /// Frees an instance that no call is inside. Its own `stop` runs only if `orderly`.
    pub stop: unsafe extern "C" fn(instance: *mut c_void, orderly: bool) -> Reply,
}

/// The ways into the kernel, for one instance of one module.
#[repr(C)]
#[derive(StableAbi, Clone, Copy)]
pub struct Host {
    /// Passed back to each function. Valid until the process ends.
    pub context: *const c_void,
    /// Calls a function of one of the manifest's imports. `provider` is an extension's id, or zero
    /// for a service. Main thread only.
    pub call: unsafe extern "C" fn(
        context: *const c_void,
        import: u32,
        provider: u64,
        function: u32,
        input: RSlice<u8>,
    ) -> Reply,
    /// Sends one message on the manifest's topic of that index, as an outside input. Any thread.
    pub post: unsafe extern "C" fn(context: *const c_void, topic: u32, message: RSlice<u8>),
    /// Logs a line. Levels run from 1 (error) to 5 (trace). Any thread.
    pub log: unsafe extern "C" fn(context: *const c_void, level: u32, text: RStr),
    /// Runs a task on one of the kernel's workers. Any thread.
    pub spawn: unsafe extern "C" fn(context: *const c_void, task: Task),
}

// SAFETY: `context` is never freed, and the functions that other threads may use say so.
unsafe impl Send for Host {}
// SAFETY: as for `Send`.
unsafe impl Sync for Host {}

/// Work for another thread: `run(data)`, exactly once.
#[repr(C)]
#[derive(StableAbi)]
pub struct Task {
    /// Owned by the task.
    pub data: *mut c_void,
    /// Consumes `data`, and does not unwind.
    pub run: unsafe extern "C" fn(data: *mut c_void),
}

// SAFETY: whoever makes a task promises that its data may move to a worker.
unsafe impl Send for Task {}

/// The outcome of a call: packed bytes, or an error's text.
#[repr(C)]
#[derive(StableAbi)]
pub struct Reply {
    /// Zero for success, else an [`ErrorKind`]'s position counted from one.
    pub status: u32,
    /// Freed by the library that allocated it, which is why libraries are never unmapped.
    pub bytes: RVec<u8>,
}

impl Reply {
    /// Flattens a result for the crossing.
    #[inline]
    pub fn new(result: Result<impl Into<RVec<u8>>>) -> Self {
        match result {
            Ok(bytes) => Self {
                status: 0,
                bytes: bytes.into(),
            },
            Err(error) => Self {
                status: error.kind() as u32 + 1,
                bytes: error.to_string().into_bytes().into(),
            },
        }
    }

    /// The result again. A kind of error that this build doesn't know is a plain failure.
    #[inline]
    pub fn into_result(self) -> Result<RVec<u8>> {
        let Some(kind) = self.status.checked_sub(1) else {
            return Ok(self.bytes);
        };
        let kind = ErrorKind::from_bytes(&kind.to_le_bytes()).unwrap_or_default();
        Err(Error::of(kind, String::from_utf8_lossy(&self.bytes)))
    }
}
