//! What is wrong with one scene, once it is open: unknown names, references that lead nowhere, and
//! components that are enabled and don't run.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use keel::schema::Problem;
use keel::yaml::Document;
use keel::{Field, Type};

use crate::check::{call, texts};

/// Past this many in one scene, the rest are only counted.
const MAX_LISTED: usize = 500;

pub struct SceneCheck<'a> {
    ctx: &'a Context,
    start_scene: Option<Document>,
    /// The fields of each component that the world doesn't check: those that name an entity
    /// without needing it, and those that take one kind of asset.
    references: BTreeMap<String, Vec<Field>>,
    /// The kind of each file of the project.
    kinds: BTreeMap<String, String>,
}

/// Something wrong with one component, as `world.status` or `world.get` names its entity.
struct Finding {
    entity: Value,
    component: String,
    cause: String,
}

impl<'a> SceneCheck<'a> {
    pub fn new(ctx: &'a Context, start_scene: Option<Document>) -> Result<Self> {
        let mut references = BTreeMap::new();
        for component in call(ctx, "world.components", Value::Null)?.items() {
            let ty =
                Type::from_field_descriptions(component.get("fields").unwrap_or(&Value::Null))?;
            let mut fields = ty.fields().to_vec();
            let names_entity = |f: &Field| f.needs.is_empty() && f.ty.contains(&Type::Entity);
            fields.retain(|field| names_entity(field) || !field.holds.is_empty());
            references.extend((!fields.is_empty()).then(|| (text(component, "name"), fields)));
        }
        let assets = call(ctx, "asset.list", Value::Null)?;
        let kinds = assets
            .items()
            .iter()
            .map(|a| (text(a, "path"), text(a, "kind")));
        Ok(Self {
            kinds: kinds.collect(),
            ctx,
            start_scene,
            references,
        })
    }

    pub fn problems(&self, document: &Document, value: &Value) -> Result<Vec<String>> {
        let (loaded, others) = match self.open(document) {
            Ok(opened) => opened,
            Err(error) => return Ok(vec![error.to_string()]),
        };
        let mut findings = self.inactive()?;
        findings.extend(self.dangling()?);
        findings.retain(|finding| !others.contains(&text(&finding.entity, "id")));
        let mut problems = texts(&loaded, "warnings");
        let listed = findings.iter().take(MAX_LISTED);
        problems.extend(listed.map(|finding| finding.explain(document, value)));
        if findings.len() > MAX_LISTED {
            problems.push(format!(
                "{}: and {} more",
                document.name,
                findings.len() - MAX_LISTED
            ));
        }
        Ok(problems)
    }

    /// Opens a file by itself or, since a prefab may name entities of the game that spawns it,
    /// beside the start scene. Returns also the ids of the entities that are not its own.
    fn open(&self, document: &Document) -> Result<(Value, BTreeSet<String>)> {
        let load = |document: &Document, add: bool| {
            let (text, name) = (document.text.as_str().into(), document.name.as_str().into());
            let params = [("text", text), ("name", name), ("add", add.into())];
            call(self.ctx, "scene.load", Value::map(params))
        };
        let alone = load(document, false).map(|loaded| (loaded, BTreeSet::new()));
        let (Err(error), Some(start)) = (&alone, &self.start_scene) else {
            return alone;
        };
        let beside = load(start, false).and_then(|_| {
            let others = self.ids()?;
            Ok((load(document, true)?, others))
        });
        beside.map_err(|_| error.clone())
    }

    fn ids(&self) -> Result<BTreeSet<String>> {
        let list = call(self.ctx, "world.list", Value::Null)?;
        Ok(list
            .items()
            .iter()
            .map(|entity| text(entity, "id"))
            .collect())
    }

    fn inactive(&self) -> Result<Vec<Finding>> {
        let status = call(self.ctx, "world.status", Value::Null)?;
        let enabled = status
            .items()
            .iter()
            .filter(|s| s.get("enabled") == Some(&true.into()));
        // An unknown component has its warning already.
        let known = enabled.filter(|status| status.get("known") != Some(&false.into()));
        let findings = known.map(|status| Finding {
            entity: status.clone(),
            component: text(status, "component"),
            cause: format!("inactive: {}", text(status, "reason")),
        });
        Ok(findings.collect())
    }

    fn dangling(&self) -> Result<Vec<Finding>> {
        let (ids, mut findings) = (self.ids()?, Vec::new());
        for (component, fields) in &self.references {
            let with = Value::map([("with", component.as_str().into())]);
            for entity in call(self.ctx, "world.list", with)?.items() {
                let target = Value::map([("entity", text(entity, "id").into())]);
                let whole = call(self.ctx, "world.get", target)?;
                let values = whole.get("components").and_then(|all| all.get(component));
                for field in fields {
                    let value = values.and_then(|values| values.get(&field.name));
                    let causes = self.faults(field, value.unwrap_or(&Value::Null), &ids);
                    findings.extend(causes.into_iter().map(|cause| Finding {
                        entity: entity.clone(),
                        component: component.clone(),
                        cause: format!("`{}` {cause}", field.name),
                    }));
                }
            }
        }
        Ok(findings)
    }

    fn faults(&self, field: &Field, value: &Value, ids: &BTreeSet<String>) -> Vec<String> {
        let named = entities_in(&field.ty, value).into_iter();
        let missing = named.filter(|id| *id != "0" && !ids.contains(*id));
        let missing = missing.map(|id| format!("names entity {id}, which does not exist"));
        let asset = value
            .as_str()
            .and_then(|path| self.kinds.get_key_value(path));
        let mistaken = asset.filter(|(_, kind)| !field.holds.is_empty() && **kind != field.holds);
        let mistaken =
            mistaken.map(|(path, kind)| format!("takes a {}, and {path} is a {kind}", field.holds));
        missing.chain(mistaken).collect()
    }
}

fn entities_in<'a>(ty: &Type, value: &'a Value) -> Vec<&'a str> {
    let parts = value
        .items()
        .iter()
        .chain(value.entries().iter().map(|(_, part)| part));
    match ty {
        Type::Entity => value.as_str().into_iter().collect(),
        Type::Optional(item) => entities_in(item, value),
        Type::List(item) | Type::Map(item) => parts.flat_map(|v| entities_in(item, v)).collect(),
        _ => {
            let fields = ty
                .fields()
                .iter()
                .filter_map(|f| Some((f, value.get(&f.name)?)));
            fields
                .flat_map(|(field, value)| entities_in(&field.ty, value))
                .collect()
        }
    }
}

impl Finding {
    /// With a line, where the entity is written in this file under its id or a name of its own.
    fn explain(&self, document: &Document, scene: &Value) -> String {
        let (id, name) = (text(&self.entity, "id"), text(&self.entity, "name"));
        let entries = scene.get("entities").map_or(&[][..], Value::items);
        let having = |key: &'static str, wanted: &str| {
            let mut found = (0..entries.len()).filter(|at| text(&entries[*at], key) == wanted);
            found.next().filter(|_| found.next().is_none())
        };
        let entry = having("id", &id).or_else(|| having("name", &name));
        let who = match name.is_empty() {
            true => format!("entity {id}"),
            false => format!("`{name}`"),
        };
        let line = entry.and_then(|at| {
            let path = Problem::new("")
                .within(&*self.component)
                .within("components");
            document.line_of(&path.within(at).within("entities").path)
        });
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        format!(
            "{}{line}: {} of {who}: {}",
            document.name, self.component, self.cause
        )
    }
}

/// An entry as text, where it is text or a whole number.
fn text(value: &Value, key: &str) -> String {
    match value.get(key) {
        Some(Value::Int(number)) => number.to_string(),
        other => other.and_then(Value::as_str).unwrap_or_default().to_owned(),
    }
}
