//! Reports a step that does not return.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use crate::pulse::{DEPTH, Vitals};

/// Looks are counted, not time, so a process that is stopped or asleep as a whole is not hanging.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const LOOKS: u32 = 20;

pub fn start(vitals: &Arc<Vitals>) -> std::io::Result<()> {
    let (vitals, name) = (Arc::downgrade(vitals), "keel-watchdog".to_owned());
    let builder = thread::Builder::new().name(name);
    builder.spawn(move || watch(&vitals)).map(drop)
}

fn watch(vitals: &Weak<Vitals>) {
    let (mut stuck, mut looks) = ([0; DEPTH], 0);
    loop {
        thread::sleep(LOOK_EVERY);
        let Some(vitals) = vitals.upgrade() else {
            return;
        };
        let step = vitals.step.load(Relaxed);
        let calls = vitals.calls.each_ref().map(|call| call.load(Relaxed));
        if step == 0 || calls[0] == 0 || calls[0] != stuck[0] || is_debugged() {
            (stuck, looks) = (calls, 0);
            continue;
        }
        // A loop that calls others is to blame, and not whichever of them it is in just now.
        let returned = stuck.iter_mut().zip(calls).filter(|(a, b)| **a != *b);
        returned.for_each(|(call, _)| *call = 0);
        looks += 1;
        if looks == LOOKS {
            report(&vitals, step, &stuck);
        }
    }
}

fn report(vitals: &Vitals, step: u64, calls: &[u64]) {
    let Ok(names) = vitals.names.lock() else {
        return;
    };
    let calls = calls.iter().take_while(|call| **call != 0);
    let mut chain: Vec<&str> = calls
        .filter_map(|call| Some(&**names.get(*call as u16 as usize)?))
        .collect();
    chain.dedup();
    let (module, seconds) = (
        chain.pop().unwrap_or_default(),
        (LOOK_EVERY * LOOKS).as_secs(),
    );
    let callers: String = chain
        .iter()
        .rev()
        .map(|name| format!(", called by `{name}`"))
        .collect();
    tracing::error!(
        module,
        "step {step} has not returned for {seconds} seconds: it is still in `{module}`{callers}. \
         If it is stuck, attach a debugger to process {} or press Ctrl+C twice",
        std::process::id()
    );
}

/// A debugger may hold the main thread and let this one run.
#[cfg(not(windows))]
pub fn is_debugged() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut tracers = status
        .lines()
        .filter_map(|line| line.strip_prefix("TracerPid:"));
    tracers.any(|tracer| tracer.trim() != "0")
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "a foreign binding")]
pub fn is_debugged() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn IsDebuggerPresent() -> i32;
    }
    IsDebuggerPresent() != 0
}
