//! The world's transforms, borrowed across a batch of updates so that moving an entity is a store
//! and not a call. They go back before a script reaches the world in any other way.
#![expect(unsafe_code, reason = "the raw columns")]

use std::cell::{Cell, RefCell};
use std::ptr;

use crate::standard::Transform;
use crate::world::provider::{Term, Written};
use crate::{Context, Entity, Result};

/// The position of one of [`Transform`]'s fields.
pub const POSITION: usize = 0;
pub const ROTATION: usize = 1;
pub const SCALE: usize = 2;

/// A changed row, as [`Written::rows`] lists it.
const NOTE_BYTES: usize = 12;
const NO_ROW: usize = usize::MAX;

pub struct Transforms<'a> {
    ctx: &'a Context,
    lease: Cell<Option<u32>>,
    fields: Cell<[*mut f32; 3]>,
    entities: Cell<*const Entity>,
    /// The rest of the run of rows that the last entity was found in; empty with no lease.
    run: Cell<(usize, usize)>,
    /// The runs after that, last first, each from its first row to past its last.
    later: RefCell<Vec<(usize, usize)>>,
    /// The running script's row, if it was the next in its run and nobody must hear of a change.
    at_hand: Cell<usize>,
    watched: Cell<bool>,
    changed: RefCell<Vec<[u8; NOTE_BYTES]>>,
}

impl<'a> Transforms<'a> {
    pub fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            lease: Cell::new(None),
            fields: Cell::new([ptr::null_mut(); 3]),
            entities: Cell::new(ptr::null()),
            run: Cell::new((0, 0)),
            later: RefCell::default(),
            at_hand: Cell::new(NO_ROW),
            watched: Cell::new(false),
            changed: RefCell::default(),
        }
    }

    pub fn borrow(&self) -> Result<()> {
        self.give_back();
        let world = self.ctx.world();
        let term = Term {
            shape: world.shape::<Transform>().to_vec(),
            mutable: true,
            optional: false,
        };
        let lease = world.service().lease(&[term], false)?;
        self.lease.set(Some(lease.id));
        let term = lease.terms.first().filter(|term| term.fields.len() == 3);
        let term = term.ok_or(keel_abi::Malformed)?;
        let address = |at: usize| ptr::with_exposed_provenance_mut(term.fields[at] as usize);
        self.fields.set([POSITION, ROTATION, SCALE].map(address));
        (self.entities).set(ptr::with_exposed_provenance(lease.entities as usize));
        self.watched.set(term.watched);
        let runs = ptr::with_exposed_provenance::<[u32; 2]>(lease.runs as usize);
        let runs = (0..lease.run_count as usize).rev().map(|at| {
            // SAFETY: a lease of one term has `run_count` runs of a length and a row.
            let [length, first] = unsafe { runs.add(at).read() };
            (first as usize, (first + length) as usize)
        });
        self.later.replace(runs.collect());
        Ok(())
    }

    pub fn give_back(&self) {
        let Some(lease) = self.lease.take() else {
            return;
        };
        self.run.set((0, 0));
        self.at_hand.set(NO_ROW);
        self.later.borrow_mut().clear();
        let written = Written {
            rows: self.changed.take().into_flattened(),
            cells: Vec::new(),
        };
        let world = self.ctx.world().service();
        if let Err(error) = world.release(&self.ctx.name, lease, &[written]) {
            tracing::error!("{error}");
        }
    }

    /// Call it before each update. Entities come in order of id.
    #[inline(always)]
    pub fn turn_to(&self, entity: Entity) {
        let (row, end) = self.run.get();
        let mut at_hand = NO_ROW;
        if row + 1 < end && self.entity_at(row + 1) == entity {
            self.run.set((row + 1, end));
            at_hand = if self.watched.get() { NO_ROW } else { row + 1 };
        }
        self.at_hand.set(at_hand);
    }

    /// An entity's row, while the column is borrowed.
    #[inline(always)]
    fn row(&self, entity: Entity) -> Option<usize> {
        let (row, end) = self.run.get();
        if row < end && self.entity_at(row) == entity {
            return Some(row);
        }
        self.seek(entity)
    }

    #[inline(never)]
    fn seek(&self, entity: Entity) -> Option<usize> {
        let (mut row, mut end) = self.run.get();
        while row >= end || self.entity_at(end - 1) < entity {
            (row, end) = self.later.borrow_mut().pop()?;
        }
        while self.entity_at(row) < entity {
            row += 1;
        }
        self.run.set((row, end));
        (self.entity_at(row) == entity).then_some(row)
    }

    #[inline(always)]
    fn entity_at(&self, row: usize) -> Entity {
        // SAFETY: callers pass only rows of a run, and there are runs only during the lease.
        unsafe { self.entities.get().add(row).read() }
    }

    /// [`Self::change`] for the running script, where that takes no search and no note. It makes no
    /// call, so that a small update stays small enough to be inlined in the pool's loop.
    #[inline(always)]
    pub fn change_at_hand<const FIELD: usize, const N: usize>(
        &self,
        change: impl FnOnce([f32; N]) -> [f32; N],
    ) -> Option<[f32; N]> {
        let row = Some(self.at_hand.get()).filter(|row| *row != NO_ROW)?;
        Some(self.replace::<FIELD, N>(row, change).1)
    }

    /// A field's values before and after.
    #[inline(always)]
    fn replace<const FIELD: usize, const N: usize>(
        &self,
        row: usize,
        change: impl FnOnce([f32; N]) -> [f32; N],
    ) -> ([f32; N], [f32; N]) {
        const { assert!(N == if FIELD == ROTATION { 4 } else { 3 }) };
        // SAFETY: callers pass only rows of the lease, in which this field is `N` packed numbers.
        let cell = unsafe { self.fields.get()[FIELD].cast::<[f32; N]>().add(row) };
        // SAFETY: as above.
        let before = unsafe { cell.read_unaligned() };
        let after = change(before);
        // SAFETY: as above; the lease is mutable, and `change` is given no way to end it.
        unsafe { cell.write_unaligned(after) };
        (before, after)
    }

    /// Changes one field of `N` numbers, and gives its new value; unset if the column is not
    /// borrowed or has no such entity.
    #[inline(always)]
    pub fn change<const FIELD: usize, const N: usize>(
        &self,
        entity: Entity,
        change: impl FnOnce([f32; N]) -> [f32; N],
    ) -> Option<[f32; N]> {
        let row = self.row(entity)?;
        let (before, after) = self.replace::<FIELD, N>(row, change);
        if self.watched.get() && after.map(f32::to_bits) != before.map(f32::to_bits) {
            let mut note = [0; NOTE_BYTES];
            note[..4].copy_from_slice(&(row as u32).to_le_bytes());
            note[4] = 1 << FIELD;
            self.changed.borrow_mut().push(note);
        }
        Some(after)
    }
}

impl Drop for Transforms<'_> {
    fn drop(&mut self) {
        self.give_back();
    }
}
