//! The hash of all simulation data.
//!
//! It is a sum over entities and components, of fields by name. So it depends on what the world
//! holds and not on the order of rows, types or fields, and a field at its default counts as absent.

use keel::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::{KindId, Store, flag};

impl Store {
    pub fn hash(&self) -> u128 {
        let entities = self
            .tables
            .unordered()
            .map(|e| xxh3_128(&e.0.to_le_bytes()));
        let kinds = (0..self.kinds.len()).filter(|kind| !self.kinds[*kind].schema.presentation);
        let sum = entities.chain(kinds.map(|kind| self.hash_column(kind)));
        sum.fold(
            xxh3_128(&self.ledger.globals.to_bytes()),
            u128::wrapping_add,
        )
    }

    fn hash_column(&self, kind: KindId) -> u128 {
        let (entry, column) = (&self.kinds[kind], self.tables.column(kind));
        let mut fields: Vec<_> = entry.fields().iter().zip(&column.fields).collect();
        fields.sort_by_key(|(field, _)| &field.name);
        let mut bytes = entry.schema.name.to_bytes();
        let (header, mut sum) = (bytes.len(), 0_u128);
        for row in column.live_rows() {
            bytes.truncate(header);
            column.entities[row].pack(&mut bytes);
            (column.flags[row] & flag::DISABLED).pack(&mut bytes);
            for (field, cells) in fields
                .iter()
                .filter(|(f, cells)| cells.get(row) != f.default)
            {
                field.name.pack(&mut bytes);
                match &field.ty {
                    // Its position among the values depends on the order of declarations.
                    keel::Type::Enum(names) => {
                        let position = u32::from_bytes(cells.get(row)).unwrap_or(0);
                        names.get(position as usize).cloned().pack(&mut bytes);
                    }
                    _ => bytes.extend_from_slice(cells.get(row)),
                }
            }
            let mut extras: Vec<_> = column
                .extras
                .get(&column.entities[row])
                .into_iter()
                .flatten()
                .collect();
            extras.sort_by_key(|(name, _)| name);
            for (name, value) in extras {
                name.pack(&mut bytes);
                value.pack(&mut bytes);
            }
            sum = sum.wrapping_add(xxh3_128(&bytes));
        }
        sum
    }
}
