//! The shipyard world: its entities, and a custom storage for each component type.

use keel::Entity;
use rustc_hash::FxHashMap;
use shipyard::advanced::StorageId;
use shipyard::advanced::atomic_refcell::{ARef, ARefMut};
use shipyard::all_storages::{AllStorages, CustomStorageAccess};
use shipyard::{EntityId, World};

use super::KindId;
use super::column::Column;

const EXISTS: &str = "each type has a column, which Rust's own borrows keep free";

#[derive(Default)]
pub struct Tables {
    world: World,
    /// shipyard reuses its ids, and persistent ids are never reused.
    ids: FxHashMap<Entity, EntityId>,
}

impl Tables {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn contains(&self, entity: Entity) -> bool {
        self.ids.contains_key(&entity)
    }

    /// An entity's place in the columns' sparse arrays.
    pub fn slot(&self, entity: Entity) -> Option<u32> {
        self.ids.get(&entity).map(|id| id.index() as u32)
    }

    /// Every entity, in order of id.
    pub fn entities(&self) -> Vec<Entity> {
        let mut entities: Vec<Entity> = self.unordered().collect();
        entities.sort_unstable();
        entities
    }

    pub fn unordered(&self) -> impl Iterator<Item = Entity> {
        self.ids.keys().copied()
    }

    pub fn add(&mut self, entity: Entity) {
        self.ids.insert(entity, self.world.add_entity(()));
    }

    /// Removes an entity, and its row in each column.
    pub fn delete(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity) {
            self.world.delete_entity(id);
        }
    }

    pub fn add_column(&mut self, kind: KindId) {
        let added = self
            .world
            .add_custom_storage(storage(kind), Column::default());
        added.expect(EXISTS);
    }

    #[expect(unsafe_code, reason = "the raw columns")]
    pub fn column(&self, kind: KindId) -> &Column {
        let guard = self.storages().custom_storage_by_id(storage(kind));
        // SAFETY: only `column_mut` and `delete` write a column, and they need `&mut self`.
        let (storage, _) = unsafe { ARef::destructure(guard.expect(EXISTS)) };
        storage.any().downcast_ref().expect(EXISTS)
    }

    #[expect(unsafe_code, reason = "the raw columns")]
    pub fn column_mut(&mut self, kind: KindId) -> &mut Column {
        let guard = self.storages().custom_storage_mut_by_id(storage(kind));
        // SAFETY: `&mut self` keeps every other access out for as long as the guard would.
        let (storage, _) = unsafe { ARefMut::destructure(guard.expect(EXISTS)) };
        storage.any_mut().downcast_mut().expect(EXISTS)
    }

    #[expect(unsafe_code, reason = "the raw columns")]
    fn storages(&self) -> &AllStorages {
        // SAFETY: the storages as a whole are written only through `&mut self`.
        unsafe { ARef::destructure(self.world.all_storages().expect(EXISTS)) }.0
    }
}

fn storage(kind: KindId) -> StorageId {
    StorageId::Custom(kind as u64)
}
