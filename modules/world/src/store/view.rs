//! A module's view of a component: its fields, bound to the stored ones by name and type.

use std::rc::Rc;

use keel::prelude::*;
use keel::world::provider::ComponentSchema;
use keel::{Field, schema};

use super::column::Column;
use super::{KindId, Store};

pub struct View {
    pub kind: KindId,
    pub schema: ComponentSchema,
    pub bindings: Vec<Binding>,
}

/// Where one field of a view is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Binding {
    Direct(usize),
    /// As another type, such as a wider one.
    Converted(usize),
    /// Nowhere: it reads as its default.
    Missing,
}

impl Binding {
    /// Which stored field it is.
    pub fn position(self) -> Option<usize> {
        match self {
            Self::Direct(at) | Self::Converted(at) => Some(at),
            Self::Missing => None,
        }
    }
}

impl View {
    pub fn fields(&self) -> &[Field] {
        self.schema.ty.fields()
    }

    /// Appends one field of a row, as the view has it.
    pub fn read(
        &self,
        at: usize,
        stored: &[Field],
        column: &Column,
        row: usize,
        out: &mut Vec<u8>,
    ) {
        let (field, start) = (&self.fields()[at], out.len());
        match self.bindings[at] {
            Binding::Direct(to) => return out.extend_from_slice(column.fields[to].get(row)),
            Binding::Converted(to) => {
                let mut value = column.fields[to].get(row);
                // It fails on an enum's value that this view is too old to know.
                if schema::convert(&stored[to].ty, &field.ty, &mut value, None, out).is_ok() {
                    return;
                }
            }
            Binding::Missing => {}
        }
        out.truncate(start);
        out.extend_from_slice(&field.default);
    }

    /// Stores one field of a row, and returns the stored field's bit if it has changed.
    #[inline]
    pub fn write(
        &self,
        at: usize,
        stored: &[Field],
        column: &mut Column,
        row: usize,
        mut value: &[u8],
    ) -> Result<u64> {
        match self.bindings[at] {
            Binding::Direct(to) => Ok(u64::from(column.fields[to].set(row, value)) << to),
            Binding::Converted(to) => {
                // What a narrower view merely hands back must not lose the stored precision.
                let mut bytes = Vec::new();
                self.read(at, stored, column, row, &mut bytes);
                if bytes == value {
                    return Ok(0);
                }
                bytes.clear();
                let (from, base) = (&self.fields()[at].ty, Some(column.fields[to].get(row)));
                schema::convert(from, &stored[to].ty, &mut value, base, &mut bytes)?;
                Ok(u64::from(column.fields[to].set(row, &bytes)) << to)
            }
            Binding::Missing => Ok(0),
        }
    }
}

impl Store {
    pub fn view(&mut self, shape: &[u8]) -> Result<Rc<View>> {
        if let Some(view) = self.views.get(shape) {
            return Ok(Rc::clone(view));
        }
        let schema = ComponentSchema::from_value(&Value::from_bytes(shape)?)?;
        let kind = self.kind_for(&schema)?;
        let stored = self.kinds[kind].fields();
        let bindings = schema
            .ty
            .fields()
            .iter()
            .map(|field| match field.position_in(stored) {
                Some(at) if schema::same_layout(&stored[at].ty, &field.ty) => {
                    Ok(Binding::Direct(at))
                }
                Some(at) => match schema::check(&stored[at].ty, &field.ty) {
                    Ok(()) => Ok(Binding::Converted(at)),
                    // A migration has given the name another meaning.
                    Err(_) if schema.version != self.kinds[kind].schema.version => {
                        Ok(Binding::Missing)
                    }
                    Err(problem) => Err(problem.within(&*field.name).within(&*schema.name).into()),
                },
                None => Ok(Binding::Missing),
            });
        let bindings = bindings.collect::<Result<_>>()?;
        let view = Rc::new(View {
            kind,
            schema,
            bindings,
        });
        self.views.insert(shape.into(), Rc::clone(&view));
        Ok(view)
    }

    /// A view to write through. Fields that nobody has declared are added to the type.
    pub fn writable_view(&mut self, shape: &[u8]) -> Result<Rc<View>> {
        let view = self.view(shape)?;
        let kind = &self.kinds[view.kind];
        let complete = kind.typed && !view.bindings.contains(&Binding::Missing);
        let other_version = kind.schema.version != 0 && kind.schema.version != view.schema.version;
        if complete || other_version {
            return Ok(view);
        }
        let mut merged = if kind.typed {
            &kind.schema
        } else {
            &view.schema
        }
        .clone();
        let mut fields = kind.fields().to_vec();
        let missing = view.fields().iter().zip(&view.bindings);
        fields.extend((missing.filter(|(_, b)| **b == Binding::Missing)).map(|(f, _)| f.clone()));
        merged.ty = keel::Type::Record(fields);
        self.retype(view.kind, merged)?;
        self.view(shape)
    }

    /// Whether a view's component is presentation data, which anyone may write at any time.
    pub fn is_presentation(&self, view: &View) -> bool {
        let kind = &self.kinds[view.kind];
        if kind.typed {
            &kind.schema
        } else {
            &view.schema
        }
        .presentation
    }
}
