//! Hashes of the blackboards, so that the timeline sees a key differ before the world does.

use keel::prelude::*;
use keel::timeline::{ComponentDigest, Digest};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Trees;
use crate::agents::{Agent, Tree};
use crate::tree::{Datum, Key, schema_of};

/// The hash of one value of a key.
pub fn hash_of(key: &Key, datum: &Datum) -> u32 {
    let seed = xxh3_64(key.name.as_bytes());
    match datum {
        Datum::Text(text) => xxh3_64_with_seed(text.as_bytes(), seed) as u32,
        other => xxh3_64_with_seed(&other.to_bytes(), seed) as u32,
    }
}

/// One key of all the agents of a tree.
struct Column<'a> {
    key: &'a Key,
    /// Unset for text.
    size: Option<usize>,
    seed: u64,
    origin: u32,
    sum: u32,
}

impl<'a> Column<'a> {
    fn all(tree: &'a Tree) -> Vec<Self> {
        let column = |key: &'a Key| Self {
            key,
            size: schema_of(key.ty).size(),
            seed: xxh3_64(key.name.as_bytes()),
            origin: tree.origins.get(&key.name).copied().unwrap_or_default(),
            sum: 0,
        };
        tree.program.keys.iter().map(column).collect()
    }

    /// Adds an agent's value, and gives its share.
    fn add(&mut self, agent: &Agent, row: &[u8], weight: u32) -> u32 {
        let text = || agent.extra.as_ref()?.texts.get(self.key.at);
        let bytes = match self.size {
            Some(size) => &row[self.key.at..][..size],
            None => text().map_or(&[][..], String::as_bytes),
        };
        let hash = (xxh3_64_with_seed(bytes, self.seed) as u32).wrapping_sub(self.origin);
        let share = hash.wrapping_mul(weight);
        self.sum = self.sum.wrapping_add(share);
        share
    }
}

impl Digest for Trees {
    fn digest(&self, _: &Context) -> Result<Vec<ComponentDigest>> {
        let roster = self.roster.borrow();
        if roster.agents.is_empty() {
            return Ok(Vec::new());
        }
        let mut columns: Vec<Vec<Column>> = roster.trees.iter().map(Column::all).collect();
        let mut digest = ComponentDigest {
            name: "behavior.blackboard".to_owned(),
            count: roster.agents.len() as u32,
            marks: Vec::with_capacity(roster.agents.len()),
            ..ComponentDigest::default()
        };
        for agent in &roster.agents {
            let (id, tree) = (agent.entity.0, agent.tree as usize);
            let (row, weight) = (
                &roster.trees[tree].rows[agent.row..],
                xxh3_64(&id.to_le_bytes()) as u32 | 1,
            );
            let shares = (columns[tree].iter_mut()).map(|column| column.add(agent, row, weight));
            let hash = shares.fold(0, u32::wrapping_add);
            digest.ids = digest.ids.wrapping_add(id);
            digest.sum = digest.sum.wrapping_add(hash);
            digest.weighted = digest.weighted.wrapping_add(hash.wrapping_mul(id as u32));
            digest.marks.push((hash >> 24) as u8);
        }
        for column in columns.iter().flatten().filter(|column| column.sum != 0) {
            let sum = digest.fields.entry(column.key.name.clone()).or_default();
            *sum = sum.wrapping_add(column.sum);
        }
        Ok(vec![digest])
    }
}
