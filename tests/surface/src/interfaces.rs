//! The facts of all that has a schema.

use keel::script::host::HostInfo;
use keel::standard::assets::ImporterInfo;
use keel::standard::editor::MenuPlace;
use keel::timeline::SourceInfo;
use keel::world::provider::{ComponentSchema, Declared};
use keel::{Data, Field, Service, Type, Value, schema, yaml};
use keel_abi::kernel::Kernel;
use keel_abi::manifest::{CommandKind, Table};

use crate::description::{Facts, REQUIRED};
use crate::{Description, Product};

pub fn describe(description: &mut Description, product: &Product) {
    for (name, (_, command)) in &product.commands {
        // Replays hold edits, internal or not.
        if !command.internal || command.kind == CommandKind::Edit {
            let facts = description.thing("command", name);
            facts.insert("(kind)".into(), spelt(&command.kind.to_value()));
            parts(facts, "", &command.params);
        }
    }
    for (name, schema) in &product.components {
        component(description.thing("component", name), schema);
    }
    for (name, topic) in &product.topics {
        let facts = description.thing("topic", name);
        facts.insert("(presentation)".into(), topic.presentation.to_string());
        parts(facts, "", &topic.ty);
    }
    for (kind, all) in [("settings", &product.settings), ("node", &product.nodes)] {
        (all.iter()).for_each(|(name, ty)| parts(description.thing(kind, name), "", ty));
    }
    for (name, functions) in &product.tables {
        table(description.thing("table", name), functions);
    }
    for (name, module) in &product.providers {
        let facts = description.thing("table", name);
        facts.insert("(provider)".into(), module.clone());
    }
    for (name, ty) in infos() {
        parts(description.thing("info", name), "", &ty);
    }
}

/// What the extensions of each point tell their host. It crosses as a value, so no manifest has its
/// schema.
fn infos() -> [(&'static str, Type); 5] {
    [
        ("assets.importer", ImporterInfo::ty()),
        ("editor.menu_item", MenuPlace::ty()),
        ("script.host", HostInfo::ty()),
        ("timeline.source", SourceInfo::ty()),
        ("world.component", Declared::ty()),
    ]
}

fn component(facts: &mut Facts, schema: &ComponentSchema) {
    for (key, value) in schema.to_value().entries() {
        if !["name", "doc", "ty", "was"].contains(&&**key) && *value != Value::Bool(false) {
            facts.insert(format!("({key})"), spelt(value));
        }
    }
    facts.insert("(presentation)".into(), schema.presentation.to_string());
    for former in &schema.was {
        facts.insert(format!("(was {former})"), "a former name".into());
    }
    parts(facts, "", &schema.ty);
}

fn table(facts: &mut Facts, table: &Table) {
    facts.insert("(version)".into(), table.version.to_string());
    for function in &table.functions {
        // Any other table may have a provider that was built before the function came.
        let demanded = !function.optional && table.service != <dyn Kernel>::NAME;
        let (name, ending) = (&function.name, if demanded { REQUIRED } else { "" });
        facts.insert(
            name.clone(),
            format!("gives {}{ending}", function.result.label()),
        );
        // Another argument would break the source of every caller.
        let mut arguments = function.params.fields().to_vec();
        (arguments.iter_mut()).for_each(|argument| argument.required = true);
        parts(facts, &format!("{name}."), &Type::Record(arguments));
        parts(facts, &format!("{name}.(result)."), &function.result);
    }
}

/// The fields or the enum's values inside a type, at any depth.
pub fn parts(facts: &mut Facts, prefix: &str, ty: &Type) {
    match innermost(ty) {
        Type::Enum(names) => {
            let places = names.iter().enumerate();
            facts.extend(
                places.map(|(at, name)| (format!("{prefix}{name}"), format!("value {at}"))),
            );
        }
        record => {
            for field in record.fields() {
                let key = format!("{prefix}{}", field.name);
                for former in &field.was {
                    facts.insert(format!("{key}.(was {former})"), "a former name".into());
                }
                parts(facts, &format!("{key}."), &field.ty);
                facts.insert(key, field_fact(field));
            }
        }
    }
}

fn field_fact(field: &Field) -> String {
    let mut words = vec![field.ty.label()];
    if field.default != field.ty.zero() {
        // Without the parts at their own defaults, so that a record in it can still grow.
        let default = schema::to_sparse_value(&field.ty, &field.default).unwrap_or_default();
        words.push(format!("default {}", spelt(&default)));
    }
    words.extend(field.min.map(|min| format!("min {}", min as f32)));
    words.extend(field.max.map(|max| format!("max {}", max as f32)));
    let texts = [
        ("in", &field.unit),
        ("needs", &field.needs),
        ("holds", &field.holds),
    ];
    let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
    words.extend(texts.map(|(word, text)| format!("{word} {text}")));
    words.extend(field.live.then(|| "live".to_owned()));
    words.join(", ") + if field.required { REQUIRED } else { "" }
}

/// What lists, maps and optionals hold in the end.
pub fn innermost(ty: &Type) -> &Type {
    match ty {
        Type::List(item) | Type::Map(item) | Type::Optional(item) => innermost(item),
        other => other,
    }
}

/// A value on one line, as a file would have it.
pub fn spelt(value: &Value) -> String {
    let list = yaml::write(&Value::List(vec![value.clone()]));
    list["[".len()..list.len() - "]\n".len()].to_owned()
}
