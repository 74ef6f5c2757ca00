//! One component type's rows: a sparse set, with an array for each field.
//!
//! A join sees the rows in order of entity id. So joined columns are always in one order, and the
//! order of a visit depends only on what the world holds, not on how it came to hold it.

use std::collections::BTreeMap;

use keel::{Entity, Field, Value};

use super::cells::{Cells, rearrange, with_room};

/// The bits of a row's flags.
pub mod flag {
    /// Removed, and waiting to be squeezed out.
    pub const DEAD: u8 = 1;
    pub const DISABLED: u8 = 2;
    /// Kept only for types that take part in activation.
    pub const ACTIVE: u8 = 4;
    /// Authority over it is held elsewhere.
    pub const FOREIGN: u8 = 8;
}

const NO_ROW: u32 = u32::MAX;
/// A gap in a join's runs costs about as much as moving this many rows.
const GAP_COST: usize = 4;

#[derive(Default)]
pub struct Column {
    pub entities: Vec<Entity>,
    pub slots: Vec<u32>,
    pub flags: Vec<u8>,
    pub fields: Vec<Cells>,
    /// Fields that the schema doesn't know, kept to be saved again and to wake when it does.
    pub extras: BTreeMap<Entity, Vec<(String, Value)>>,
    /// Raised whenever the rows or their flags change.
    pub revision: u64,
    rows_by_slot: Vec<u32>,
    /// How many rows at the start are in order.
    sorted: usize,
    dead: usize,
    /// What dead rows have cost joins since the last squeeze.
    waste: usize,
}

impl Column {
    pub fn row(&self, slot: u32) -> Option<usize> {
        let row = self.rows_by_slot.get(slot as usize)?;
        (*row != NO_ROW).then_some(*row as usize)
    }

    /// The rows that hold a component.
    pub fn live_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.flags.len()).filter(|row| self.flags[*row] & flag::DEAD == 0)
    }

    /// The entities that have the component, in order of id.
    pub fn members(&self) -> Vec<Entity> {
        let mut members: Vec<Entity> = self.live_rows().map(|row| self.entities[row]).collect();
        members.sort();
        members
    }

    pub fn count(&self) -> usize {
        self.entities.len() - self.dead
    }

    /// Adds a row of defaults.
    pub fn push(&mut self, entity: Entity, slot: u32, flags: u8, fields: &[Field]) -> usize {
        for (cells, field) in self.fields.iter_mut().zip(fields) {
            cells.push(&field.default);
        }
        self.push_without_cells(entity, slot, flags)
    }

    pub fn push_without_cells(&mut self, entity: Entity, slot: u32, flags: u8) -> usize {
        let row = self.entities.len();
        if self.sorted == row && self.entities.last().is_none_or(|last| *last <= entity) {
            self.sorted += 1;
        }
        with_room(&mut self.entities, 1).push(entity);
        with_room(&mut self.slots, 1).push(slot);
        self.flags.push(flags);
        match flags & flag::DEAD {
            0 => self.point(slot, row as u32),
            _ => self.dead += 1,
        }
        self.revision += 1;
        row
    }

    pub fn remove(&mut self, row: usize) {
        self.extras.remove(&self.entities[row]);
        self.point(self.slots[row], NO_ROW);
        self.set_flag(row, flag::DEAD, true);
        self.dead += 1;
        // A column that no join tidies must not grow without end.
        if self.dead > self.count() {
            self.reorder(0);
        }
    }

    pub fn set_flag(&mut self, row: usize, flag: u8, on: bool) {
        self.flags[row] = (self.flags[row] & !flag) | if on { flag } else { 0 };
        self.revision += 1;
    }

    /// Readies the column for a join: sorts it, and squeezes out dead rows once they have cost as
    /// much as that will.
    pub fn tidy(&mut self) {
        self.waste += self.dead * GAP_COST;
        if self.waste > self.entities.len() {
            self.reorder(0);
        } else if let Some(least) = self.entities[self.sorted..].iter().min() {
            self.reorder(self.entities[..self.sorted].partition_point(|e| e < least));
        }
    }

    /// Sorts the rows from `start` on, leaving out the dead.
    fn reorder(&mut self, start: usize) {
        let rows = start as u32..self.entities.len() as u32;
        let live = rows
            .clone()
            .filter(|row| self.flags[*row as usize] & flag::DEAD == 0);
        let mut order: Vec<u32> = live.collect();
        order.sort_by_key(|row| self.entities[*row as usize]);
        self.dead -= rows.len() - order.len();
        rearrange(&mut self.entities, start, &order);
        rearrange(&mut self.slots, start, &order);
        rearrange(&mut self.flags, start, &order);
        (self.fields.iter_mut()).for_each(|cells| cells.rearrange(start, &order));
        for row in start..self.slots.len() {
            self.rows_by_slot[self.slots[row] as usize] = row as u32;
        }
        (self.sorted, self.waste) = (self.entities.len(), 0);
        self.revision += 1;
    }

    fn point(&mut self, slot: u32, row: u32) {
        if self.rows_by_slot.len() <= slot as usize {
            self.rows_by_slot.resize(slot as usize + 1, NO_ROW);
        }
        self.rows_by_slot[slot as usize] = row;
    }
}
