//! What a scene is open for.

use crate::Data;

/// What a scene is open for. Each mode activates all that the one before it does, and more.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mode {
    /// An editor is changing it, and no step runs.
    #[default]
    Edit,
    /// Physics and animation run, but no script or AI.
    Simulate,
    /// Everything runs.
    Play,
}
