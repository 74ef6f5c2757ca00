//! Reading and writing packed rows, and all that follows from a write.

use std::slice::ChunksExact;

use keel::Field;
use keel::prelude::*;
use keel::schema::{self, Packer};

use super::view::{Binding, View};
use super::{KindId, Node, Store, flag};

/// The entities of a write, each with its row if it has one yet.
type Targets = Vec<(Entity, Option<usize>)>;

impl Store {
    /// For each entity, a packed `Option` of its row.
    pub fn read(&mut self, shape: &[u8], entities: &[Entity]) -> Result<Vec<u8>> {
        let view = self.view(shape)?;
        self.check_readable(view.kind)?;
        let (column, stored) = (
            self.tables.column(view.kind),
            self.kinds[view.kind].fields(),
        );
        let typed = self.kinds[view.kind].typed;
        let mut out =
            Vec::with_capacity(entities.len() * (1 + view.schema.ty.size().unwrap_or(32)));
        for row in self.rows_of(view.kind, entities) {
            let row = row.filter(|_| typed);
            row.is_some().pack(&mut out);
            if let Some(row) = row {
                (0..view.bindings.len())
                    .for_each(|at| view.read(at, stored, column, row, &mut out));
            }
        }
        Ok(out)
    }

    /// Each entity's row. Callers mostly list them in the column's order, which needs no look-up.
    pub fn rows_of(
        &self,
        kind: KindId,
        entities: &[Entity],
    ) -> impl Iterator<Item = Option<usize>> {
        let (column, mut next) = (self.tables.column(kind), 0);
        entities.iter().map(move |entity| {
            let follows = column.entities.get(next) == Some(entity);
            let row = match follows && column.flags[next] & flag::DEAD == 0 {
                true => next,
                false => column.row(self.tables.slot(*entity)?)?,
            };
            next = row + 1;
            Some(row)
        })
    }

    /// Checks a write, so that it is made whole or not at all. Returns the rows that exist, which
    /// stay where they are until the next join begins or the phase settles.
    pub fn check_write(&self, view: &View, entities: &[Entity], rows: &[u8]) -> Result<Targets> {
        let (kind, found) = (view.kind, self.rows_of(view.kind, entities));
        let targets: Targets = entities.iter().copied().zip(found).collect();
        let all_held = self.ledger.authoritative && self.kinds[kind].authority.is_empty();
        for &(entity, row) in targets.iter().filter(|(_, row)| row.is_none() || !all_held) {
            row.map_or_else(|| self.require(entity), |_| Ok(()))?;
            self.check_authority(Node { kind, entity })?;
        }
        self.check_ranges(view, entities, rows).map(|()| targets)
    }

    fn check_ranges(&self, view: &View, entities: &[Entity], mut rows: &[u8]) -> Result<()> {
        // The range is the stored field's, for a view need not repeat it.
        let stored = self.kinds[view.kind].fields();
        let ranged = |(field, binding): (_, &Binding)| {
            let field: &Field = binding.position().map_or(field, |at| &stored[at]);
            (field.min.is_some() || field.max.is_some()).then_some(field)
        };
        let ranged = || view.fields().iter().zip(&view.bindings).map(ranged);
        if ranged().all(|field| field.is_none()) {
            return Ok(());
        }
        let mut scratch = Vec::new();
        for (field, ranged) in entities
            .iter()
            .flat_map(|_| view.fields().iter().zip(ranged()))
        {
            let value = field.ty.split(&mut rows)?;
            if let Some(ranged) = ranged.filter(|_| value != field.default) {
                scratch.clear();
                let value = schema::to_value(&field.ty, value)?;
                let checked = Packer::BY_ID.field(ranged, &value, &mut scratch);
                checked.map_err(|p| p.within(&*field.name).within(&*view.schema.name))?;
            }
        }
        Ok(())
    }

    /// Writes rows that [`Store::check_write`] has passed.
    pub fn write(
        &mut self,
        who: &str,
        shape: &[u8],
        mut targets: Targets,
        rows: &[u8],
    ) -> Result<()> {
        let view = self.writable_view(shape)?;
        let kind = view.kind;
        let plain = self.history.is_none() && self.pending.removed.is_empty();
        for &mut (entity, ref mut row) in &mut targets {
            if row.is_none() || !plain {
                *row = Some(self.ensure_row(who, Node { kind, entity })?);
            }
        }
        let mut written: Vec<_> = targets.iter().map(|(entity, _)| (*entity, 0)).collect();
        let places = targets.iter().filter_map(|(_, row)| *row);
        let direct = (view.bindings.iter()).all(|binding| matches!(binding, Binding::Direct(_)));
        match view.schema.ty.size() {
            Some(size @ 1..) if direct && rows.len() == size * targets.len() => {
                self.write_by_field(&view, places, rows.chunks_exact(size), &mut written);
            }
            _ => self.write_by_row(&view, places, rows, &mut written)?,
        }
        written.retain(|(_, changed)| *changed != 0);
        self.note_writes(who, kind, &written);
        Ok(())
    }

    /// For rows of one size, stored as they come. Each field is then one tight loop.
    fn write_by_field(
        &mut self,
        view: &View,
        places: impl Iterator<Item = usize> + Clone,
        rows: ChunksExact<u8>,
        written: &mut [(Entity, u64)],
    ) {
        let (column, mut start) = (self.tables.column_mut(view.kind), 0);
        let stored = view
            .bindings
            .iter()
            .filter_map(|binding| binding.position());
        for (field, to) in view.fields().iter().zip(stored) {
            let end = start + field.ty.size().unwrap_or(0);
            let writes = places.clone().zip(rows.clone()).zip(written.iter_mut());
            let writes = writes.map(|((place, row), (_, mask))| (place, &row[start..end], mask));
            column.fields[to].set_all(writes, 1 << to);
            start = end;
        }
    }

    fn write_by_row(
        &mut self,
        view: &View,
        places: impl Iterator<Item = usize>,
        mut rows: &[u8],
        written: &mut [(Entity, u64)],
    ) -> Result<()> {
        let column = self.tables.column_mut(view.kind);
        let stored = self.kinds[view.kind].fields();
        let sizes: Vec<Option<usize>> = view.fields().iter().map(|f| f.ty.size()).collect();
        for (place, (_, changed)) in places.zip(written) {
            for (at, size) in sizes.iter().enumerate() {
                let value = match size.and_then(|size| rows.split_off(..size)) {
                    Some(value) => value,
                    None => view.fields()[at].ty.split(&mut rows)?,
                };
                *changed |= view.write(at, stored, column, place, value)?;
            }
        }
        Ok(())
    }

    /// The row of a component that is about to be written, added with its defaults if need be.
    pub(super) fn ensure_row(&mut self, who: &str, node: Node) -> Result<usize> {
        self.remember(node.entity)?;
        let gone = || Error::invalid(format_args!("there is no entity {}", node.entity));
        let slot = self.tables.slot(node.entity).ok_or_else(gone)?;
        let revived = !self.pending.removed.is_empty() && self.pending.removed.remove(&node);
        let existing = self.tables.column(node.kind).row(slot);
        if let Some(row) = existing.filter(|_| !revived) {
            return Ok(row);
        }
        let flags = if self.has_authority(node) {
            0
        } else {
            flag::FOREIGN
        };
        let (column, fields) = (
            self.tables.column_mut(node.kind),
            self.kinds[node.kind].fields(),
        );
        let row = existing.unwrap_or_else(|| column.push(node.entity, slot, flags, fields));
        if revived {
            // Removed and added within one phase: a new component in the old one's row.
            for (cells, field) in column.fields.iter_mut().zip(fields) {
                cells.set(row, &field.default);
            }
            column.extras.remove(&node.entity);
            column.set_flag(row, flag::DISABLED, false);
        }
        self.touch(node, 0, revived);
        self.tell_readers(who, node.kind, &[node.entity]);
        Ok(row)
    }

    /// Passes on writes, each with a bit for each stored field that changed.
    pub(super) fn note_writes(&mut self, who: &str, kind: KindId, written: &[(Entity, u64)]) {
        let entry = &self.kinds[kind];
        if entry.managed {
            let own = entry
                .owner
                .as_ref()
                .is_some_and(|owner| owner.module == who);
            let silent = if own { entry.live & !entry.links } else { 0 };
            for &(entity, fields) in written.iter().filter(|(_, fields)| fields & !silent != 0) {
                self.touch(Node { kind, entity }, fields & !silent, false);
            }
        }
        if !self.kinds[kind].readers.is_empty() {
            let entities: Vec<Entity> = written.iter().map(|(entity, _)| *entity).collect();
            self.tell_readers(who, kind, &entities);
        }
    }

    pub fn enable(&mut self, node: Node, enabled: bool) -> Result<()> {
        if self
            .flags(node)
            .is_some_and(|flags| (flags & flag::DISABLED == 0) != enabled)
        {
            self.remember(node.entity)?;
            self.set_flag(node, flag::DISABLED, !enabled);
            self.touch(node, 0, false);
            self.tell_readers("", node.kind, &[node.entity]);
        }
        Ok(())
    }

    /// The component of this name on an entity that has it.
    pub fn node(&self, entity: Entity, component: &str) -> Result<Node> {
        self.require(entity)?;
        let kind = self.named_kind(component)?;
        let node = Some(Node { kind, entity }).filter(|node| self.row(*node).is_some());
        let lacks = || format!("{} has no `{component}`", self.label(entity));
        node.ok_or_else(|| Error::invalid(lacks()))
    }
}
