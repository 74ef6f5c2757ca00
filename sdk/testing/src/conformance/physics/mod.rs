//! The cases for physics. Each is written for 3D, in the XY plane, and `space` flattens it for 2D.

mod contacts;
mod continuity;
mod machines;
mod motion;
mod queries;
mod shapes;
mod space;

use super::case::Case;

pub use shapes::{CASES_2D, CASES_3D};

pub const CASES: &[&[Case]] = &[
    motion::CASES,
    contacts::CASES,
    queries::CASES,
    continuity::CASES,
    machines::CASES,
    shapes::CASES,
];
