//! The tables between the world and its users. Only an implementation of the world needs these;
//! other modules use [`World`](super::World).
//!
//! A `shape` is the packed [`Value`] of a [`ComponentSchema`]: the caller's view. `rows` are packed
//! by it, one after another. `who` is the caller's name in the config.

use super::{Mode, Placement};
use crate::{Asset, Context, Data, Entity, Result, Type, Value, service};

/// A component type, as one module was built.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct ComponentSchema {
    /// The name in scene files and commands.
    pub name: String,
    /// What it is for.
    pub doc: String,
    /// Its former names.
    pub was: Vec<String>,
    /// Raised with a change that needs a migration.
    pub version: u32,
    /// Whether it is left out of hashes and rewinds.
    pub presentation: bool,
    /// Whether it is active only while a module supplies its hooks.
    pub hosted: bool,
    /// Whether it is active only where authority over it is held.
    pub authority: bool,
    /// Whether a server sends it to its clients.
    pub replicated: bool,
    /// The first mode in which it is active.
    pub starts_in: Mode,
    /// A record of its fields.
    pub ty: Type,
}

impl ComponentSchema {
    /// The `shape` of this view. It goes with every call, so the world needs no memory of a caller,
    /// and it leaves out the docs to stay short.
    pub fn shape(mut self) -> Vec<u8> {
        self.doc.clear();
        if let Type::Record(fields) = &mut self.ty {
            fields.iter_mut().for_each(|field| field.doc.clear());
        }
        self.to_value().to_bytes()
    }
}

/// The store of entities and components.
#[service(name = "world", version = 1)]
pub trait WorldService {
    /// Makes `count` entities with consecutive ids, and returns the first.
    fn spawn(&self, ctx: &Context, count: u32) -> Result<Entity>;
    /// Makes the entities with these ids that don't exist yet, as a server has numbered them.
    fn spawn_at(&self, ctx: &Context, entities: &[Entity]) -> Result<()>;
    /// Has [`WorldService::spawn`] count from at least here, in this scene and in later ones.
    fn reserve_ids(&self, ctx: &Context, below: u64) -> Result<()>;
    /// Whether authority over a component is held here.
    fn has_authority(&self, ctx: &Context, component: &str, entity: Entity) -> Result<bool>;
    /// Grants or revokes it.
    fn set_authority(
        &self,
        ctx: &Context,
        component: &str,
        entity: Entity,
        held: bool,
    ) -> Result<()>;
    /// Sets whether writes need no authority, at most until the phase settles. Gives what it was.
    fn set_canonical(&self, ctx: &Context, canonical: bool) -> Result<bool>;
    /// The entity with this id or unique name.
    fn resolve(&self, ctx: &Context, reference: &Value) -> Result<Entity>;
    /// Removes entities and their descendants when the phase settles.
    fn despawn(&self, ctx: &Context, entities: &[Entity]) -> Result<()>;
    /// An entity's name, tags and parent, if it exists.
    fn identity(&self, ctx: &Context, entity: Entity) -> Result<Option<Identity>>;
    /// Replaces an entity's name, tags and parent.
    fn set_identity(&self, ctx: &Context, entity: Entity, identity: Identity) -> Result<()>;
    /// The entities with a name, in order of id.
    fn named(&self, ctx: &Context, name: &str) -> Result<Vec<Entity>>;
    /// The entities with a tag, in order of id.
    fn tagged(&self, ctx: &Context, tag: &str) -> Result<Vec<Entity>>;
    /// An entity's children, in order of id.
    fn children(&self, ctx: &Context, entity: Entity) -> Result<Vec<Entity>>;
    /// Where each entity is, through its parents.
    fn placements(&self, ctx: &Context, entities: &[Entity]) -> Result<Vec<Placement>>;
    /// For each entity, a packed `Option` of its row.
    fn read(&self, ctx: &Context, shape: &[u8], entities: &[Entity]) -> Result<Vec<u8>>;
    /// Writes a row for each entity, adding the component where it is missing.
    fn write(
        &self,
        ctx: &Context,
        who: &str,
        shape: &[u8],
        entities: &[Entity],
        rows: &[u8],
    ) -> Result<()>;
    /// A component's fields as commands spell them; null if the entity lacks it.
    fn value(&self, ctx: &Context, component: &str, entity: Entity) -> Result<Value>;
    /// Writes some fields of a component, adding it if it is missing.
    fn set_value(
        &self,
        ctx: &Context,
        component: &str,
        entity: Entity,
        fields: &Value,
    ) -> Result<()>;
    /// The entities that have a component, enabled or not, in order of id.
    fn members(&self, ctx: &Context, component: &str) -> Result<Vec<Entity>>;
    /// The stored type of this name, or with an empty name every declared type.
    fn schemas(&self, ctx: &Context, component: &str) -> Result<Vec<ComponentSchema>>;
    /// Whether the scene is being edited, simulated or played.
    fn mode(&self, ctx: &Context) -> Result<Mode>;
    /// Removes a component when the phase settles.
    fn remove(&self, ctx: &Context, component: &str, entity: Entity) -> Result<()>;
    /// For each entity, whether it has the component and that is enabled.
    fn enabled(&self, ctx: &Context, component: &str, entities: &[Entity]) -> Result<Vec<bool>>;
    /// Enables or disables a component.
    fn enable(&self, ctx: &Context, component: &str, entity: Entity, enabled: bool) -> Result<()>;
    /// Stops and starts components when the phase settles.
    fn restart(&self, ctx: &Context, component: &str, entities: &[Entity]) -> Result<()>;
    /// Makes an instance of a prefab, and returns its root.
    fn instantiate(&self, ctx: &Context, prefab: &Asset) -> Result<Entity>;
    /// A value that outlives scene switches; null if unset.
    fn global(&self, ctx: &Context, name: &str) -> Result<Value>;
    /// Sets such a value, or with null removes it.
    fn set_global(&self, ctx: &Context, name: &str, value: Value) -> Result<()>;
    /// Why a component is not active; unset if it is.
    fn why_inactive(
        &self,
        ctx: &Context,
        component: &str,
        entity: Entity,
    ) -> Result<Option<String>>;
    /// What has changed in a component since `who` last asked.
    fn changes(&self, ctx: &Context, who: &str, component: &str) -> Result<Changes>;
    /// The entities that came, went, or changed their name, tags or parent since `who` last asked.
    /// With `whole`, all of them.
    fn outline(&self, ctx: &Context, who: &str, whole: bool) -> Result<Outline>;
    /// The seed of the next generator in a named stream.
    fn random(&self, ctx: &Context, stream: &str) -> Result<u64>;
    /// Lends the columns of a join. They stay where they are until [`WorldService::release`].
    fn lease(&self, ctx: &Context, terms: &[Term], active_only: bool) -> Result<Lease>;
    /// Ends a lease, with what was written through each of its terms.
    fn release(&self, ctx: &Context, who: &str, lease: u32, written: &[Written]) -> Result<()>;
}

/// What an entity has besides components.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Identity {
    /// Its name; empty for none. Names need not be unique.
    pub name: String,
    /// Its tags.
    pub tags: Vec<String>,
    /// The entity that its transform is relative to, or [`Entity::NONE`].
    pub parent: Entity,
}

/// The entities whose component was added, written, enabled, disabled or removed.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Changes {
    /// Set when the world has no record to go by, as on the first call. `entities` then lists all
    /// that have the component, and any other that the caller knows of has lost it.
    pub all: bool,
    /// In order of id.
    pub entities: Vec<Entity>,
}

/// Changes to which entities there are, and to what each has besides components.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Outline {
    /// Set when the world has no record to go by, as on the first call. `entities` then lists all.
    pub all: bool,
    /// In order of id.
    pub entities: Vec<Entity>,
    /// For each of them; unset if it is gone.
    pub identities: Vec<Option<Identity>>,
    /// Those of them that are the root of a prefab's instance.
    pub instances: Vec<Entity>,
}

/// One component of a join.
#[derive(Data, Clone, Debug, Default)]
pub struct Term {
    /// The caller's view of it.
    pub shape: Vec<u8>,
    /// Whether the caller may write it.
    pub mutable: bool,
    /// Whether entities without it are joined too.
    pub optional: bool,
}

/// The row of an optional term in a run of entities that lack it.
pub const NO_ROW: u32 = u32::MAX;

/// Borrowed columns, by address.
#[derive(Data, Clone, Debug, Default)]
pub struct Lease {
    /// Names the lease in its release.
    pub id: u32,
    /// The address of the runs, which are `u32`s. A run is a length and then each term's first
    /// row; it covers that many consecutive rows of each.
    pub runs: u64,
    /// How many runs there are.
    pub run_count: u32,
    /// The address of the entity ids of the first term that isn't optional, by row.
    pub entities: u64,
    /// The terms, as asked for.
    pub terms: Vec<LeasedTerm>,
}

/// One borrowed column.
#[derive(Data, Clone, Debug, Default)]
pub struct LeasedTerm {
    /// For each field of the shape, the address of its values by row: packed if the field's size
    /// is fixed, else a `usize` address and a `usize` length of the packed value.
    pub fields: Vec<u64>,
    /// Whether the release must list the changed rows.
    pub watched: bool,
}

/// What a join wrote through one term.
#[derive(Data, Clone, Debug, Default)]
pub struct Written {
    /// If watched: for each changed row, its `u32` position and a `u64` with a bit for each field.
    pub rows: Vec<u8>,
    /// For each changed field of no fixed size: the `u32` row, the `u32` field, and the value.
    pub cells: Vec<u8>,
}

/// A module's declaration of a component type. Its `info` is a [`Declared`].
#[service(name = "world.component", version = 1)]
pub trait ComponentType {
    /// Runs one hook for each entity.
    fn hook(&self, ctx: &Context, hook: Hook, entities: &[Entity]) -> Result<Vec<HookOutcome>>;
    /// Rewrites the fields of each component from an older version.
    fn migrate(&self, ctx: &Context, from: u32, components: Vec<Value>) -> Result<Vec<Value>>;
}

/// What a module says of a component type.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Declared {
    /// The type, as the module was built.
    pub schema: ComponentSchema,
    /// Whether the module supplies the hooks.
    pub hooks: bool,
}

/// One of the functions of [`Hooks`](super::Hooks).
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hook {
    /// `on_start`.
    #[default]
    Start,
    /// `on_stop`.
    Stop,
    /// `on_live`.
    Live,
    /// `on_dependency`.
    Dependency,
}

/// What a hook answered for one entity.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct HookOutcome {
    /// Why it failed, if it did.
    pub error: Option<String>,
    /// Whether dependents should hear of the change.
    pub pass_on: bool,
}

/// An extension point of the world, for component types that come, change and go while a module
/// runs. Such a type has just the fields given: a value that no longer fits is kept but not used,
/// and one that was at its default follows the new default.
#[service(name = "world.types", version = 1)]
pub trait TypeSource {
    /// The types that it has now. It is asked when modules change, and by `world.retype`.
    fn types(&self, ctx: &Context) -> Result<Vec<ComponentSchema>>;
    /// Runs one hook of one of them for each entity.
    fn hook(
        &self,
        ctx: &Context,
        component: &str,
        hook: Hook,
        entities: &[Entity],
    ) -> Result<Vec<HookOutcome>>;
}
