//! The shipyard world: its entities, and a custom storage for each component type.
#![expect(unsafe_code, reason = "the raw columns")]

use std::ptr::NonNull;

use keel::Entity;
use rustc_hash::FxHashMap;
use shipyard::advanced::tracking::TrackingTimestamp;
use shipyard::advanced::{Storage, StorageId};
use shipyard::{EntityId, World};

use super::KindId;
use super::column::Column;

#[derive(Default)]
pub struct Tables {
    world: World,
    /// shipyard reuses its ids, and persistent ids are never reused.
    ids: FxHashMap<Entity, EntityId>,
    /// Each storage's column by type. Asking shipyard each time would double the cost of a write.
    columns: Vec<NonNull<Column>>,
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

    /// Adds the column of the next type.
    pub fn add_column(&mut self) {
        let column = NonNull::from(Box::leak(Box::default()));
        let id = StorageId::Custom(self.columns.len() as u64);
        let added = self.world.add_custom_storage(id, Owner(column));
        added.expect("nothing borrows the storages while `self` is borrowed mutably");
        self.columns.push(column);
    }

    pub fn column(&self, kind: KindId) -> &Column {
        // SAFETY: `world` keeps it alive, and it is written only through `&mut self`.
        unsafe { self.columns[kind].as_ref() }
    }

    pub fn column_mut(&mut self, kind: KindId) -> &mut Column {
        // SAFETY: as above, and `&mut self` keeps every other access out.
        unsafe { self.columns[kind].as_mut() }
    }
}

/// The storage through which shipyard owns a column, and takes deleted entities out of it.
struct Owner(NonNull<Column>);

// SAFETY: it owns a `Column`, which is `Send` and `Sync`, as a `Box` would.
unsafe impl Send for Owner {}
// SAFETY: as for `Send`.
unsafe impl Sync for Owner {}

impl Storage for Owner {
    fn delete(&mut self, entity: EntityId, _: TrackingTimestamp) {
        // SAFETY: this runs only inside `Tables::delete`, which holds `&mut self`.
        let column = unsafe { self.0.as_mut() };
        if let Some(row) = column.row(entity.index() as u32) {
            column.remove(row);
        }
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a box, and the tables are being dropped with it.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}
