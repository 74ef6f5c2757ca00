//! One column while a join has it: the addresses of its fields, and the writes that come back.

use std::mem::MaybeUninit;
use std::rc::Rc;

use keel::prelude::*;
use keel::world::provider::{LeasedTerm, Written};

use super::Store;
use super::cells::Cells;
use super::view::{Binding, View};

pub struct Loan {
    pub view: Rc<View>,
    pub mutable: bool,
    /// For each field, a copy in the view's own type where the stored cells won't do.
    copies: Vec<Option<Cells>>,
    /// The addresses and lengths that stand for fields of no fixed size.
    _spans: Vec<Spans>,
}

/// Filled in only at the joined rows, which are all that a join reads.
type Spans = Box<[MaybeUninit<[usize; 2]>]>;

impl Store {
    /// `rows` are the joined ones, in order. A small join over a large column pays for no others.
    pub(super) fn lend(
        &mut self,
        view: Rc<View>,
        mutable: bool,
        rows: impl Iterator<Item = usize> + Clone,
    ) -> (LeasedTerm, Loan) {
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
                    for row in rows.clone() {
                        value.clear();
                        view.read(at, entry.fields(), column, row, &mut value);
                        cells.pad_to(row);
                        cells.push(&value);
                    }
                    copy.insert(cells)
                }
            };
            fields.push(address(cells, rows.clone(), &mut spans) as u64);
            copies.push(copy);
        }
        let copied = copies.iter().any(Option::is_some);
        let watched = mutable && (copied || entry.managed || !entry.readers.is_empty());
        let held = Loan {
            view,
            mutable,
            copies,
            _spans: spans,
        };
        (LeasedTerm { fields, watched }, held)
    }

    /// Stores what a join could not write in place, and passes all its writes on.
    pub(super) fn write_back(&mut self, who: &str, term: &Loan, written: &Written) -> Result<()> {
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

fn address(
    cells: &mut Cells,
    rows: impl Iterator<Item = usize> + Clone,
    spans: &mut Vec<Spans>,
) -> usize {
    if let Cells::Fixed { bytes, .. } = cells {
        return bytes.as_mut_ptr().expose_provenance();
    }
    let spans = spans.push_mut(Box::new_uninit_slice(
        rows.clone().last().map_or(0, |last| last + 1),
    ));
    for row in rows {
        let value = cells.get(row);
        spans[row].write([value.as_ptr().expose_provenance(), value.len()]);
    }
    spans.as_ptr().expose_provenance()
}

/// From a bit for each of a view's fields to a bit for each stored one.
fn stored_bits(view: &View, bits: u64) -> u64 {
    let each = view.bindings.iter().enumerate();
    let each = each.filter_map(|(at, binding)| Some((bits >> at & 1) << binding.position()?));
    each.fold(0, |all, bit| all | bit)
}
