//! The typed keys that an agent's tree decides by.

use crate::script::Api;
use crate::{Context, Data, Entity, Result, Value, service};

/// Reads and writes any agent's blackboard, also from inside a node.
///
/// A key has the type that its tree declares, and a value is spelt as [`Data::to_value`] spells
/// it. An unknown key or a value of another type is an error. Only a step or an edit may write.
#[service(name = "blackboards", version = 1)]
pub trait Blackboards {
    /// The value of one of an agent's keys.
    fn get(&self, ctx: &Context, agent: Entity, key: &str) -> Result<Value>;
    /// Writes one of an agent's keys; a shared one, for its whole team.
    fn set(&self, ctx: &Context, agent: Entity, key: &str, value: &Value) -> Result<()>;
    /// Writes one key of many agents, each with its own value. An entity that runs no tree, or
    /// whose tree lacks the key, is passed over.
    fn set_all(&self, ctx: &Context, key: &str, agents: &[Entity], values: &[Value]) -> Result<()>;
    /// An agent's keys; none for an entity that has no tree.
    fn keys(&self, ctx: &Context, agent: Entity) -> Result<Vec<KeyInfo>>;
    /// The value of a key that a team shares.
    fn team_get(&self, ctx: &Context, team: &str, key: &str) -> Result<Value>;
    /// Writes a key that a team shares.
    fn team_set(&self, ctx: &Context, team: &str, key: &str, value: &Value) -> Result<()>;
}

impl BlackboardsClient<'_> {
    /// A key as a `bool`, a number, a `String`, a `Vec3` or an `Entity`.
    pub fn read<T: Data>(&self, agent: Entity, key: &str) -> Result<T> {
        T::from_value(&self.get(agent, key)?).map_err(|error| error.at(format_args!("key `{key}`")))
    }

    /// Writes a key from any of those types.
    pub fn write(&self, agent: Entity, key: &str, value: &impl Data) -> Result<()> {
        self.set(agent, key, &value.to_value())
    }
}

/// Blackboards.
impl Api<'_> {
    /// Every agent's keys.
    pub fn blackboards(&self) -> BlackboardsClient<'_> {
        self.context().service::<dyn Blackboards>()
    }

    /// One of its own keys.
    pub fn key<T: Data>(&self, key: &str) -> Result<T> {
        self.blackboards().read(self.entity(), key)
    }

    /// Writes one of its own keys.
    pub fn set_key(&self, key: &str, value: &impl Data) -> Result<()> {
        self.blackboards().write(self.entity(), key, value)
    }
}

/// What a key holds.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyType {
    /// True or false.
    #[default]
    Bool,
    /// An `i64`.
    Int,
    /// An `f32`.
    Float,
    /// Text.
    String,
    /// A `Vec3`. Two numbers are taken as X and Y.
    Vector,
    /// An entity, or none.
    Entity,
}

/// One key of a blackboard.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct KeyInfo {
    /// Its name.
    pub name: String,
    /// Its type.
    pub r#type: KeyType,
    /// Whether a team has it in common.
    pub shared: bool,
    /// What it holds now.
    pub value: Value,
}
