//! The one error that crosses boundaries: a kind for code, and a sentence for people.

use std::fmt;

use crate::Data;

/// A result whose error is Keel's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed, for callers that react differently to each cause.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The work was tried and went wrong.
    #[default]
    Failed,
    /// An argument, file or value is wrong, and nothing was changed.
    Invalid,
    /// No running module provides the service or command.
    Absent,
    /// The provider lacks this optional function, or cannot read this state.
    Unsupported,
    /// The module or column is borrowed further up the call stack.
    Busy,
    /// The module panicked. Only the kernel sees this; a caller gets `Absent`.
    Panicked,
}

/// What went wrong, where, and what to do. Any standard error converts into one with `?`.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// An error of the kind [`ErrorKind::Failed`].
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Failed, message)
    }

    /// An error of the kind [`ErrorKind::Invalid`].
    pub fn invalid(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Invalid, message)
    }

    /// An error of the given kind.
    #[cold]
    pub fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self { kind, message }
    }

    /// The cause, for code.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error as `place: message`.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::of(self.kind, format_args!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}: {}", self.kind, self.message)
    }
}

// `Error` is not a `std::error::Error` itself, or this would overlap with `From<T> for T`.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
