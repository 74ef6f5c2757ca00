//! The table between the `scripting` module and a language. Only a language's module needs it.
//!
//! A host holds instances and runs their code, a class at a time. It declares no state for them:
//! `scripting` reads them for each snapshot, and after a swap or a restore writes them back,
//! matched by field name. `rows` are packed by the record of a [`Part`], one after another.
//!
//! Calls re-enter. While a callback runs, `read` and `write` may come for other instances, of the
//! same class too; for the running one a host may answer `Busy`. No other function is called then.

use super::{Note, Touch};
use crate::standard::perception::Percept;
use crate::{Context, Data, Entity, Result, Type, service};

/// The extension point of script languages. Its `info` is a [`HostInfo`].
#[service(name = "script.host", version = 1)]
pub trait ScriptHost {
    /// The classes that it has now. It is asked when modules change, and by `script.refresh`.
    fn classes(&self, ctx: &Context) -> Result<Vec<ClassInfo>>;
    /// Drops a class's instances without a callback, and marks the class `adopted`.
    fn reset(&self, ctx: &Context, class: &str) -> Result<()>;
    /// Makes an instance with default fields for each entity. They come in order of id.
    fn add(&self, ctx: &Context, class: &str, entities: &[Entity]) -> Result<()>;
    /// Drops instances without a callback. They come in order of id.
    fn remove(&self, ctx: &Context, class: &str, entities: &[Entity]) -> Result<()>;
    /// Leaves instances out of `tick` for as long as they last.
    fn halt(&self, ctx: &Context, class: &str, entities: &[Entity]) -> Result<()>;
    /// The rows of these instances, or with none given, of all in order of entity id. Only
    /// the latter is saved. A field whose name starts with `$` is saved and never shown.
    fn read(&self, ctx: &Context, class: &str, part: Part, entities: &[Entity]) -> Result<Vec<u8>>;
    /// Sets the fields of instances in place. After a swap or a restore, every class's instances
    /// are added before any is written, so a reference to another script can be resolved.
    fn write(
        &self,
        ctx: &Context,
        class: &str,
        part: Part,
        entities: &[Entity],
        rows: &[u8],
    ) -> Result<()>;
    /// Runs `update`, or else `frame`, for each instance that isn't halted, in order of entity id.
    fn tick(&self, ctx: &Context, class: &str, frame: bool) -> Result<Vec<Fault>>;
    /// Runs a callback for each event, in order. After a fault, that instance's other events in
    /// the list are passed over.
    fn notify(&self, ctx: &Context, class: &str, events: &[Event]) -> Result<Vec<Fault>>;
    /// Whether a public field may have changed since this was last asked. If not, none is read.
    fn stirred(&self, _ctx: &Context, _class: &str) -> Result<bool> {
        Ok(true)
    }
}

/// What a [`ScriptHost`] says of itself.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct HostInfo {
    /// Whether its instances change only through this table. If not, their public fields are read
    /// again after each step.
    pub sealed: bool,
}

/// A script class.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct ClassInfo {
    /// Its name, which follows `script.` in the name of its component.
    pub name: String,
    /// What it is for.
    pub doc: String,
    /// Its former names.
    pub was: Vec<String>,
    /// A record of the fields that scenes and the inspector see, with their defaults.
    pub public: Type,
    /// A record of the other fields that survive a reload, with their defaults.
    pub private: Type,
    /// Whether `reset` has been called since this code was loaded. If not, the class's instances
    /// are made again from what was last saved, and those that a fault had stopped run again.
    pub adopted: bool,
}

/// Some of a class's fields.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// Those of [`ClassInfo::public`]. They are read after each batch of callbacks.
    #[default]
    Public,
    /// Those of [`ClassInfo::private`].
    Private,
}

/// A callback other than `update` and `frame`.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each names a function of `Script`")]
pub enum Callback {
    #[default]
    Create,
    Destroy,
    CollisionBegin,
    CollisionEnd,
    OverlapBegin,
    OverlapEnd,
    Message,
    Timer,
    Perceived,
    Lost,
    Forgotten,
}

/// One callback to run.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Event {
    /// The instance's entity.
    pub entity: Entity,
    /// Which callback.
    pub callback: Callback,
    /// For a collision or an overlap.
    pub touch: Option<Touch>,
    /// For a message.
    pub note: Option<Note>,
    /// For a timer, its name.
    pub timer: String,
    /// For a change in what the entity perceives.
    pub percept: Option<Percept>,
}

/// A callback threw, panicked or returned an error. `scripting` logs it and halts the instance.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Fault {
    /// The instance's entity.
    pub entity: Entity,
    /// What went wrong, and then the stack on lines of its own.
    pub message: String,
}
