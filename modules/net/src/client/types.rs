//! The server's components, matched by name with the client's own.

use keel::prelude::*;
use keel::world::provider::ComponentSchema;
use keel::{Field, schema};

use crate::arrival::Written;
use crate::wire::{Kind, Row};

/// A row's mask has a bit for each field.
const MAX_FIELDS: usize = 64;

#[derive(Default)]
pub struct Types {
    pairings: Vec<Option<Pairing>>,
    /// What the two sides have in different forms. It is passed over, as is what only one has.
    pub clashes: Vec<String>,
}

/// A component that both sides replicate.
struct Pairing {
    name: String,
    /// Each of the server's fields, with the client's where it has one.
    fields: Vec<(Field, Option<Field>)>,
}

impl Types {
    pub fn pair(theirs: &[Kind], ours: &[ComponentSchema]) -> Self {
        let mut clashes = Vec::new();
        let pairings = theirs.iter().map(|kind| {
            let same =
                |own: &&ComponentSchema| own.name == kind.name || own.was.contains(&kind.name);
            let own = ours.iter().filter(|own| own.replicated).find(same)?;
            Pairing::new(kind, own, &mut clashes)
        });
        Self {
            pairings: pairings.collect(),
            clashes,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.pairings
            .iter()
            .flatten()
            .map(|pairing| pairing.name.clone())
            .collect()
    }

    /// Turns the fields of one of the client's components into all that the server has of it.
    pub fn respell(&self, component: &str, fields: &mut Value) {
        let pairing = self
            .pairings
            .iter()
            .flatten()
            .find(|pairing| pairing.name == component);
        let Some(pairing) = pairing.filter(|_| *fields != Value::Null) else {
            return;
        };
        let enabled = ("enabled", fields.remove("enabled").unwrap_or(true.into()));
        let shared = pairing.fields.iter().filter_map(|(theirs, ours)| {
            Some((&*theirs.name, fields.remove(&ours.as_ref()?.name)?))
        });
        *fields = Value::map(shared.chain([enabled]));
    }

    /// None if the client doesn't have the component.
    pub fn read(&self, row: &Row) -> Result<Option<Written>> {
        let unknown = || Error::invalid("the server names a component that it has not described");
        let Some(pairing) = self
            .pairings
            .get(usize::from(row.kind))
            .ok_or_else(unknown)?
        else {
            return Ok(None);
        };
        let fields = row
            .enabled
            .map(|enabled| pairing.read(row, enabled))
            .transpose()?;
        Ok(Some(Written {
            entity: row.entity,
            component: pairing.name.clone(),
            fields: fields.unwrap_or_default(),
        }))
    }
}

impl Pairing {
    fn new(theirs: &Kind, ours: &ComponentSchema, clashes: &mut Vec<String>) -> Option<Self> {
        let name = ours.name.clone();
        if theirs.version != ours.version {
            let (theirs, ours) = (theirs.version, ours.version);
            clashes.push(format!(
                "the server has version {theirs} of `{name}`, and this client version {ours}"
            ));
            return None;
        }
        let fields = theirs.ty.fields().iter().take(MAX_FIELDS).map(|field| {
            let mut own = field
                .position_in(ours.ty.fields())
                .map(|at| ours.ty.fields()[at].clone());
            if let Some(Err(problem)) = own.as_ref().map(|own| schema::check(&field.ty, &own.ty)) {
                let problem = problem.within(&*field.name);
                clashes.push(format!(
                    "the server's `{name}` differs from this client's: {problem}"
                ));
                own = None;
            }
            (field.clone(), own)
        });
        Some(Self {
            fields: fields.collect(),
            name,
        })
    }

    fn read(&self, row: &Row, enabled: bool) -> Result<Value> {
        let (mut cells, mut entries) =
            (&row.cells[..], vec![("enabled".to_owned(), enabled.into())]);
        let given = self
            .fields
            .iter()
            .enumerate()
            .filter(|(at, _)| row.fields >> at & 1 == 1);
        for (_, (theirs, ours)) in given {
            let (mut cell, mut converted) = (theirs.ty.split(&mut cells)?, Vec::new());
            let Some(ours) = ours else { continue };
            // It fails on an enum's value that this client is too old to know.
            if schema::convert(&theirs.ty, &ours.ty, &mut cell, None, &mut converted).is_ok() {
                entries.push((ours.name.clone(), schema::to_value(&ours.ty, &converted)?));
            }
        }
        Ok(Value::Map(entries))
    }
}
