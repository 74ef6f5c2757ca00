//! The window, and its keyboard and pointer.
//!
//! The module is pinned: a window system's connection cannot be handed to new code.
#![forbid(unsafe_code)]

mod events;
mod handles;
mod native;

use keel::prelude::*;
use keel::standard::window::{Cursor, Handles, Size, Window, WindowKey, WindowPointer};
use tracing::subscriber::{NoSubscriber, with_default};

use native::{NativeWindow, Settings};

impl Module for NativeWindow {
    fn declare(module: &mut Declaration<Self>) {
        module.pinned();
        module.settings::<Settings>();
        module.provides::<dyn Window>();
        module.sends::<WindowKey>();
        module.sends::<WindowPointer>();
        module.system(Phase::Input, Self::pump);
        module.system(Phase::Ready, Self::follow_settings);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let settings = ctx.settings()?;
        // winit reports on the desktop's make-up as it connects, and none of it calls for action.
        with_default(NoSubscriber::new(), || Self::open(settings))
    }
}

impl Window for NativeWindow {
    fn handles(&self, _: &Context) -> Result<Handles> {
        handles::of(&self.window)
    }

    fn size(&self, _: &Context) -> Result<Size> {
        Ok(self.events.size)
    }

    fn cursor(&self, _: &Context) -> Result<Cursor> {
        Ok(self.events.cursor)
    }

    fn set_cursor(&mut self, _: &Context, cursor: Cursor) -> Result<()> {
        self.events.cursor = cursor;
        self.apply_cursor();
        Ok(())
    }
}

keel::module!(NativeWindow, "window");
