//! Lends columns to a join in another library.
//!
//! While a column is lent its rows stay where they are: writes to it wait for the release, and
//! removals for the settle.

use std::rc::Rc;

use keel::prelude::*;
use keel::world::provider::{Lease, NO_ROW, Term, Written};

use super::loan::Loan;
use super::runs::Filter;
use super::{KindId, Store};

type Deferred = Box<dyn FnOnce(&mut Store) -> Result<()>>;

#[derive(Default)]
pub struct Leases {
    last: u32,
    open: Vec<Open>,
    /// Each waits for one column.
    deferred: Vec<(KindId, Deferred)>,
}

struct Open {
    id: u32,
    terms: Vec<Loan>,
    _runs: Rc<[u32]>,
}

impl Store {
    pub fn any_lease(&self) -> bool {
        !self.leases.open.is_empty()
    }

    fn lent(&self, kind: KindId) -> impl Iterator<Item = &Loan> {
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
        self.leases.deferred.push((kind, Box::new(change)));
        Ok(())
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
        for (at, term) in terms.iter().enumerate() {
            let view = self.view(&term.shape)?;
            let spans = runs
                .chunks(terms.len() + 1)
                .map(|run| (run[1 + at], run[0]));
            let spans = spans.filter(|(first, _)| *first != NO_ROW);
            let rows = spans.flat_map(|(first, length)| first as usize..(first + length) as usize);
            let (leased, held) = self.lend(view, term.mutable, rows);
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
            filters.push(self.filter(kind, term, active_only));
        }
        Ok(filters)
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
            match self.is_lent(kind) {
                true => self.leases.deferred.push((kind, change)),
                false => outcome = outcome.and(change(self)),
            }
        }
        outcome
    }
}
