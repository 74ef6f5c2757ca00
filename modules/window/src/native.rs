//! Opening the window and keeping it alive, with winit.

use std::fmt::Display;
use std::mem;
use std::time::Duration;

use keel::prelude::*;
use keel::standard::window::{CloseGuard, Cursor, CursorShape, Exposed, Mode};
use winit::dpi::LogicalSize;
use winit::event_loop::EventLoop;
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{CursorGrabMode, CursorIcon, Fullscreen, Window};

use crate::events::{Event, Events};

#[derive(Data, Clone)]
pub struct Settings {
    /// The text of the title bar.
    #[keel(default = "Keel".to_owned())]
    title: String,
    /// The width of the inside, before the desktop's scaling.
    #[keel(default = 1280, min = 1, max = 8192, unit = "px")]
    width: u32,
    /// The height of the inside, before the desktop's scaling.
    #[keel(default = 720, min = 1, max = 8192, unit = "px")]
    height: u32,
    /// `windowed`, `minimized`, `maximized` or `fullscreen`.
    mode: Mode,
    /// `free`, `hidden`, or `locked` for mouse look.
    cursor: Cursor,
}

impl Settings {
    fn size(&self) -> LogicalSize<u32> {
        LogicalSize::new(self.width, self.height)
    }
}

pub struct NativeWindow {
    pub window: Window,
    pub events: Events,
    event_loop: EventLoop<()>,
    settings: Settings,
    /// Made when it is first used.
    clipboard: Option<arboard::Clipboard>,
    /// Likewise.
    #[cfg(all(unix, not(target_os = "macos")))]
    pub presenter: Option<crate::presenting::Presenter>,
}

impl NativeWindow {
    pub fn open(settings: Settings) -> Result<Self> {
        let event_loop = EventLoop::new().map_err(no_window)?;
        let attributes = Window::default_attributes()
            .with_title(&settings.title)
            .with_inner_size(settings.size());
        #[expect(deprecated, reason = "only phones must wait for the loop to resume")]
        let window = event_loop.create_window(attributes).map_err(no_window)?;
        let mut events = Events::default();
        events.resize(window.inner_size());
        events.cursor = settings.cursor;
        let opened = Self {
            window,
            events,
            event_loop,
            settings,
            clipboard: None,
            #[cfg(all(unix, not(target_os = "macos")))]
            presenter: None,
        };
        opened.apply_mode(opened.settings.mode);
        opened.apply_cursor();
        Ok(opened)
    }

    /// Sends on all that has happened since the last frame.
    pub fn pump(&mut self, ctx: &Context) -> Result<()> {
        let status = (self.event_loop).pump_app_events(Some(Duration::ZERO), &mut self.events);
        if matches!(status, PumpStatus::Exit(_)) {
            // The window system has gone away.
            self.events.queue.push(Event::Closed);
        }
        if self.events.hidden {
            self.notice_hiding();
        }
        for event in mem::take(&mut self.events.queue) {
            match event {
                Event::Key(key) => ctx.send(&key)?,
                Event::Pointer(pointer) => ctx.send(&pointer)?,
                Event::Text(text) => ctx.send(&text)?,
                Event::File(file) => ctx.send(&file)?,
                Event::FocusChanged => {
                    self.apply_cursor();
                    self.notice_hiding();
                }
                Event::VisibilityChanged => self.notice_hiding(),
                Event::Exposed => ctx.send(&Exposed {
                    ..Default::default()
                })?,
                Event::CloseRequested if is_guarded(ctx)? => {}
                Event::CloseRequested | Event::Closed => {
                    drop(ctx.command("kernel.quit", &Value::Null)?)
                }
            }
        }
        Ok(())
    }

    /// Applies only what was edited, so that a size the player has dragged outlasts a swap.
    pub fn follow_settings(&mut self, ctx: &Context) -> Result<()> {
        let old = mem::replace(&mut self.settings, ctx.settings()?);
        if old.title != self.settings.title {
            self.window.set_title(&self.settings.title);
        }
        if old.size() != self.settings.size()
            && let Some(size) = self.window.request_inner_size(self.settings.size())
        {
            self.events.resize(size);
        }
        if old.mode != self.settings.mode {
            self.apply_mode(self.settings.mode);
        }
        if old.cursor != self.settings.cursor {
            self.events.cursor = self.settings.cursor;
            self.apply_cursor();
        }
        Ok(())
    }

    pub fn apply_title(&self, title: Option<&str>) {
        self.window.set_title(title.unwrap_or(&self.settings.title));
    }

    pub fn apply_cursor_shape(&self, shape: CursorShape) {
        self.window.set_cursor(match shape {
            CursorShape::Text => CursorIcon::Text,
            CursorShape::Hand => CursorIcon::Pointer,
            CursorShape::Move => CursorIcon::Move,
            CursorShape::ResizeAcross => CursorIcon::EwResize,
            CursorShape::ResizeDown => CursorIcon::NsResize,
            CursorShape::ResizeCorner => CursorIcon::NwseResize,
            _ => CursorIcon::Default,
        });
    }

    pub fn open_clipboard(&mut self) -> Result<&mut arboard::Clipboard> {
        Ok(match &mut self.clipboard {
            Some(clipboard) => clipboard,
            none => none.insert(arboard::Clipboard::new().map_err(Error::new)?),
        })
    }

    pub fn current_mode(&self) -> Mode {
        if self.window.is_minimized() == Some(true) {
            Mode::Minimized
        } else if self.window.fullscreen().is_some() {
            Mode::Fullscreen
        } else if self.window.is_maximized() {
            Mode::Maximized
        } else {
            Mode::Windowed
        }
    }

    /// Minimising leaves the rest as it is, so that the window comes back as it went.
    pub fn apply_mode(&self, mode: Mode) {
        if mode == self.current_mode() {
            return;
        }
        self.window.set_minimized(mode == Mode::Minimized);
        if mode != Mode::Minimized {
            let fullscreen = (mode == Mode::Fullscreen).then_some(Fullscreen::Borderless(None));
            self.window.set_fullscreen(fullscreen);
            self.window.set_maximized(mode == Mode::Maximized);
        }
    }

    /// No event says that a window was minimised or restored, but others come with it.
    fn notice_hiding(&mut self) {
        self.events.hidden = self.window.is_minimized() == Some(true);
    }

    /// A window without the focus lets go of the cursor, and takes it again with the focus.
    pub fn apply_cursor(&self) {
        let cursor = self.events.cursor;
        let grab = |mode| self.window.set_cursor_grab(mode);
        let grabbed = match cursor == Cursor::Locked && self.events.focused {
            // X11 can only confine.
            true => grab(CursorGrabMode::Locked).or_else(|_| grab(CursorGrabMode::Confined)),
            false => grab(CursorGrabMode::None),
        };
        if let Err(error) = grabbed {
            keel::warn!("the window system refused the cursor mode {cursor:?}: {error}");
        }
        self.window.set_cursor_visible(cursor == Cursor::Free);
    }
}

/// A guard that fails must not leave the user with a window that cannot be closed.
fn is_guarded(ctx: &Context) -> Result<bool> {
    let mut guards = ctx.extensions::<dyn CloseGuard>()?.into_iter();
    Ok(guards.any(|guard| {
        matches!(
            ctx.extension::<dyn CloseGuard>(guard.id).may_close(),
            Ok(false)
        )
    }))
}

fn no_window(cause: impl Display) -> Error {
    // winit starts an OS error with a place in its own source.
    let cause = cause.to_string();
    let placed = cause.strip_prefix("os error at ");
    let cause = (placed.and_then(|rest| rest.split_once(": "))).map_or(&*cause, |split| split.1);
    Error::new(format_args!(
        "cannot open a window ({}); run on a desktop, with DISPLAY or WAYLAND_DISPLAY set, \
         or without one: `keel run headless`, or `--headless` for an exported game",
        cause.trim_end_matches('.')
    ))
}
