//! Replay files: writing the recording to one, and playing one back.

pub mod format;
mod playback;
mod save;

use std::path::PathBuf;

use keel::Context;

pub use playback::{Playback, Purpose};

/// A typed path, from the project.
pub fn locate(ctx: &Context, path: &str) -> PathBuf {
    ctx.project().join(path.replace('\\', "/"))
}
