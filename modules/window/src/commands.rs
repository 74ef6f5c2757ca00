//! The window service, for tools and scripts.

use keel::prelude::*;
use keel::standard::window::{Cursor, Mode, Size, Window};

use crate::native::NativeWindow;

#[derive(Data, Clone, Default)]
pub struct Change {
    /// `windowed`, `minimized`, `maximized` or `fullscreen`.
    mode: Option<Mode>,
    /// `free`, `hidden` or `locked`.
    cursor: Option<Cursor>,
}

#[derive(Data, Clone, Default)]
pub struct Status {
    /// The inside, in real pixels.
    size: Size,
    /// How many real pixels the desktop uses for one of its own.
    scale: f32,
    /// How much of the desktop it takes.
    mode: Mode,
    /// How the cursor behaves.
    cursor: Cursor,
}

impl NativeWindow {
    pub fn get_command(&self, ctx: &Context, (): ()) -> Result<Status> {
        Ok(Status {
            size: self.size(ctx)?,
            scale: self.scale(ctx)?,
            mode: self.mode(ctx)?,
            cursor: self.cursor(ctx)?,
        })
    }

    pub fn set_command(&mut self, ctx: &Context, change: Change) -> Result<()> {
        (change.mode).map_or(Ok(()), |mode| self.set_mode(ctx, mode))?;
        (change.cursor).map_or(Ok(()), |cursor| self.set_cursor(ctx, cursor))
    }
}
