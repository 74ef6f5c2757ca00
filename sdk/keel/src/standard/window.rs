//! The window, and what its keyboard and pointer do.

use glam::Vec2;

use super::assets::Texture;
use crate::{Context, Data, Error, ErrorKind, Message, Result, service};

/// The game's window. A headless game has no provider.
#[service(name = "window", version = 1)]
pub trait Window {
    /// What a graphics API needs to draw in the window. The handles stay good for as long as any
    /// module that isn't pinned runs.
    fn handles(&self, ctx: &Context) -> Result<Handles>;
    /// The size of the area to draw in.
    fn size(&self, ctx: &Context) -> Result<Size>;
    /// How the cursor behaves.
    fn cursor(&self, ctx: &Context) -> Result<Cursor>;
    /// Changes how the cursor behaves.
    fn set_cursor(&mut self, ctx: &Context, cursor: Cursor) -> Result<()>;
    /// How many real pixels the desktop uses for one of its own: 2 on many a dense display.
    fn scale(&self, ctx: &Context) -> Result<f32>;
    /// How much of the desktop it takes.
    fn mode(&self, ctx: &Context) -> Result<Mode>;
    /// Asks the desktop for another mode. The size follows a moment later.
    fn set_mode(&mut self, ctx: &Context, mode: Mode) -> Result<()>;
    /// Lets an input method compose text, as for Chinese. It then takes keys from the game, so
    /// allow it only while the player is typing.
    fn set_composing(&mut self, ctx: &Context, allowed: bool) -> Result<()>;
    /// Changes the text of the title bar, or with `None` gives it back to the settings.
    fn set_title(&mut self, ctx: &Context, title: Option<String>) -> Result<()>;
    /// Changes what the cursor looks like.
    fn set_cursor_shape(&mut self, ctx: &Context, shape: CursorShape) -> Result<()>;
    /// The text on the desktop's clipboard; empty if there is none.
    fn clipboard(&mut self, ctx: &Context) -> Result<String>;
    /// Puts text on the desktop's clipboard.
    fn set_clipboard(&mut self, ctx: &Context, text: &str) -> Result<()>;
    /// Shows a picture at the window's top left, for a renderer that uses no graphics API.
    fn present(&mut self, _ctx: &Context, _picture: &Texture) -> Result<()> {
        let cause = "this provider of `window` shows no pictures from memory";
        Err(Error::of(ErrorKind::Unsupported, cause))
    }
}

/// An extension point for modules that hold unsaved work.
#[service(name = "window.close_guard", version = 1)]
pub trait CloseGuard {
    /// The user wants to close the window. A guard that answers `false` keeps the run going, and
    /// ends it later with `kernel.quit`. It cannot call [`Window`] from here.
    fn may_close(&self, ctx: &Context) -> Result<bool>;
}

/// What the cursor looks like.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CursorShape {
    /// The usual arrow.
    #[default]
    Arrow,
    /// Over text that can be edited.
    Text,
    /// Over a link.
    Hand,
    /// Over what moves every way.
    Move,
    /// Over an edge that moves left and right.
    ResizeAcross,
    /// Over an edge that moves up and down.
    ResizeDown,
    /// Over a corner.
    ResizeCorner,
}

/// A window system.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// X11: a `Display *` and a `Window`.
    #[default]
    Xlib,
    /// Wayland: a `wl_display *` and a `wl_surface *`.
    Wayland,
    /// Windows: an `HINSTANCE` and an `HWND`.
    Win32,
    /// macOS: no display, and an `NSView *`.
    AppKit,
}

/// The window system's own handles, as plain numbers.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handles {
    /// Says what the numbers are.
    pub platform: Platform,
    /// The connection to the window system.
    pub display: u64,
    /// The window.
    pub window: u64,
    /// The screen's number, on X11.
    pub screen: i32,
}

/// The size of the window's inside. A side may be zero while it is minimised.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// In the screen's real pixels.
    pub width: u32,
    /// In the screen's real pixels.
    pub height: u32,
}

/// How much of the desktop the window takes.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Its own size.
    #[default]
    Windowed,
    /// None. The game goes on, and nothing is drawn.
    Minimized,
    /// All but the desktop's bars.
    Maximized,
    /// The whole display, at the display's resolution.
    Fullscreen,
}

/// How the cursor behaves over the window.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// Seen, and free to leave.
    #[default]
    Free,
    /// Unseen, and free to leave.
    Hidden,
    /// Unseen and held, so that the pointer's motion never meets the screen's edge.
    Locked,
}

/// A key or a pointer button of a real device went down or up. The `input` module turns it into
/// [`KeyChanged`](super::input::KeyChanged), which is what gameplay listens to.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq, Eq)]
#[keel(name = "window.key", presentation)]
pub struct WindowKey {
    /// Its place on the keyboard, as the web names it (`KeyW`), or a button (`MouseLeft`).
    pub key: String,
    /// Whether it went down. A held key does not repeat.
    pub down: bool,
    /// The character on the key in the keyboard's own layout, if it has one. Shortcuts go by it.
    pub legend: String,
}

/// The real pointer moved or scrolled. The `input` module turns it into
/// [`Pointer`](super::input::Pointer).
#[keel_macros::open]
#[derive(Message, Clone, Copy, Debug, Default, PartialEq)]
#[keel(name = "window.pointer", presentation)]
pub struct WindowPointer {
    /// In pixels from the window's top left.
    pub position: Vec2,
    /// How far it moved, also while the cursor is locked.
    pub motion: Vec2,
    /// How far the wheel turned, in lines; +Y is away from the player.
    pub scroll: Vec2,
}

/// The real keyboard typed text. The `input` module turns it into [`Typed`](super::input::Typed).
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq, Eq)]
#[keel(name = "window.text", presentation)]
pub struct WindowText {
    /// What was typed.
    pub text: String,
}

/// A file or folder was dropped on the window.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq, Eq)]
#[keel(name = "window.file", presentation)]
pub struct FileDropped {
    /// Its absolute path.
    pub path: String,
}

/// The window system has lost some of the picture, so one that is not drawn each frame must be now.
#[keel_macros::open]
#[derive(Message, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[keel(name = "window.exposed", presentation)]
pub struct Exposed {}
