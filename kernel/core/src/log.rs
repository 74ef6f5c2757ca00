//! The last entries of the log, for consoles. The log is the process's, and so are these.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use keel_abi::Data;

const MAX_ENTRIES: usize = 5000;
/// The most bytes that are kept of one.
const MAX_TEXT: usize = 16 << 10;

static ENTRIES: Mutex<VecDeque<Entry>> = Mutex::new(VecDeque::new());

#[derive(Data, Clone, Default)]
pub struct Entry {
    /// Counts from 1.
    number: u64,
    level: String,
    module: String,
    text: String,
}

/// Keeps an entry for `kernel.log`. Whoever writes the log calls this, from any thread.
pub fn keep_log_entry(level: &str, module: &str, text: &str) {
    let text = &text[..text.floor_char_boundary(MAX_TEXT)];
    let mut entries = ENTRIES.lock().unwrap_or_else(PoisonError::into_inner);
    let number = entries.back().map_or(1, |last| last.number + 1);
    if entries.len() == MAX_ENTRIES {
        entries.pop_front();
    }
    entries.push_back(Entry {
        number,
        level: level.to_owned(),
        module: module.to_owned(),
        text: text.to_owned(),
    });
}

pub fn after(number: u64) -> Vec<Entry> {
    let entries = ENTRIES.lock().unwrap_or_else(PoisonError::into_inner);
    let first = entries.partition_point(|entry| entry.number <= number);
    entries.range(first..).cloned().collect()
}
