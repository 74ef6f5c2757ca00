//! Hashes of the simulation data that tell which entity and field differ between two runs. They
//! are made at every recorded step, so they go column by column.

use std::collections::BTreeMap;

use keel::Field;
use keel::prelude::*;
use keel::timeline::{ComponentDigest, Digest};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::cells::Cells;
use super::{KindId, Store, flag};
use crate::WorldModule;

impl Digest for WorldModule {
    fn digest(&self, _: &Context) -> Result<Vec<ComponentDigest>> {
        let store = self.store()?;
        let simulated = (0..store.kinds.len()).filter(|kind| {
            !store.kinds[*kind].schema.presentation && store.tables.column(*kind).count() > 0
        });
        let mut digests: Vec<_> = simulated.map(|kind| store.digest_column(kind)).collect();
        digests.push(store.digest_ledger());
        digests.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(digests)
    }
}

/// The hash of each live row so far, in order of id.
struct Rows {
    positions: Vec<usize>,
    /// An odd number for each, from its entity.
    weights: Vec<u32>,
    total_weight: u32,
    hashes: Vec<u32>,
    /// What every row has besides its own hash.
    shared: u32,
}

impl Rows {
    /// Adds a field to each row, and gives the field's own hash.
    fn add(&mut self, field: &Field, cells: &Cells) -> u32 {
        let seed = xxh3_64(field.name.as_bytes());
        let default = xxh3_64_with_seed(&field.default, seed) as u32;
        let hash = |cell: &[u8]| (xxh3_64_with_seed(cell, seed) as u32).wrapping_sub(default);
        if is_uniform(cells) {
            let hash = hash(cells.get(0));
            self.shared = self.shared.wrapping_add(hash);
            return hash.wrapping_mul(self.total_weight);
        }
        let rows = self.positions.iter().zip(&self.weights);
        rows.zip(&mut self.hashes)
            .fold(0, |sum: u32, ((position, weight), row)| {
                let hash = hash(cells.get(*position));
                *row = row.wrapping_add(hash);
                sum.wrapping_add(hash.wrapping_mul(*weight))
            })
    }
}

/// Most fields are the same in every row, which one comparison shows.
fn is_uniform(cells: &Cells) -> bool {
    match cells {
        Cells::Fixed { size, bytes } => bytes[*size..] == bytes[..bytes.len() - size],
        Cells::Uniform { .. } => true,
        Cells::Varied(values) => values.iter().all(|value| value[..] == values[0][..]),
    }
}

fn weight(entity: Entity) -> u32 {
    let mixed = entity.0.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32 | 1
}

impl Store {
    fn digest_column(&self, kind: KindId) -> ComponentDigest {
        let (entry, column) = (&self.kinds[kind], self.tables.column(kind));
        let mut positions: Vec<usize> = column.live_rows().collect();
        positions.sort_by_key(|row| column.entities[*row]);
        let weights: Vec<u32> =
            (positions.iter().map(|row| weight(column.entities[*row]))).collect();
        // From one, so that a component with only defaults counts too.
        let base = |row: &usize| 1 + u32::from(column.flags[*row] & flag::DISABLED);
        let mut rows = Rows {
            hashes: positions.iter().map(base).collect(),
            total_weight: weights.iter().copied().fold(0, u32::wrapping_add),
            shared: 0,
            positions,
            weights,
        };
        let mut digest = ComponentDigest {
            name: entry.schema.name.clone(),
            count: rows.positions.len() as u32,
            marks: Vec::with_capacity(rows.positions.len()),
            ..ComponentDigest::default()
        };
        for (field, cells) in entry.fields().iter().zip(&column.fields) {
            let hash = Some(rows.add(field, cells)).filter(|hash| *hash != 0);
            digest
                .fields
                .extend(hash.map(|hash| (field.name.clone(), hash)));
        }
        for ((row, weight), hash) in rows.positions.iter().zip(rows.weights).zip(rows.hashes) {
            let (id, hash) = (
                column.entities[*row].0,
                hash.wrapping_add(rows.shared).wrapping_mul(weight),
            );
            digest.ids = digest.ids.wrapping_add(id);
            digest.sum = digest.sum.wrapping_add(hash);
            digest.weighted = digest.weighted.wrapping_add(hash.wrapping_mul(id as u32));
            digest.marks.push((hash >> 24) as u8);
        }
        digest
    }

    /// What is in no column, as the fields of a type that no entity has.
    fn digest_ledger(&self) -> ComponentDigest {
        let ledger = &self.ledger;
        let globals = (ledger.globals.iter())
            .map(|(name, v)| (format!("global {name}"), xxh3_64(&v.to_bytes())));
        let streams =
            (ledger.streams.iter()).map(|(name, given)| (format!("random stream {name}"), *given));
        let all = globals
            .chain(streams)
            .chain([("next id".to_owned(), ledger.next_id)]);
        let fields: BTreeMap<String, u32> = all.map(|(name, hash)| (name, hash as u32)).collect();
        ComponentDigest {
            name: "$world".to_owned(),
            fields,
            ..ComponentDigest::default()
        }
    }
}
