//! The lines that the console shows.

use std::collections::VecDeque;

use keel::prelude::*;

use crate::gui::icons;
use crate::gui::theme::{self, Rgba};
use crate::{Editor, params};

const MAX_LINES: usize = 10_000;
/// The most lines that are kept of one entry, such as a command's result.
const MAX_ENTRY: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Error,
    Warning,
    Info,
    /// A command that was entered, which no level's switch hides.
    Typed,
}

/// One line of an entry.
pub struct Line {
    pub level: Level,
    /// The module, the file or the command that it comes from.
    pub source: String,
    pub text: String,
    pub is_first: bool,
}

#[derive(Default)]
pub struct Log {
    pub lines: VecDeque<Line>,
    /// The last builds' errors and warnings, which stay below the rest until they are mended.
    pub problems: Vec<Line>,
    /// The number of the last entry that was read of the kernel's log.
    read: u64,
}

impl Level {
    pub fn look(self) -> (&'static str, Rgba) {
        match self {
            Self::Error => (icons::CIRCLE_X, theme::ERROR),
            Self::Warning => (icons::TRIANGLE_ALERT, theme::WARNING),
            Self::Info => (icons::INFO, theme::TEXT),
            Self::Typed => (icons::CHEVRON_RIGHT, theme::ACCENT),
        }
    }
}

impl Log {
    pub fn add(&mut self, level: Level, source: &str, text: &str) {
        self.lines.extend(split(level, source, text));
        self.lines
            .drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    pub fn follow(&mut self, editor: Editor) -> Result<()> {
        for entry in editor
            .call("kernel.log", params! { after: self.read })?
            .items()
        {
            let level = match text_of(entry, "level") {
                "error" => Level::Error,
                "warning" => Level::Warning,
                _ => Level::Info,
            };
            self.add(level, text_of(entry, "module"), text_of(entry, "text"));
            self.read = u64::from_value(entry.get("number").unwrap_or(&Value::Null))?;
        }
        // A project may have no scripting.
        let problems = editor
            .call("script.errors", Value::Null)
            .unwrap_or_default();
        self.problems = problems.items().iter().flat_map(problem).collect();
        Ok(())
    }
}

fn problem(found: &Value) -> Vec<Line> {
    let level = if found.get("error") == Some(&Value::Bool(true)) {
        Level::Error
    } else {
        Level::Warning
    };
    let [line, column] =
        ["line", "column"].map(|key| found.get(key).map(Value::summary).unwrap_or_default());
    let text = match (text_of(found, "file"), text_of(found, "message")) {
        ("", message) => message.to_owned(),
        (file, message) => format!("{file}:{line}:{column}: {message}"),
    };
    split(
        level,
        &format!("{} build", text_of(found, "language")),
        &text,
    )
}

fn text_of<'a>(entry: &'a Value, key: &str) -> &'a str {
    entry.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn split(level: Level, source: &str, text: &str) -> Vec<Line> {
    let more = text
        .lines()
        .count()
        .checked_sub(MAX_ENTRY + 1)
        .map(|more| format!("… and {} more lines", more + 1));
    let texts = text
        .lines()
        .take(MAX_ENTRY)
        .map(str::to_owned)
        .chain(more)
        .enumerate();
    texts
        .map(|(at, text)| Line {
            level,
            source: source.to_owned(),
            text,
            is_first: at == 0,
        })
        .collect()
}
