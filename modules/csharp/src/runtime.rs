//! The .NET runtime, and the requests that `Keel.dll` serves in it.
#![expect(unsafe_code, reason = "foreign bindings")]

use std::path::Path;

use keel::prelude::*;
use netcorehost::hostfxr::Hostfxr;
use netcorehost::pdcstr;
use netcorehost::pdcstring::PdCString;

use crate::library::Library;
use crate::port::Port;

/// Those from `Reset` on are the functions of `ScriptHost`.
#[derive(Data, Clone, Copy, Default)]
pub enum Request {
    #[default]
    Compile,
    Sweep,
    Prepare,
    Switch,
    Measure,
    Classes,
    Nodes,
    RunNode,
    Reset,
    Add,
    Remove,
    Halt,
    Read,
    Write,
    Tick,
    Notify,
    Stirred,
}

/// The answer to [`Request::Measure`].
#[derive(Data, Clone, Default)]
pub struct Memory {
    /// How many earlier builds are still loaded.
    pub old_builds: u32,
    /// The size of the managed heap, in bytes.
    pub heap: u64,
    /// How many bytes the main thread has ever allocated there.
    pub allocated: u64,
}

/// `Host.Enter`, whose first argument is a [`Port`].
type Enter = unsafe extern "system" fn(*mut u8, u32, *const u8, usize) -> u32;

/// .NET starts once in a process and never stops, so this stays good for ever.
#[derive(Clone, Copy)]
pub struct Runtime(Enter);

impl Runtime {
    /// Starts .NET, or joins it if it runs.
    pub fn start(hostfxr: &Path, library: &Library) -> Result<Self> {
        let started = Self::load(hostfxr, library);
        started.map_err(|e| e.at(format_args!("cannot start {}", hostfxr.display())))
    }

    fn load(hostfxr: &Path, library: &Library) -> Result<Self> {
        let spelt = |path: &Path| PdCString::from_os_str(path);
        let hostfxr = Hostfxr::load_from_path(hostfxr)?;
        // Unloading it would lose its record of the running runtime.
        std::mem::forget(hostfxr.clone());
        let context = hostfxr.initialize_for_runtime_config(spelt(&library.config())?)?;
        let loader = context.get_delegate_loader_for_assembly(spelt(&library.assembly())?)?;
        let (class, method) = (pdcstr!("Keel.Host, Keel"), pdcstr!("Enter"));
        let enter = loader.get_function_with_unmanaged_callers_only::<Enter>(class, method)?;
        Ok(Self(*enter))
    }

    pub fn ask<T: Data>(self, ctx: Option<&Context>, request: Request, input: &[u8]) -> Result<T> {
        T::from_bytes(&self.exchange(ctx, request, input)?)
    }

    /// C# can call the engine meanwhile only if there is a context.
    pub fn exchange(
        self,
        ctx: Option<&Context>,
        request: Request,
        input: &[u8],
    ) -> Result<Vec<u8>> {
        let mut port = Port::new(ctx);
        // SAFETY: C# uses the port and the input only until it returns, and lets nothing unwind.
        let status = unsafe {
            self.0(
                (&raw mut port).cast(),
                request as u32,
                input.as_ptr(),
                input.len(),
            )
        };
        match (status, port.into_answer()) {
            (0, answer) => Ok(answer),
            (_, text) => Err(Error::new(String::from_utf8_lossy(&text))),
        }
    }
}

/// Readies this thread for scripts. A null reference in C# is a signal, which .NET handles on the
/// thread's signal stack, and the one that Rust has set up is too small for that.
#[cfg(target_os = "linux")]
pub fn widen_signal_stack() {
    const BYTES: usize = 256 << 10;
    // SAFETY: all zeros are a `stack_t`. The new stack is never freed, and no handler is running.
    unsafe {
        let mut stack: libc::stack_t = std::mem::zeroed();
        if libc::sigaltstack(std::ptr::null(), &mut stack) == 0 && stack.ss_size < BYTES {
            stack.ss_sp = vec![0_u8; BYTES].leak().as_mut_ptr().cast();
            (stack.ss_size, stack.ss_flags) = (BYTES, 0);
            libc::sigaltstack(&stack, std::ptr::null_mut());
        }
    }
}
