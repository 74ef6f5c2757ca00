//! Lends columns to a join in another library.
//!
//! While a column is lent its rows stay where they are: writes to it wait for the release, and
//! removals for the settle.

use std::rc::Rc;

use keel::prelude::*;
use keel::world::provider::{Lease, LeasedTerm, NO_ROW, Term, Written};
use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::view::{Binding, View};
use super::{KindId, Store, flag};

type Deferred = Box<dyn FnOnce(&mut Store) -> Result<()>>;
/// A join's runs, with the sum of its columns' revisions when they were found.
type Runs = (u64, Rc<[u32]>);

#[derive(Default)]
pub struct Leases {
    last: u32,
    open: Vec<Open>,
    /// Each waits for one column, or for all.
    deferred: Vec<(Option<KindId>, Deferred)>,
    runs: FxHashMap<Vec<Filter>, Runs>,
}

/// Which rows of a column a join takes: those whose flags under `mask` are `wanted`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Filter {
    kind: KindId,
    mask: u8,
    wanted: u8,
    optional: bool,
}

struct Open {
    id: u32,
    terms: Vec<OpenTerm>,
    _runs: Rc<[u32]>,
}

struct OpenTerm {
    view: Rc<View>,
    mutable: bool,
    /// For each field, a copy in the view's own type where the stored cells won't do.
    copies: Vec<Option<Cells>>,
    /// The addresses and lengths that stand for fields of no fixed size.
    _spans: Vec<Vec<[usize; 2]>>,
}

impl Store {
    pub fn any_lease(&self) -> bool {
        !self.leases.open.is_empty()
    }

    fn lent(&self, kind: KindId) -> impl Iterator<Item = &OpenTerm> {
        let terms = self.leases.open.iter().flat_map(|lease| &lease.terms);
        terms.filter(move |term| term.view.kind == kind)
    }

    pub fn check_readable(&self, kind: KindId) -> Result<()> {
        match self.lent(kind).any(|term| term.mutable) {
            true => Err(self.borrowed(kind)),
            false => Ok(()),
        }
    }

    fn borrowed(&self, kind: KindId) -> Error {
        let name = self.kinds[kind].name();
        let advice = "gather what you need before the join, or after it";
        Error::of(
            ErrorKind::Busy,
            format_args!("`{name}` is borrowed by a join; {advice}"),
        )
    }

    /// Changes a column now, or once no join holds it.
    pub fn when_free(
        &mut self,
        kind: KindId,
        change: impl FnOnce(&mut Store) -> Result<()> + 'static,
    ) -> Result<()> {
        if !self.is_lent(kind) {
            return change(self);
        }
        self.leases.deferred.push((Some(kind), Box::new(change)));
        Ok(())
    }

    /// Makes a change to several columns once every join has ended.
    pub fn after_joins(&mut self, change: impl FnOnce(&mut Store) -> Result<()> + 'static) {
        self.leases.deferred.push((None, Box::new(change)));
    }

    pub fn is_lent(&self, kind: KindId) -> bool {
        self.lent(kind).next().is_some()
    }

    pub fn lease(&mut self, terms: &[Term], active_only: bool) -> Result<Lease> {
        let first = terms.iter().position(|term| !term.optional);
        let first =
            first.ok_or_else(|| Error::invalid("a join needs a term that isn't optional"))?;
        let filters = self.filters(terms, active_only)?;
        let runs = self.runs(&filters);
        self.leases.last = self.leases.last.wrapping_add(1);
        let entities = self.tables.column(filters[first].kind).entities.as_ptr();
        let mut lease = Lease {
            id: self.leases.last,
            runs: runs.as_ptr().expose_provenance() as u64,
            run_count: (runs.len() / (terms.len() + 1)) as u32,
            entities: entities.expose_provenance() as u64,
            terms: Vec::new(),
        };
        let mut open = Vec::new();
        for term in terms {
            let view = self.view(&term.shape)?;
            let (leased, held) = self.lend(view, term.mutable);
            lease.terms.push(leased);
            open.push(held);
        }
        self.leases.open.push(Open {
            id: lease.id,
            terms: open,
            _runs: runs,
        });
        Ok(lease)
    }

    /// Checks the borrows, and readies each column.
    fn filters(&mut self, terms: &[Term], active_only: bool) -> Result<Vec<Filter>> {
        let mut filters: Vec<Filter> = Vec::new();
        for term in terms {
            let kind = self.view(&term.shape)?.kind;
            let mut earlier = filters.iter().zip(terms).filter(|(f, _)| f.kind == kind);
            if earlier.any(|(_, other)| other.mutable || term.mutable)
                || self.lent(kind).any(|other| other.mutable || term.mutable)
            {
                return Err(self.borrowed(kind));
            }
            if term.mutable {
                self.writable_view(&term.shape)?;
            }
            if !self.is_lent(kind) {
                self.tables.column_mut(kind).tidy();
            }
            let entry = &self.kinds[kind];
            let none = !entry.typed || active_only && !entry.declared;
            let active = if active_only && entry.managed {
                flag::ACTIVE
            } else {
                0
            };
            let foreign = if term.mutable { flag::FOREIGN } else { 0 };
            filters.push(Filter {
                kind,
                mask: flag::DEAD | flag::DISABLED | active | foreign,
                wanted: if none { u8::MAX } else { active },
                optional: term.optional,
            });
        }
        Ok(filters)
    }

    fn runs(&mut self, filters: &[Filter]) -> Rc<[u32]> {
        let revision = filters
            .iter()
            .map(|f| self.tables.column(f.kind).revision)
            .sum();
        if let Some((_, runs)) = self
            .leases
            .runs
            .get(filters)
            .filter(|(at, _)| *at == revision)
        {
            return Rc::clone(runs);
        }
        let runs: Rc<[u32]> = self.find_runs(filters).into();
        self.leases
            .runs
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

    fn lend(&mut self, view: Rc<View>, mutable: bool) -> (LeasedTerm, OpenTerm) {
        // A recorded write must pass through the store, which notes what it replaces.
        let recorded = mutable && self.history.is_some();
        let (entry, column) = (&self.kinds[view.kind], self.tables.column_mut(view.kind));
        let (mut fields, mut copies, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        for (at, binding) in view.bindings.iter().enumerate() {
            let mut copy = None;
            let cells = match binding {
                Binding::Direct(stored) if !recorded => &mut column.fields[*stored],
                _ => {
                    let (mut cells, mut value) = (Cells::new(&view.fields()[at].ty), Vec::new());
                    for row in 0..column.entities.len() {
                        value.clear();
                        view.read(at, entry.fields(), column, row, &mut value);
                        cells.push(&value);
                    }
                    copy.insert(cells)
                }
            };
            fields.push(address(cells, &mut spans) as u64);
            copies.push(copy);
        }
        let copied = copies.iter().any(Option::is_some);
        let watched = mutable && (copied || entry.managed || !entry.readers.is_empty());
        let held = OpenTerm {
            view,
            mutable,
            copies,
            _spans: spans,
        };
        (LeasedTerm { fields, watched }, held)
    }

    pub fn release(&mut self, who: &str, id: u32, written: &[Written]) -> Result<()> {
        let position = self.leases.open.iter().position(|lease| lease.id == id);
        let unknown = || Error::invalid("this lease is not open");
        let lease = self.leases.open.remove(position.ok_or_else(unknown)?);
        let mut outcome = Ok(());
        for (term, written) in lease
            .terms
            .iter()
            .zip(written)
            .filter(|(term, _)| term.mutable)
        {
            outcome = outcome.and(self.write_back(who, term, written));
        }
        for (kind, change) in std::mem::take(&mut self.leases.deferred) {
            match kind.map_or(self.any_lease(), |kind| self.is_lent(kind)) {
                true => self.leases.deferred.push((kind, change)),
                false => outcome = outcome.and(change(self)),
            }
        }
        outcome
    }

    /// Stores what a join could not write in place, and passes all its writes on.
    fn write_back(&mut self, who: &str, term: &OpenTerm, written: &Written) -> Result<()> {
        let (view, kind) = (&term.view, term.view.kind);
        let copied = term.copies.iter().any(Option::is_some);
        let (mut rows, mut changes) = (&written.rows[..], Vec::new());
        let entities = &self.tables.column(kind).entities;
        while !rows.is_empty() {
            let (row, fields) = (u32::unpack(&mut rows)? as usize, u64::unpack(&mut rows)?);
            changes.push((row, entities[row], fields));
        }
        for &(row, entity, fields) in changes.iter().filter(|_| copied) {
            self.remember(entity)?;
            let (column, stored) = (self.tables.column_mut(kind), self.kinds[kind].fields());
            for (at, copy) in term.copies.iter().enumerate() {
                if let Some(copy @ Cells::Fixed { .. }) =
                    copy.as_ref().filter(|_| fields >> at & 1 == 1)
                {
                    view.write(at, stored, column, row, copy.get(row))?;
                }
            }
        }
        let (column, stored) = (self.tables.column_mut(kind), self.kinds[kind].fields());
        let mut cells = &written.cells[..];
        while !cells.is_empty() {
            let (row, at) = (
                u32::unpack(&mut cells)? as usize,
                u32::unpack(&mut cells)? as usize,
            );
            view.write(
                at,
                stored,
                column,
                row,
                view.fields()[at].ty.split(&mut cells)?,
            )?;
        }
        let changes = changes
            .into_iter()
            .map(|(_, entity, bits)| (entity, stored_bits(view, bits)));
        self.note_writes(who, kind, &changes.collect::<Vec<_>>());
        Ok(())
    }
}

/// Whether these rows come right after a run.
fn continues(firsts: &[u32], length: u32, rows: &[u32]) -> bool {
    (firsts.iter().zip(rows)).all(|(first, row)| first.saturating_add(length) == *row)
}

fn address(cells: &mut Cells, spans: &mut Vec<Vec<[usize; 2]>>) -> usize {
    match cells {
        Cells::Fixed { bytes, .. } => bytes.as_mut_ptr().expose_provenance(),
        Cells::Varied(values) => {
            let each = values
                .iter()
                .map(|value| [value.as_ptr().expose_provenance(), value.len()]);
            spans.push_mut(each.collect()).as_ptr().expose_provenance()
        }
    }
}

/// From a bit for each of a view's fields to a bit for each stored one.
fn stored_bits(view: &View, bits: u64) -> u64 {
    let each = view
        .bindings
        .iter()
        .enumerate()
        .map(|(at, binding)| match binding {
            Binding::Direct(to) | Binding::Converted(to) => (bits >> at & 1) << to,
            Binding::Missing => 0,
        });
    each.fold(0, |all, bit| all | bit)
}
