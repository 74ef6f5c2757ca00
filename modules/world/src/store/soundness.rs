//! What a saved world must satisfy before any module sees it. It may have come from any file.

use keel::prelude::*;
use keel::world::provider::ComponentSchema;
use keel::{Field, Type, schema};

use super::column::Column;
use super::kind::MAX_KINDS;
use super::{Kind, MAX_ENTITIES, MAX_FIELDS, MAX_ID, Store};

/// How many fields each of the world's own types was released with.
const FIRST_FIELDS: usize = 3;

pub fn impossible(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format_args!("the saved world is damaged: {cause}"))
}

pub fn check_entities(entities: &[Entity], next_id: u64) -> Result<()> {
    let given = |entity: &Entity| (1..next_id).contains(&entity.0);
    let sound = entities.is_sorted_by(|a, b| a < b)
        && entities
            .first()
            .into_iter()
            .chain(entities.last())
            .all(given)
        && entities.len() <= MAX_ENTITIES
        && (1..=MAX_ID).contains(&next_id);
    sound
        .then_some(())
        .ok_or_else(|| impossible("its ids are wrong"))
}

/// Modules read cells in place, and rely on each being a value of its field's type.
pub fn check_cells(column: &Column, fields: &[Field]) -> Result<()> {
    for (cells, field) in column.fields.iter().zip(fields) {
        let mut values = (0..column.entities.len()).map(|row| cells.get(row));
        let rows_fit = !is_choosy(&field.ty) || values.all(|value| fits(&field.ty, value));
        if !rows_fit || !fits(&field.ty, &field.default) {
            return Err(impossible(format_args!(
                "a `{}` is not of its type",
                field.name
            )));
        }
    }
    Ok(())
}

/// Whether some bytes of the right length are still no value of a type.
fn is_choosy(ty: &Type) -> bool {
    match ty {
        Type::String | Type::Asset | Type::Enum(_) | Type::Map(_) => true,
        Type::List(item) | Type::Optional(item) => is_choosy(item),
        _ => ty.fields().iter().any(|field| is_choosy(&field.ty)),
    }
}

fn fits(ty: &Type, mut value: &[u8]) -> bool {
    let mut fits = true;
    let walked = ty.walk(&mut value, &mut |ty, part| match ty {
        Type::String | Type::Asset => fits &= str::from_utf8(&part[4..]).is_ok(),
        Type::Enum(names) => {
            fits &= u32::from_bytes(part).is_ok_and(|at| (at as usize) < names.len())
        }
        _ => {}
    });
    fits && walked.is_ok()
}

impl Store {
    /// The world's own types come first, laid out as in this new store as far as they go.
    pub(super) fn check_saved_types<'a>(
        &self,
        saved: impl ExactSizeIterator<Item = &'a ComponentSchema>,
    ) -> Result<()> {
        // Types that fields only name are not counted against the limit.
        if !(self.kinds.len()..=MAX_KINDS * MAX_FIELDS).contains(&saved.len()) {
            return Err(impossible("it has too few component types, or too many"));
        }
        for (kind, saved) in saved.enumerate() {
            let alike = |(a, b): (&Field, &Field)| schema::same_layout(&a.ty, &b.ty);
            let in_place = match self.kinds.get(kind) {
                Some(own) => {
                    let mut fields = own.fields().iter().zip(saved.ty.fields());
                    own.name() == saved.name && fields.len() >= FIRST_FIELDS && fields.all(alike)
                }
                None => self.kinds.iter().all(|own| own.name() != saved.name),
            };
            if !in_place || saved.ty.fields().len() > MAX_FIELDS {
                return Err(impossible(format_args!(
                    "the type `{}` is wrong",
                    saved.name
                )));
            }
        }
        Ok(())
    }

    pub(super) fn check_hierarchy(&self) -> Result<()> {
        let entities = self.tables.column(Kind::IDENTITY).entities.iter();
        let pairs = entities.filter_map(|&child| Some((child, self.index.parent(child)?)));
        // An orphan may be waiting for its own despawn.
        let waits = |parent| !self.tables.contains(parent);
        let pairs =
            pairs.map(|(child, parent)| (child, if waits(parent) { Entity::NONE } else { parent }));
        let pairs: Vec<_> = pairs.collect();
        self.check_parents(&pairs, |_| true)
            .map_err(|(_, cause)| impossible(cause))
    }
}
