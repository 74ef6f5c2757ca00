//! Catches a script's panic with its stack, whatever `RUST_BACKTRACE` says.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::panic;
use std::sync::{Mutex, Once};

use crate::guard::guarded;
use crate::{Error, ErrorKind, Result};

thread_local! {
    static IN_SCRIPT: Cell<bool> = const { Cell::new(false) };
}
static STACK: Mutex<String> = Mutex::new(String::new());

/// Runs callbacks. A panic becomes an error whose later lines are the script's own frames.
#[inline]
pub fn traced(work: impl FnOnce() -> Result<()>) -> Result<()> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install_hook);
    let outer = IN_SCRIPT.replace(true);
    let outcome = guarded(work);
    IN_SCRIPT.set(outer);
    outcome.map_err(|error| match error.kind() {
        ErrorKind::Panicked => with_stack(&error.to_string()),
        _ => error,
    })
}

fn install_hook() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if let (true, Ok(mut stack)) = (IN_SCRIPT.get(), STACK.lock()) {
            *stack = Backtrace::force_capture().to_string();
        }
        report(info);
    }));
}

fn with_stack(report: &str) -> Error {
    let stack = STACK.lock().map(|mut stack| std::mem::take(&mut *stack));
    let stack = stack.unwrap_or_default();
    let frames = stack.lines().skip_while(|line| !line.contains("panic_fmt"));
    let frames = (frames.skip(1)).skip_while(|line| line.trim_start().starts_with("at "));
    let mut lines: Vec<&str> = report.lines().take(1).chain(frames).collect();
    // An inlined frame is named without its path, so the pool is known by its file too.
    let is_pool = |line: &&str| line.contains("keel::script::pool") || line.contains("pool.rs:");
    if let Some(at) = lines.iter().skip(1).position(is_pool) {
        let located = lines[at + 1].trim_start().starts_with("at ");
        lines.truncate(at + usize::from(!located));
    }
    Error::new(lines.join("\n"))
}
