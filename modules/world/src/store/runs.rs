//! Finds the rows that a join visits, as runs that are consecutive in each of its columns.

use std::rc::Rc;

use keel::world::provider::{NO_ROW, Term};
use rustc_hash::FxHashMap;

use super::{KindId, Store, flag};

/// Each join's runs, with the sum of its columns' revisions when they were found.
pub type KnownRuns = FxHashMap<Vec<Filter>, (u64, Rc<[u32]>)>;

/// Which rows of a column a join takes: those whose flags under `mask` are `wanted`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Filter {
    pub kind: KindId,
    mask: u8,
    wanted: u8,
    optional: bool,
}

impl Store {
    pub(super) fn filter(&self, kind: KindId, term: &Term, active_only: bool) -> Filter {
        let entry = &self.kinds[kind];
        let none = !entry.typed || active_only && !entry.declared;
        let active = flag::ACTIVE * u8::from(active_only && entry.managed);
        let foreign = flag::FOREIGN * u8::from(term.mutable);
        Filter {
            kind,
            mask: flag::DEAD | flag::DISABLED | active | foreign,
            wanted: if none { u8::MAX } else { active },
            optional: term.optional,
        }
    }

    pub(super) fn runs(&mut self, filters: &[Filter]) -> Rc<[u32]> {
        let revision = filters
            .iter()
            .map(|f| self.tables.column(f.kind).revision)
            .sum();
        if let Some((_, runs)) = self
            .known_runs
            .get(filters)
            .filter(|(at, _)| *at == revision)
        {
            return Rc::clone(runs);
        }
        let runs: Rc<[u32]> = self.find_runs(filters).into();
        self.known_runs
            .insert(filters.to_vec(), (revision, Rc::clone(&runs)));
        runs
    }

    /// Walks the shortest column, and finds each of its entities in the others.
    fn find_runs(&self, filters: &[Filter]) -> Vec<u32> {
        let columns: Vec<_> = (filters.iter().map(|f| (f, self.tables.column(f.kind)))).collect();
        let required = columns.iter().filter(|(filter, _)| !filter.optional);
        let Some((_, shortest)) = required.min_by_key(|(_, column)| column.entities.len()) else {
            return Vec::new();
        };
        let (mut runs, mut rows) = (Vec::<u32>::new(), vec![0; filters.len()]);
        'entities: for slot in shortest.live_rows().map(|row| shortest.slots[row]) {
            for ((filter, column), found) in columns.iter().zip(&mut rows) {
                let taken = |row: &usize| column.flags[*row] & filter.mask == filter.wanted;
                *found = match column.row(slot).filter(taken) {
                    Some(row) => row as u32,
                    None if filter.optional => NO_ROW,
                    None => continue 'entities,
                };
            }
            let last = runs.len().saturating_sub(rows.len() + 1);
            match &mut runs[last..] {
                [length, firsts @ ..] if continues(firsts, *length, &rows) => *length += 1,
                _ => runs.extend(std::iter::once(&1).chain(&rows)),
            }
        }
        runs
    }
}

/// Whether these rows come right after a run.
fn continues(firsts: &[u32], length: u32, rows: &[u32]) -> bool {
    (firsts.iter().zip(rows)).all(|(first, row)| first.saturating_add(length) == *row)
}
