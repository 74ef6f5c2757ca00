//! The typed face of the world service.

use std::any::TypeId;
use std::rc::Rc;

use super::provider::{Identity, Outline, WorldService, WorldServiceClient};
use super::{Changes, Component, Mode, Placement, Random};
use crate::{Asset, Context, Data, Entity, Error, Result, Value};

/// Entities and their components. Get one from [`Context::world`].
///
/// Only a step or an edit command may change the simulation; from anywhere else, a write to
/// anything but a presentation component is refused. Entities are always listed in order of id.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub(super) ctx: &'a Context,
}

impl Context {
    /// The world, for a module that declares a component or `requires_world`.
    pub fn world(&self) -> World<'_> {
        World { ctx: self }
    }
}

impl<'a> World<'a> {
    /// Makes an entity with no components.
    pub fn spawn(self) -> Result<Entity> {
        self.service().spawn(1)
    }

    /// Makes many.
    pub fn spawn_all(self, count: u32) -> Result<Vec<Entity>> {
        let first = self.service().spawn(count)?.0;
        Ok((first..first + u64::from(count)).map(Entity).collect())
    }

    /// Makes an instance of a prefab, and returns its root.
    pub fn instantiate(self, prefab: &Asset) -> Result<Entity> {
        self.service().instantiate(prefab)
    }

    /// Removes an entity and its descendants when this phase settles, after their stop hooks.
    pub fn despawn(self, entity: Entity) -> Result<()> {
        self.despawn_all(&[entity])
    }

    /// Removes many. One that is already gone is passed over.
    pub fn despawn_all(self, entities: &[Entity]) -> Result<()> {
        self.service().despawn(entities)
    }

    /// Whether the entity is in the world.
    pub fn exists(self, entity: Entity) -> Result<bool> {
        Ok(self.service().identity(entity)?.is_some())
    }

    /// A copy of a component, enabled or not.
    pub fn get<T: Component>(self, entity: Entity) -> Result<Option<T>> {
        Option::from_bytes(&self.service().read(&self.shape::<T>(), &[entity])?)
    }

    /// The same for many entities, in one call.
    pub fn get_all<T: Component>(self, entities: &[Entity]) -> Result<Vec<Option<T>>> {
        let rows = self.service().read(&self.shape::<T>(), entities)?;
        let mut rows = &rows[..];
        let components = entities.iter().map(|_| Ok(Option::unpack(&mut rows)?));
        components.collect()
    }

    /// Writes a component, adding it if it is missing. Fields that `T` lacks are left as they are.
    /// Inside a join over the same component, the write happens when the join ends.
    pub fn set<T: Component>(self, entity: Entity, component: &T) -> Result<()> {
        let (who, row) = (&self.ctx.name, component.to_bytes());
        (self.service()).write(who, &self.shape::<T>(), &[entity], &row)
    }

    /// The same for many entities, in one call.
    pub fn set_all<T: Component>(self, rows: impl IntoIterator<Item = (Entity, T)>) -> Result<()> {
        let (mut entities, mut packed) = (Vec::new(), Vec::new());
        for (entity, component) in rows {
            entities.push(entity);
            component.pack(&mut packed);
        }
        (self.service()).write(&self.ctx.name, &self.shape::<T>(), &entities, &packed)
    }

    /// Removes a component when this phase settles, after its stop hook.
    pub fn remove<T: Component>(self, entity: Entity) -> Result<()> {
        self.service().remove(T::NAME, entity)
    }

    /// Turns a component on or off. One that is off keeps its values and is left out of joins.
    pub fn enable<T: Component>(self, entity: Entity, enabled: bool) -> Result<()> {
        self.service().enable(T::NAME, entity, enabled)
    }

    /// Stops and starts components when this phase settles, as a write to a field that isn't live
    /// would. One whose start failed is tried again.
    pub fn restart<T: Component>(self, entities: &[Entity]) -> Result<()> {
        self.service().restart(T::NAME, entities)
    }

    /// Why a component is not active, or `None` if it is.
    pub fn why_inactive<T: Component>(self, entity: Entity) -> Result<Option<String>> {
        self.service().why_inactive(T::NAME, entity)
    }

    /// What others have changed in a component since this module last asked. Moving an entity
    /// counts as a change to its descendants' transforms.
    pub fn changes<T: Component>(self) -> Result<Changes> {
        self.service().changes(&self.ctx.name, T::NAME)
    }

    /// The entities that came, went, or changed their name, tags or parent since this module last
    /// asked.
    pub fn outline(self) -> Result<Outline> {
        self.service().outline(&self.ctx.name, false)
    }

    /// The same with every entity, for a module that has kept no copy.
    pub fn whole_outline(self) -> Result<Outline> {
        self.service().outline(&self.ctx.name, true)
    }

    /// The first entity with this name.
    pub fn find(self, name: &str) -> Result<Option<Entity>> {
        Ok(self.service().named(name)?.first().copied())
    }

    /// The entity that a command's parameter names: by its id, or by a unique name.
    pub fn resolve(self, reference: &Value) -> Result<Entity> {
        self.service().resolve(reference)
    }

    /// An entity's name, which is empty if it has none.
    pub fn name(self, entity: Entity) -> Result<String> {
        Ok(self.identity(entity)?.name)
    }

    /// Names an entity.
    pub fn set_name(self, entity: Entity, name: &str) -> Result<()> {
        self.edit_identity(entity, |identity| identity.name = name.to_owned())
    }

    /// The entities with this tag.
    pub fn tagged(self, tag: &str) -> Result<Vec<Entity>> {
        self.service().tagged(tag)
    }

    /// An entity's tags.
    pub fn tags(self, entity: Entity) -> Result<Vec<String>> {
        Ok(self.identity(entity)?.tags)
    }

    /// Replaces an entity's tags.
    pub fn set_tags(self, entity: Entity, tags: Vec<String>) -> Result<()> {
        self.edit_identity(entity, |identity| identity.tags = tags)
    }

    /// An entity's parent.
    pub fn parent(self, entity: Entity) -> Result<Option<Entity>> {
        Ok(Some(self.identity(entity)?.parent).filter(|parent| *parent != Entity::NONE))
    }

    /// Makes an entity's transform relative to another's. The transform's values stay as they are.
    pub fn set_parent(self, entity: Entity, parent: Option<Entity>) -> Result<()> {
        self.edit_identity(entity, |id| id.parent = parent.unwrap_or(Entity::NONE))
    }

    /// An entity's children.
    pub fn children(self, entity: Entity) -> Result<Vec<Entity>> {
        self.service().children(entity)
    }

    /// Where each entity is in the world, through its parents. One without a transform is where
    /// its parent is.
    pub fn placements(self, entities: &[Entity]) -> Result<Vec<Placement>> {
        self.service().placements(entities)
    }

    /// The next generator of a named stream. It depends only on the game's seed, the name, and
    /// how many the stream has given, so one stream's use never disturbs another.
    pub fn random(self, stream: &str) -> Result<Random> {
        self.service().random(stream).map(Random::new)
    }

    /// A value that outlives scene switches, if it has been set.
    pub fn global<T: Data>(self, name: &str) -> Result<Option<T>> {
        match self.service().global(name)? {
            Value::Null => Ok(None),
            value => T::from_value(&value).map(Some).map_err(|e| e.at(name)),
        }
    }

    /// Sets a value that outlives scene switches, such as the score.
    pub fn set_global(self, name: &str, value: &impl Data) -> Result<()> {
        self.service().set_global(name, value.to_value())
    }

    /// Whether the scene is being edited, simulated or played.
    pub fn mode(self) -> Result<Mode> {
        self.service().mode()
    }

    pub(crate) fn service(self) -> WorldServiceClient<'a> {
        self.ctx.service::<dyn WorldService>()
    }

    pub(crate) fn shape<T: Component>(self) -> Rc<[u8]> {
        let mut shapes = self.ctx.shapes.borrow_mut();
        let shape = shapes.entry(TypeId::of::<T>());
        Rc::clone(shape.or_insert_with(|| T::schema().shape().into()))
    }

    fn identity(self, entity: Entity) -> Result<Identity> {
        let identity = self.service().identity(entity)?;
        identity.ok_or_else(|| Error::invalid(format_args!("there is no entity {entity}")))
    }

    fn edit_identity(self, entity: Entity, edit: impl FnOnce(&mut Identity)) -> Result<()> {
        let mut identity = self.identity(entity)?;
        edit(&mut identity);
        self.service().set_identity(entity, identity)
    }
}
