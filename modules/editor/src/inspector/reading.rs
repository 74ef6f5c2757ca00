//! What the world says of the selection, kept until either changes.

use std::rc::Rc;

use keel::Type;
use keel::prelude::*;
use keel::standard::explain::Explain;
use keel::world::provider::ComponentSchema;

use super::component::rank;
use crate::form::angles;
use crate::{Editor, params};

/// How many entities are compared with the primary one. An edit reaches them all.
const MAX_COMPARED: usize = 64;

pub struct Reading {
    revision: u64,
    /// The primary one is last.
    pub entities: Rc<[Entity]>,
    pub name: String,
    pub tags: Vec<String>,
    pub prefab: Option<String>,
    /// The components that all of them have.
    pub parts: Vec<Part>,
    /// How many more the primary one has.
    pub unshared: usize,
    pub explanations: Vec<(String, Value)>,
}

/// A component of the primary entity.
pub struct Part {
    pub name: String,
    /// Unset if nothing declares it.
    pub schema: Option<ComponentSchema>,
    pub fields: Value,
    /// Its fields on the other entities.
    others: Vec<Value>,
    pub enabled: bool,
    pub why_inactive: Option<String>,
    /// Whether `fields` no longer is what the world said.
    pub edited: bool,
}

impl Reading {
    pub fn is_current(&self, editor: Editor) -> bool {
        self.revision == editor.revision() && Rc::ptr_eq(&self.entities, &editor.selection())
    }

    pub fn of(editor: Editor) -> Result<Self> {
        let (entities, primary) = (editor.selection(), editor.primary().unwrap_or_default());
        let got = editor.call("world.get", params! { entity: primary })?;
        let statuses = editor.call("world.status", params! { entity: primary })?;
        let components = got
            .get("components")
            .map(Value::entries)
            .unwrap_or_default();
        let read =
            |(name, fields): &(String, Value)| Part::of(editor, &entities, name, fields, &statuses);
        let mut parts: Vec<Part> = components.iter().filter_map(read).collect();
        parts.sort_by_key(|part| (part.schema.is_none(), rank(&part.name)));
        let text = |key| got.get(key).and_then(Value::as_str).map(str::to_owned);
        Ok(Self {
            revision: editor.revision(),
            name: text("name").unwrap_or_default(),
            tags: Vec::from_value(got.get("tags").unwrap_or(&Value::Null))?,
            prefab: text("prefab"),
            unshared: components.len() - parts.len(),
            explanations: if entities.len() == 1 && !editor.is_editing() {
                explain(editor, primary)?
            } else {
                Vec::new()
            },
            parts,
            entities,
        })
    }

    /// The material files that the components name.
    pub fn materials(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for part in &self.parts {
            let fields = part.schema.iter().flat_map(|schema| schema.ty.fields());
            let named = fields
                .filter(|field| field.holds == "material")
                .filter_map(|field| part.fields.get(&field.name)?.as_str());
            paths.extend(
                named
                    .filter(|path| !path.is_empty() && !path.contains([':', '#']))
                    .map(str::to_owned),
            );
        }
        paths.dedup();
        paths
    }
}

impl Part {
    /// Unless one of the entities lacks it.
    fn of(
        editor: Editor,
        entities: &[Entity],
        name: &str,
        fields: &Value,
        statuses: &Value,
    ) -> Option<Self> {
        let others = entities.iter().rev().skip(1).take(MAX_COMPARED);
        let others = others.map(|entity| editor.world().get_value(*entity, name).ok().flatten());
        let is_its =
            |status: &&Value| status.get("component").and_then(Value::as_str) == Some(name);
        let status = statuses.items().iter().find(is_its).unwrap_or(&Value::Null);
        Some(Self {
            name: name.to_owned(),
            others: others.collect::<Option<_>>()?,
            schema: editor
                .world()
                .schema(name)
                .ok()
                .filter(|_| status.get("known") != Some(&Value::Bool(false))),
            fields: fields.clone(),
            enabled: status.get("enabled") != Some(&Value::Bool(false)),
            why_inactive: status
                .get("reason")
                .and_then(Value::as_str)
                .map(str::to_owned),
            edited: false,
        })
    }

    /// The parts of a field in which the entities differ.
    pub fn mixed(&self, field: &str, ty: &Type) -> [bool; 4] {
        let own = self.fields.get(field).unwrap_or(&Value::Null);
        let others = || {
            self.others
                .iter()
                .map(|fields| fields.get(field).unwrap_or(&Value::Null))
        };
        [0, 1, 2, 3].map(|axis| match ty {
            Type::Rotation => {
                others().any(|other| angles(other).get(axis) != angles(own).get(axis))
            }
            Type::Vec2 | Type::Vec3 | Type::Vec4 => {
                others().any(|other| other.items().get(axis) != own.items().get(axis))
            }
            _ => others().any(|other| other != own),
        })
    }
}

fn explain(editor: Editor, entity: Entity) -> Result<Vec<(String, Value)>> {
    let answers = editor
        .ctx
        .extensions::<dyn Explain>()?
        .into_iter()
        .map(|extension| {
            let answer = editor
                .ctx
                .extension::<dyn Explain>(extension.id)
                .explain(entity);
            (
                extension.name,
                answer.unwrap_or_else(|error| error.to_string().into()),
            )
        });
    Ok(answers
        .filter(|(_, answer)| *answer != Value::Null)
        .collect())
}
