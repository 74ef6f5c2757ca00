//! The byte that an agent keeps for each part of its tree.

use keel::standard::behavior::Status;

/// A [`Standing`] and some flags.
#[derive(Clone, Copy, Default)]
pub struct Mark(pub u8);

/// How a node last fared, or what a condition last answered.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Unknown,
    Running,
    Success,
    Failure,
    Aborted,
    /// A condition or a gate kept it from starting.
    Blocked,
}

impl Mark {
    const STANDING: u8 = 7;
    /// It has ended during its parent's present run.
    pub const ENDED: u8 = 8;
    /// Its claim to take over from a sibling held when last looked at. Only a new claim counts.
    pub const CLAIMED: u8 = 16;
    /// It started in the frame in which the tree was last walked.
    pub const STARTED: u8 = 32;

    #[inline]
    pub fn standing(self) -> Standing {
        use Standing::{Aborted, Blocked, Failure, Running, Success, Unknown};
        [
            Unknown, Running, Success, Failure, Aborted, Blocked, Unknown, Unknown,
        ][usize::from(self.0 & Self::STANDING)]
    }

    pub fn standing_as(self, standing: Standing) -> Self {
        Self(self.0 & !Self::STANDING | standing as u8)
    }

    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    pub fn with(self, flags: u8, on: bool) -> Self {
        Self(if on { self.0 | flags } else { self.0 & !flags })
    }
}

impl From<Status> for Standing {
    fn from(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Failure => Self::Failure,
            Status::Running => Self::Running,
        }
    }
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Running => "running",
            Self::Success => "success",
            Self::Failure => "failure",
            Self::Aborted => "abort",
            Self::Blocked => "blocked",
        }
    }
}
