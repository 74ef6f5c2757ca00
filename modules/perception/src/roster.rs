//! Rows by entity, side by side in memory.

use keel::Entity;
use rustc_hash::FxHashMap;

/// Adding and removing a row take constant time, and may upset the order until the next
/// [`Roster::sort`].
pub struct Roster<T> {
    entities: Vec<Entity>,
    rows: Vec<T>,
    slots: FxHashMap<Entity, usize>,
    unsorted: bool,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self {
            entities: Vec::new(),
            rows: Vec::new(),
            slots: FxHashMap::default(),
            unsorted: false,
        }
    }
}

impl<T> Roster<T> {
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    pub fn rows(&self) -> &[T] {
        &self.rows
    }

    pub fn rows_mut(&mut self) -> &mut [T] {
        &mut self.rows
    }

    pub fn slot(&self, entity: Entity) -> Option<usize> {
        self.slots.get(&entity).copied()
    }

    pub fn get(&self, entity: Entity) -> Option<&T> {
        Some(&self.rows[self.slot(entity)?])
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.slot(entity).map(|slot| &mut self.rows[slot])
    }

    pub fn insert(&mut self, entity: Entity, row: T) {
        if let Some(known) = self.get_mut(entity) {
            *known = row;
            return;
        }
        self.unsorted |= self.entities.last().is_some_and(|last| *last > entity);
        self.slots.insert(entity, self.rows.len());
        self.entities.push(entity);
        self.rows.push(row);
    }

    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let slot = self.slots.remove(&entity)?;
        self.entities.swap_remove(slot);
        if let Some(moved) = self.entities.get(slot) {
            self.slots.insert(*moved, slot);
            self.unsorted = true;
        }
        Some(self.rows.swap_remove(slot))
    }

    /// Puts the rows in order of id, so that nothing depends on how they came to be here.
    pub fn sort(&mut self) {
        if !std::mem::take(&mut self.unsorted) {
            return;
        }
        let mut pairs: Vec<_> = self.entities.drain(..).zip(self.rows.drain(..)).collect();
        pairs.sort_by_key(|(entity, _)| *entity);
        (self.entities, self.rows) = pairs.into_iter().unzip();
        self.slots.extend(self.entities.iter().copied().zip(0..));
    }
}
