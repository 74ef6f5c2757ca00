//! Invertible change sets: what each changed entity was, and what it is now.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::{Packer, Problem};
use keel::world::provider::Identity;
use rustc_hash::FxHashSet;

use super::{Kind, MAX_ID, Node, Packed, PrefabLink, Store, Unknown};

/// While recording: each entity that has been written, as it was before. Unset if it wasn't there.
pub type History = Option<BTreeMap<Entity, Option<State>>>;

/// An entity, or the part of it that a change concerns.
#[derive(Data, Clone, Default)]
pub struct State {
    /// Its name, tags and parent.
    identity: Identity,
    /// Set if it is the root of a prefab's instance.
    prefab: Option<PrefabLink>,
    /// The fields of each component, by its name.
    components: BTreeMap<String, Value>,
}

/// One entity's part of a change set. Swapping the two sides inverts it.
#[derive(Data, Clone, Default)]
pub struct Change {
    /// None for the globals, which then stand in place of components.
    #[keel(required)]
    pub entity: Entity,
    /// Unset if the entity was spawned.
    pub before: Option<State>,
    /// Unset if it was despawned. A component on one side only was added or removed.
    pub after: Option<State>,
}

impl Store {
    /// Called before every write to an entity.
    pub(super) fn remember(&mut self, entity: Entity) -> Result<()> {
        if self
            .history
            .as_ref()
            .is_some_and(|seen| !seen.contains_key(&entity))
        {
            let before = self.state(entity)?;
            self.history.get_or_insert_default().insert(entity, before);
        }
        Ok(())
    }

    fn state(&self, entity: Entity) -> Result<Option<State>> {
        if entity == Entity::NONE {
            return Ok(Some(State {
                components: self.ledger.globals.clone(),
                ..State::default()
            }));
        }
        if !self.tables.contains(entity) {
            return Ok(None);
        }
        let components = self.describe_components(entity)?;
        let simulated = |(name, _): &&(String, Value)| {
            self.find_kind(name)
                .is_none_or(|kind| !self.kinds[kind].schema.presentation)
        };
        let components = components.entries().iter().filter(simulated);
        Ok(Some(State {
            identity: self.identity(entity)?,
            prefab: self.get_own(Kind::PREFAB, entity)?,
            components: components.cloned().collect(),
        }))
    }

    /// What has changed since recording began, or since the last call.
    pub fn take_history(&mut self) -> Result<Vec<Change>> {
        let idle = || Error::invalid("changes are not being recorded; call world.record");
        let seen = std::mem::take(self.history.as_mut().ok_or_else(idle)?);
        let mut changes = Vec::new();
        for (entity, mut before) in seen {
            let mut after = self.state(entity)?;
            if before.to_bytes() == after.to_bytes() {
                continue;
            }
            if let (Some(before), Some(after)) = (&mut before, &mut after) {
                let same = |name: &String, was: &mut Value| {
                    // By bytes, for zero and minus zero are equal and hash differently.
                    after.components.get(name).map(Data::to_bytes) == Some(was.to_bytes())
                };
                let same: Vec<_> = before.components.extract_if(.., same).collect();
                same.iter()
                    .for_each(|(name, _)| _ = after.components.remove(name));
            }
            changes.push(Change {
                entity,
                before,
                after,
            });
        }
        Ok(changes)
    }

    /// Brings each entity to its `after` side, whole or not at all.
    pub fn apply_changes(&mut self, changes: &[Change]) -> Result<()> {
        self.check_room(changes.iter().filter(|c| c.before.is_none()).count())?;
        self.check_ancestry(changes)?;
        let (globals, changes): (Vec<_>, Vec<_>) =
            changes.iter().partition(|c| c.entity == Entity::NONE);
        let packed: Vec<Vec<Packed>> =
            self.trying(|store| changes.iter().map(|c| store.pack_change(c)).collect())?;
        globals.iter().try_for_each(|c| self.apply_globals(c))?;
        for (change, components) in changes.iter().zip(packed) {
            let entity = change.entity;
            let Some(after) = &change.after else {
                self.pending.despawned.insert(entity);
                continue;
            };
            self.spawn_at(entity)?;
            self.put_identity(entity, &after.identity)?;
            self.set_own(Kind::PREFAB, entity, after.prefab.as_ref())?;
            (components.iter()).try_for_each(|packed| self.put(entity, packed, true))?;
            let before = change
                .before
                .iter()
                .flat_map(|state| state.components.keys());
            let lost = before.filter(|name| !after.components.contains_key(*name));
            let lost: Vec<_> = lost.filter_map(|name| self.find_kind(name)).collect();
            (self.pending.removed).extend(lost.into_iter().map(|kind| Node { kind, entity }));
        }
        Ok(())
    }

    fn pack_change(&mut self, change: &Change) -> Result<Vec<Packed>> {
        let entity = change.entity;
        if !(1..MAX_ID).contains(&entity.0) {
            return Err(Error::invalid(format_args!("{entity} is no entity's id")));
        }
        if change.before.is_some() && change.after.is_some() {
            self.require(entity)?;
        }
        let components = change.after.iter().flat_map(|state| &state.components);
        let packed = components.map(|(name, fields)| {
            let kind = self.kind_to_keep(name)?;
            let packed = self.pack(kind, fields, Packer::BY_ID, Unknown::Keep);
            packed.map_err(|problem| problem.within(&**name))
        });
        let packed: Result<_, Problem> = packed.collect();
        packed.map_err(|problem| Error::from(problem).at(self.label(entity)))
    }

    fn check_ancestry(&self, changes: &[Change]) -> Result<()> {
        let pair = |change: &Change| Some((change.entity, change.after.as_ref()?.identity.parent));
        let pairs: Vec<(Entity, Entity)> = changes.iter().filter_map(pair).collect();
        let despawned = changes.iter().filter(|change| change.after.is_none());
        let despawned: FxHashSet<Entity> = despawned.map(|change| change.entity).collect();
        let checked = self.check_parents(&pairs, |entity| !despawned.contains(&entity));
        checked.map_err(|(at, cause)| {
            Error::invalid(cause).at(format_args!("the parent of {}", self.label(pairs[at].0)))
        })
    }

    /// Sets a global, or with null removes it.
    pub fn set_global(&mut self, name: &str, value: Value) -> Result<()> {
        self.remember(Entity::NONE)?;
        match value {
            Value::Null => self.ledger.globals.remove(name),
            value => self.ledger.globals.insert(name.to_owned(), value),
        };
        Ok(())
    }

    fn apply_globals(&mut self, change: &Change) -> Result<()> {
        let lost = change.before.iter().flat_map(|state| &state.components);
        let lost = lost.map(|(name, _)| (name, &Value::Null));
        let set = change.after.iter().flat_map(|state| &state.components);
        (lost.chain(set)).try_for_each(|(name, value)| self.set_global(name, value.clone()))
    }
}
