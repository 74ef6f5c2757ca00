//! Keeps a panic inside the module. Each library has its own copy of `std`, and so its own hook.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use crate::{Error, ErrorKind, Result};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static REPORT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Has a guarded panic recorded instead of printed, so that it is reported once, by the kernel.
pub fn install_hook() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let unguarded = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if GUARDED.get() {
                REPORT.set(Some(report(info)));
            } else {
                unguarded(info);
            }
        }));
    });
}

/// Runs `work`, and turns a panic into an error. Its first line has the place and the message,
/// and a backtrace follows if `RUST_BACKTRACE` asks for one.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = GUARDED.replace(true);
    // The kernel never calls an instance again once it has panicked.
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(outer);
    outcome.unwrap_or_else(|_| {
        let report = REPORT.take().unwrap_or_else(|| "panicked".to_owned());
        Err(Error::of(ErrorKind::Panicked, report))
    })
}

fn report(info: &PanicHookInfo) -> String {
    let message = info.payload_as_str().unwrap_or("no message");
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let place = info.location().map(|at| format!(" at {at}"));
    let line = format!("panicked{}: {message}", place.unwrap_or_default());
    let backtrace = Backtrace::capture();
    match backtrace.status() {
        BacktraceStatus::Captured => format!("{line}\n{}", own_frames(&backtrace.to_string())),
        _ => line,
    }
}

/// The frames between the panic machinery and this guard.
fn own_frames(backtrace: &str) -> String {
    let lines: Vec<&str> = backtrace.lines().collect();
    let raised = lines.iter().position(|line| line.contains("panic_fmt"));
    let own = lines[raised.map_or(0, |at| at + 1)..].iter().copied();
    let own = own.skip_while(|line| line.trim_start().starts_with("at "));
    let own = own.take_while(|line| !line.contains("do_call"));
    own.collect::<Vec<_>>().join("\n")
}
