//! What is wrong with a value, and where in it.

use std::fmt;

use crate::Error;

/// One step from a value into a part of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Into a map's entry.
    Key(String),
    /// Into a list's item.
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// A fault in a value. [`yaml::Document::explain`](crate::yaml::Document::explain) adds the line.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// From the outermost value to the faulty one.
    pub path: Vec<Step>,
    /// The cause.
    pub message: String,
}

impl Problem {
    /// A fault in the value itself.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            path: Vec::new(),
            message: message.to_string(),
        }
    }

    /// The same fault, seen from one level further out.
    #[must_use]
    pub fn within(mut self, step: impl Into<Step>) -> Self {
        self.path.insert(0, step.into());
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.path.iter().enumerate() {
            match step {
                Step::Key(key) if position == 0 => write!(formatter, "{key}")?,
                Step::Key(key) => write!(formatter, ".{key}")?,
                Step::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        let separator = if self.path.is_empty() { "" } else { ": " };
        write!(formatter, "{separator}{}", self.message)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::invalid(problem)
    }
}
