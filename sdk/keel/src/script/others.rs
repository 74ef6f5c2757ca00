//! Reaching another entity's script.

use std::any::TypeId;
use std::rc::Rc;

use super::class::{describe, packed};
use super::host::Part;
use super::{Api, Class};
use crate::{Data, Entity, Error, Result, Value, schema};

const PARTS: [Part; 2] = [Part::Public, Part::Private];

impl Api<'_> {
    /// A copy of an entity's script, if it has one of this class.
    pub fn script<S: Class>(&self, entity: Entity) -> Result<Option<S>> {
        let (shape, mut script) = (self.shape::<S>(), S::default());
        for part in PARTS {
            let Some(row) = self.scripting().row(entity, S::NAME, &shape, part)? else {
                return Ok(None);
            };
            script.unpack_part(part == Part::Public, &mut &row[..])?;
        }
        Ok(Some(script))
    }

    /// Changes another script, or calls its methods: `api.with(target, |h: &mut Health| h.hurt(5))`.
    /// Until a new script has been created, only its public fields can change.
    pub fn with<S: Class, R>(&self, entity: Entity, change: impl FnOnce(&mut S) -> R) -> Result<R> {
        let lacking = || Error::invalid(format_args!("entity {entity} has no `{}`", S::NAME));
        let mut script = self.script::<S>(entity)?.ok_or_else(lacking)?;
        let before = PARTS.map(|part| packed(&script, part));
        let result = change(&mut script);
        for (part, before) in PARTS.into_iter().zip(before) {
            let after = packed(&script, part);
            if after != before {
                self.scripting().set_row(entity, S::NAME, part, &after)?;
            }
        }
        Ok(result)
    }

    /// Gives an entity a script with these public fields. It is created when the phase ends.
    pub fn add_script<S: Class>(&self, entity: Entity, script: &S) -> Result<()> {
        let fields = schema::to_value(&describe::<S>().public, &packed(script, Part::Public))?;
        self.set_fields(entity, S::NAME, &fields)
    }

    /// Takes a script from an entity when the phase ends, after its `destroy`.
    pub fn remove_script(&self, entity: Entity, class: &str) -> Result<()> {
        let component = format!("{}{class}", super::PREFIX);
        self.world().service().remove(&component, entity)
    }

    /// The public fields of an entity's script in any language; null if it has no such script.
    pub fn fields(&self, entity: Entity, class: &str) -> Result<Value> {
        self.scripting().fields(entity, class)
    }

    /// Writes some of them, adding the script if it is missing.
    pub fn set_fields(&self, entity: Entity, class: &str, fields: &Value) -> Result<()> {
        self.scripting().set_fields(entity, class, fields)
    }

    fn shape<S: Class>(&self) -> Rc<[u8]> {
        let mut shapes = self.context().shapes.borrow_mut();
        let shape = shapes.entry(TypeId::of::<S>()).or_insert_with(|| {
            let class = describe::<S>();
            vec![class.public, class.private].to_bytes().into()
        });
        Rc::clone(shape)
    }
}
