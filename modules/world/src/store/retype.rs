//! Changing a type's schema under its rows.

use keel::prelude::*;
use keel::schema::{self, Packer};
use keel::world::Mode;
use keel::world::provider::ComponentSchema;
use keel::{Field, Type};

use super::cells::Cells;
use super::column::Column;
use super::{KindId, Node, Store};

pub const MAX_FIELDS: usize = 64;

impl Store {
    /// Gives a type a schema that [`schema::widen`] made from its own, or any if it has no rows.
    pub fn retype(&mut self, kind: KindId, schema: ComponentSchema) -> Result<()> {
        if self.kinds[kind].typed && self.kinds[kind].schema == schema {
            return Ok(());
        }
        if schema.ty.fields().len() > MAX_FIELDS {
            let limit = format_args!("with those it once had, it has over {MAX_FIELDS} fields");
            return Err(Error::invalid(limit).at(&schema.name));
        }
        let column = self.tables.column_mut(kind);
        column.fields = refit(column, self.kinds[kind].fields(), schema.ty.fields())?;
        self.adopt_schema(kind, schema);
        self.wake_extras(kind);
        self.touch_all(kind);
        self.kinds[kind].readers.retain(|reader| reader.simulation);
        Ok(())
    }

    /// Takes on a schema that the column already has the layout of.
    pub(super) fn adopt_schema(&mut self, kind: KindId, schema: ComponentSchema) {
        for name in std::iter::once(&schema.name).chain(&schema.was) {
            let taken = self
                .names
                .get(name)
                .map(|other| self.tables.column(*other).count());
            if taken.unwrap_or(0) == 0 {
                // What needed the name's last holder needs this type now.
                let replaced = self.names.insert(name.clone(), kind);
                self.kinds[kind].managed |= replaced.is_some_and(|other| self.kinds[other].managed);
            }
        }
        let mask = |has: fn(&Field) -> bool| {
            let fields = schema.ty.fields().iter().enumerate();
            fields.fold(0, |mask, (at, field)| mask | u64::from(has(field)) << at)
        };
        let entry = &mut self.kinds[kind];
        entry.live = mask(|field| field.live);
        entry.links = mask(|field| !field.needs.is_empty() || field.ty.contains(&Type::Asset));
        entry.managed |= entry.links != 0 || schema.hosted || schema.authority;
        entry.managed |= schema.starts_in != Mode::Edit;
        (entry.typed, entry.schema) = (true, schema);
        self.views.clear();
        let needs = entry.fields().iter().map(|field| field.needs.clone());
        for name in needs.filter(|name| !name.is_empty()).collect::<Vec<_>>() {
            let target = self.kind_named(&name);
            self.manage(target);
        }
    }

    /// Brings a type into activation, for good.
    pub fn manage(&mut self, kind: KindId) {
        if !std::mem::replace(&mut self.kinds[kind].managed, true) {
            self.touch_all(kind);
        }
    }

    /// Replaces a type's schema with one of a later version, and each row with what `migrate`
    /// makes of it.
    pub fn migrate(
        &mut self,
        kind: KindId,
        schema: ComponentSchema,
        migrate: impl FnOnce(Vec<Value>) -> Result<Vec<Value>>,
    ) -> Result<()> {
        let members = self.tables.column(kind).members();
        let rows = members
            .iter()
            .map(|&entity| self.describe(Node { kind, entity }));
        let mut rows = rows.collect::<Result<Vec<_>>>()?;
        rows.iter_mut().for_each(|row| _ = row.remove("enabled"));
        self.refill(kind, schema, members.into_iter().zip(migrate(rows)?))?;
        let mut left = self.tables.column(kind).extras.values().flatten();
        match left.find(|(name, _)| Field::find(self.kinds[kind].fields(), name).is_some()) {
            Some((name, value)) => Err(Error::invalid(format_args!(
                "`{name}` is left as {}, which its new type cannot hold; rewrite it in `migrate`",
                value.summary()
            ))),
            None => Ok(()),
        }
    }

    /// Gives a type just this schema. Values that differ from their old defaults are read again.
    pub fn redefine(&mut self, kind: KindId, schema: ComponentSchema) -> Result<()> {
        let stored = &self.kinds[kind];
        if !stored.typed || stored.schema.ty == schema.ty {
            return self.retype(kind, schema);
        }
        let mut rows = Vec::new();
        for entity in self.tables.column(kind).members() {
            let mut row = self.describe_changes(Node { kind, entity }, None)?;
            row.remove("enabled");
            rows.push((entity, row));
        }
        self.refill(kind, schema, rows.into_iter())
    }

    fn refill(
        &mut self,
        kind: KindId,
        schema: ComponentSchema,
        rows: impl Iterator<Item = (Entity, Value)>,
    ) -> Result<()> {
        let column = self.tables.column_mut(kind);
        column.fields.clear();
        column.extras = rows.map(|(e, row)| (e, row.entries().to_vec())).collect();
        (self.kinds[kind].schema.ty, self.kinds[kind].typed) = (Type::default(), false);
        self.retype(kind, schema)
    }

    /// Moves kept fields that the schema now knows into their cells.
    fn wake_extras(&mut self, kind: KindId) {
        let mut extras = std::mem::take(&mut self.tables.column_mut(kind).extras);
        let mut warned = false;
        for (&entity, kept) in &mut extras {
            kept.retain(|(name, value)| {
                let woken = self.wake(Node { kind, entity }, name, value);
                if let Err(error) = &woken
                    && !std::mem::replace(&mut warned, true)
                {
                    let (entity, kind) = (self.label(entity), self.kinds[kind].name());
                    keel::warn!("{entity}: {kind}.{name}: {error}; it is kept but not used");
                }
                woken != Ok(true)
            });
        }
        extras.retain(|_, kept| !kept.is_empty());
        self.tables.column_mut(kind).extras = extras;
    }

    fn wake(&mut self, node: Node, name: &str, value: &Value) -> Result<bool> {
        let fields = self.kinds[node.kind].fields();
        let (Some(at), Some(row)) = (Field::find(fields, name), self.row(node)) else {
            return Ok(false);
        };
        let (mut bytes, entity) = (Vec::new(), &|text: &str| self.reference(text));
        Packer::new(entity).field(&fields[at], value, &mut bytes)?;
        self.tables.column_mut(node.kind).fields[at].set(row, &bytes);
        Ok(true)
    }
}

/// A column's cells in the layout of `new`, whose first fields stand for those of `old`.
fn refit(column: &mut Column, old: &[Field], new: &[Field]) -> Result<Vec<Cells>> {
    let (rows, filled) = (column.entities.len(), column.count() > 0);
    let mut before = std::mem::take(&mut column.fields).into_iter().zip(old);
    let refitted = new.iter().map(|field| {
        let mut cells = Cells::new(&field.ty);
        match before.next().filter(|_| filled) {
            Some((kept, old)) if schema::same_layout(&old.ty, &field.ty) => cells = kept,
            Some((kept, old)) => {
                let mut value = Vec::new();
                for row in 0..rows {
                    value.clear();
                    schema::convert(&old.ty, &field.ty, &mut kept.get(row), None, &mut value)?;
                    cells.push(&value);
                }
            }
            None => (0..rows).for_each(|_| cells.push(&field.default)),
        }
        Ok(cells)
    });
    refitted.collect()
}
