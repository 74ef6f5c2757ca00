//! What the `scripting` module does for scripts of any language.

use super::host::Part;
use crate::standard::render::Line;
use crate::standard::window::Cursor;
use crate::{Context, Data, Entity, Result, Value, service};

/// Other scripts, timers, messages and debug drawing. A `class` is named without `script.`.
#[service(name = "scripting", version = 1)]
pub trait Scripting {
    /// The public fields of an entity's script as they are now; null if it has no such script.
    fn fields(&self, ctx: &Context, entity: Entity, class: &str) -> Result<Value>;
    /// Writes some public fields of an entity's script at once, adding the script if it is missing.
    fn set_fields(&self, ctx: &Context, entity: Entity, class: &str, fields: &Value) -> Result<()>;
    /// Sends a message to an entity's scripts, or with no entity to every script.
    fn send(&self, ctx: &Context, from: Entity, to: Entity, name: &str, value: Value)
    -> Result<()>;
    /// Starts a timer of a script, or with an empty class of all the entity's scripts. It replaces
    /// that script's timer of the same name.
    fn start_timer(&self, ctx: &Context, entity: Entity, class: &str, timer: Timer) -> Result<()>;
    /// Stops such a timer, if it is running.
    fn cancel_timer(&self, ctx: &Context, entity: Entity, class: &str, name: &str) -> Result<()>;
    /// Draws lines: from a step until the next step, and otherwise for this frame.
    fn draw(&self, ctx: &Context, lines: &[Line]) -> Result<()>;
    /// Changes how the cursor behaves. Without a window, and in a replay, it does nothing.
    fn set_cursor(&self, ctx: &Context, cursor: Cursor) -> Result<()>;
    /// For a language: a part of a script, packed; unset if the entity lacks the script. `shape` is
    /// the caller's two records, public and private, packed, and must have the class's layout.
    fn row(
        &self,
        ctx: &Context,
        entity: Entity,
        class: &str,
        shape: &[u8],
        part: Part,
    ) -> Result<Option<Vec<u8>>>;
    /// For a language: writes what `row` gave. A script that has not started takes no private part.
    fn set_row(
        &self,
        ctx: &Context,
        entity: Entity,
        class: &str,
        part: Part,
        row: &[u8],
    ) -> Result<()>;
    /// For a language that is about to replace its code, between steps: saves every instance. The
    /// command `script.refresh` then makes them again.
    fn hold(&self, ctx: &Context) -> Result<()>;
    /// For a language: logs what its last build found, and keeps that for `script.errors`.
    fn report(&self, ctx: &Context, language: &str, diagnostics: Vec<Diagnostic>) -> Result<()>;
}

/// Calls a script's `timer`, before the `update` of the step in which it is due.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Timer {
    /// What the callback is given.
    pub name: String,
    /// How long it takes, to the nearest step and at least one.
    #[keel(unit = "s", min = 0)]
    pub seconds: f32,
    /// Whether it starts again each time.
    pub repeat: bool,
}

/// An error or a warning from a compiler.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Diagnostic {
    /// The file, from the project's folder; empty if it is about no file.
    pub file: String,
    /// From 1; zero if unknown.
    pub line: u32,
    /// From 1; zero if unknown.
    pub column: u32,
    /// What is wrong.
    pub message: String,
    /// Whether it failed the build.
    pub error: bool,
}
