//! The window, and its keyboard and pointer.
//!
//! The module is pinned: a window system's connection cannot be handed to new code.
#![forbid(unsafe_code)]

mod commands;
mod events;
mod handles;
mod native;
#[cfg(all(unix, not(target_os = "macos")))]
mod presenting;

use keel::prelude::*;
use keel::standard::window::{CloseGuard, CursorShape, Exposed};
use keel::standard::window::{Cursor, FileDropped, Handles, Mode, Size, Window};
use keel::standard::window::{WindowKey, WindowPointer, WindowText};
use tracing::subscriber::{NoSubscriber, with_default};

use native::{NativeWindow, Settings};

impl Module for NativeWindow {
    fn declare(module: &mut Declaration<Self>) {
        module.pinned();
        module.settings::<Settings>();
        module.provides::<dyn Window>();
        module.sends::<WindowKey>();
        module.sends::<WindowPointer>();
        module.sends::<WindowText>();
        module.sends::<FileDropped>();
        module.sends::<Exposed>();
        module.uses::<dyn CloseGuard>();
        let doc = "Gives the window's size, scale, mode and cursor.";
        module.command(Command::query("window.get", doc), Self::get_command);
        let doc = "Changes the window's mode or cursor.";
        module.command(Command::effect("window.set", doc), Self::set_command);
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
        // Only some window systems shrink a window that is minimised.
        Ok(match self.events.hidden {
            true => Size::default(),
            false => self.events.size,
        })
    }

    fn cursor(&self, _: &Context) -> Result<Cursor> {
        Ok(self.events.cursor)
    }

    fn set_cursor(&mut self, _: &Context, cursor: Cursor) -> Result<()> {
        self.events.cursor = cursor;
        self.apply_cursor();
        Ok(())
    }

    fn scale(&self, _: &Context) -> Result<f32> {
        Ok(self.window.scale_factor() as f32)
    }

    fn mode(&self, _: &Context) -> Result<Mode> {
        Ok(self.current_mode())
    }

    fn set_mode(&mut self, _: &Context, mode: Mode) -> Result<()> {
        self.apply_mode(mode);
        Ok(())
    }

    fn set_composing(&mut self, _: &Context, allowed: bool) -> Result<()> {
        self.window.set_ime_allowed(allowed);
        Ok(())
    }

    fn set_title(&mut self, _: &Context, title: Option<String>) -> Result<()> {
        self.apply_title(title.as_deref());
        Ok(())
    }

    fn set_cursor_shape(&mut self, _: &Context, shape: CursorShape) -> Result<()> {
        self.apply_cursor_shape(shape);
        Ok(())
    }

    fn clipboard(&mut self, _: &Context) -> Result<String> {
        Ok(self.open_clipboard()?.get_text().unwrap_or_default())
    }

    fn set_clipboard(&mut self, _: &Context, text: &str) -> Result<()> {
        self.open_clipboard()?.set_text(text).map_err(Error::new)
    }

    #[cfg(all(unix, not(target_os = "macos")))]
    fn present(&mut self, _: &Context, picture: &keel::standard::assets::Texture) -> Result<()> {
        let presenter = match &mut self.presenter {
            Some(presenter) => presenter,
            none => none.insert(presenting::Presenter::connect(handles::of(&self.window)?)?),
        };
        presenter.present(picture)
    }
}

keel::module!(NativeWindow, "window");
