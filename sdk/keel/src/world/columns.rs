//! Reads and writes columns that the world has lent by address.
//!
//! A component is copied out of its columns, shown to the module, and copied back where it
//! differs. Once inlined, the fields that the module doesn't touch cost nothing. No reference into
//! the world's memory outlives one load or store.
#![expect(unsafe_code, reason = "the raw columns")]

use std::marker::PhantomData;
use std::{ptr, slice};

use keel_abi::{Malformed, Sink};

use super::provider::{Lease, Term, Written};
use super::{Component, World};
use crate::{Data, Entity, Result};

/// Where one field's values are.
#[derive(Clone, Copy)]
pub struct FieldCursor(*mut u8);

/// The leased columns of a join, given back on drop, so also when the module panics.
pub struct Borrow<'a> {
    world: World<'a>,
    lease: Lease,
    /// What has been written through each term.
    pub written: Vec<Written>,
    first_required: usize,
}

impl<'a> Borrow<'a> {
    pub fn new(world: World<'a>, terms: &[Term], active_only: bool) -> Result<Self> {
        Ok(Self {
            world,
            lease: world.service().lease(terms, active_only)?,
            written: vec![Written::default(); terms.len()],
            first_required: terms.iter().position(|term| !term.optional).unwrap_or(0),
        })
    }

    /// The column of the term at this position, which must have been leased as `T`.
    pub fn column<T: Component>(&self, term: usize) -> Result<Column<T>> {
        let leased = self.lease.terms.get(term).ok_or(Malformed)?;
        let address = |field: &u64| FieldCursor(ptr::with_exposed_provenance_mut(*field as usize));
        let fields: Vec<FieldCursor> = leased.fields.iter().map(address).collect();
        Ok(Column {
            fields: T::Fields::try_from(&fields[..]).map_err(|_| Malformed)?,
            watched: leased.watched,
        })
    }

    /// Shows `visit` each joined entity, with each term's first row in the run and the offset.
    #[inline(always)]
    pub fn walk<const TERMS: usize>(
        &mut self,
        mut visit: impl FnMut(Entity, [u32; TERMS], usize, &mut [Written]) -> Result<()>,
    ) -> Result<()> {
        let runs = ptr::with_exposed_provenance::<u32>(self.lease.runs as usize);
        let entities = ptr::with_exposed_provenance::<Entity>(self.lease.entities as usize);
        let written = &mut self.written[..TERMS];
        for run in 0..self.lease.run_count as usize {
            // SAFETY: the lease has `run_count` runs of a length and a row for each term, and
            // their rows are within the columns, which stay in place until the release.
            let (length, rows, entities) = unsafe {
                let run = runs.add(run * (TERMS + 1));
                let rows = run.add(1).cast::<[u32; TERMS]>().read();
                let first = rows[self.first_required] as usize;
                (run.read() as usize, rows, entities.add(first))
            };
            for offset in 0..length {
                // SAFETY: as above.
                let entity = unsafe { entities.add(offset).read() };
                visit(entity, rows, offset, written)?;
            }
        }
        Ok(())
    }
}

impl Drop for Borrow<'_> {
    fn drop(&mut self) {
        let (world, id) = (self.world, self.lease.id);
        if let Err(error) = world.service().release(&world.ctx.name, id, &self.written) {
            tracing::error!("{error}");
        }
    }
}

/// One leased column. Its rows come only from [`Borrow::walk`].
pub struct Column<T: Component> {
    fields: T::Fields,
    watched: bool,
}

impl<T: Component> Column<T> {
    #[inline(always)]
    pub(super) fn load(&self, row: usize) -> T {
        T::load(&Row {
            fields: self.fields,
            row,
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, row: usize, before: &T, after: &T, written: &mut Written) {
        let mut target = RowMut {
            fields: self.fields,
            row,
            changed: 0,
            written,
            component: PhantomData,
        };
        after.store(before, &mut target);
        let changed = target.changed;
        if self.watched && changed != 0 {
            (row as u32).pack(&mut written.rows);
            changed.pack(&mut written.rows);
        }
    }
}

/// A row to read. Only the derive uses it, with each field's own type.
pub struct Row<T: Component> {
    fields: T::Fields,
    row: usize,
}

impl<T: Component> Row<T> {
    /// Reads the field at this position.
    #[inline(always)]
    pub fn load<F: Data>(&self, field: usize) -> F {
        let FieldCursor(values) = self.fields.as_ref()[field];
        // SAFETY: the world laid this field out for `T`'s schema, in which its type is `F`, and
        // the row is part of the lease.
        let mut bytes = unsafe {
            match F::SIZE {
                Some(size) => slice::from_raw_parts(values.add(self.row * size), size),
                None => {
                    let [address, length] = values.cast::<[usize; 2]>().add(self.row).read();
                    slice::from_raw_parts(ptr::with_exposed_provenance(address), length)
                }
            }
        };
        F::unpack(&mut bytes).expect("the world holds only values of a field's type")
    }
}

/// A row to write. Only the derive uses it, with each field's own type.
pub struct RowMut<'a, T: Component> {
    fields: T::Fields,
    row: usize,
    changed: u64,
    written: &'a mut Written,
    component: PhantomData<T>,
}

impl<T: Component> RowMut<'_, T> {
    /// Writes the field at this position, if any bit of it has changed.
    #[inline(always)]
    pub fn store<F: Data>(&mut self, field: usize, before: &F, after: &F) {
        if same_bits(before, after) {
            return;
        }
        self.changed |= 1 << field;
        if let Some(size) = F::SIZE {
            let FieldCursor(values) = self.fields.as_ref()[field];
            // SAFETY: as in `load`; and the lease is mutable, so nothing else reads the column.
            let place = unsafe { slice::from_raw_parts_mut(values.add(self.row * size), size) };
            after.pack(&mut Overwrite(place));
        } else {
            (self.row as u32).pack(&mut self.written.cells);
            (field as u32).pack(&mut self.written.cells);
            after.pack(&mut self.written.cells);
        }
    }
}

struct Overwrite<'a>(&'a mut [u8]);

impl Sink for Overwrite<'_> {
    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        let place = self.0.split_off_mut(..bytes.len());
        place.expect("`SIZE` is right").copy_from_slice(bytes);
    }
}

/// A small value's numbers, one to a word, in a form that the optimiser keeps in registers.
#[derive(Default)]
struct Words {
    words: [u64; Self::MAX_BYTES],
    count: usize,
}

impl Words {
    const MAX_BYTES: usize = 16;
}

impl Sink for Words {
    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        self.words[self.count] = u64::from_le_bytes(word);
        self.count += 1;
    }
}

#[inline(always)]
fn same_bits<F: Data>(a: &F, b: &F) -> bool {
    if F::SIZE.is_none_or(|size| size > Words::MAX_BYTES) {
        return a.to_bytes() == b.to_bytes();
    }
    let (mut left, mut right) = (Words::default(), Words::default());
    a.pack(&mut left);
    b.pack(&mut right);
    (0..Words::MAX_BYTES).fold(0, |bits, at| bits | (left.words[at] ^ right.words[at])) == 0
}
