//! The pages of commands, components, topics and settings.

use keel::world::Mode;
use keel::world::provider::ComponentSchema;
use keel::{Field, Type, Value, schema};
use keel_abi::manifest::CommandKind;

use crate::Product;
use crate::interfaces::{innermost, spelt};
use crate::markdown::{code, paragraph, words};

/// One thing on a page.
struct Entry<'a> {
    name: &'a str,
    /// Settings have none of their own.
    doc: Option<&'a str>,
    /// What its schema says besides its fields.
    note: String,
    ty: &'a Type,
}

fn chapters(product: &Product) -> [(&'static str, Vec<Entry<'_>>); 4] {
    let public = (product.commands.values()).filter(|(_, command)| !command.internal);
    let commands = public.map(|(module, command)| {
        let kind = match command.kind {
            CommandKind::Query => "A query",
            CommandKind::Edit => "An edit",
            _ => "An effect",
        };
        let note = format!("{kind} of {}.", code(module));
        entry(&command.name, Some(&command.doc), note, &command.params)
    });
    let components =
        (product.components.values()).map(|c| entry(&c.name, Some(&c.doc), traits(c), &c.ty));
    let topics = product.topics.values().map(|topic| {
        let note = if topic.presentation {
            "Presentation."
        } else {
            "Simulation."
        };
        entry(&topic.name, Some(&topic.doc), note.to_owned(), &topic.ty)
    });
    let settings = (product.settings.iter()).filter(|(_, ty)| !ty.fields().is_empty());
    let settings = settings.map(|(module, ty)| entry(module, None, String::new(), ty));
    [
        ("Commands", commands.collect()),
        ("Components", components.collect()),
        ("Topics", topics.collect()),
        ("Settings", settings.collect()),
    ]
}

fn entry<'a>(name: &'a str, doc: Option<&'a str>, note: String, ty: &'a Type) -> Entry<'a> {
    Entry {
        name,
        doc,
        note,
        ty,
    }
}

fn traits(schema: &ComponentSchema) -> String {
    let traits = [
        (schema.presentation, "Presentation."),
        (schema.replicated, "Replicated."),
        (schema.authority, "Active only with authority."),
        (
            schema.starts_in == Mode::Simulate,
            "Inactive while the scene is edited.",
        ),
        (schema.starts_in == Mode::Play, "Active only in play."),
    ];
    let held = traits
        .into_iter()
        .filter_map(|(holds, text)| holds.then_some(text));
    held.collect::<Vec<_>>().join(" ")
}

/// Each page's file and text.
pub fn pages(product: &Product) -> [(String, String); 4] {
    chapters(product).map(|(title, entries)| {
        (
            format!("{}.md", title.to_lowercase()),
            page(title, &entries),
        )
    })
}

fn page(title: &str, entries: &[Entry]) -> String {
    let mut page = format!(
        "# {title}\n\nWritten from the schemas by `cargo xtask describe`. [How to read it](README.md).\n\n"
    );
    let link = |entry: &Entry| {
        let kept = |c: &char| c.is_alphanumeric() || ['_', '-'].contains(c);
        let anchor: String = entry.name.to_lowercase().chars().filter(kept).collect();
        format!("[{}](#{anchor})", code(entry.name))
    };
    page += &paragraph("", &entries.iter().map(link).collect::<Vec<_>>());
    for entry in entries {
        page += &format!("\n## {}\n", code(entry.name));
        let text = [words(entry.doc.unwrap_or_default()), words(&entry.note)].concat();
        if !text.is_empty() {
            page += &format!("\n{}", paragraph("", &text));
        }
        if !entry.ty.fields().is_empty() {
            page += &format!("\n{}", list(entry.ty, &Value::Null, 0));
        }
    }
    page
}

/// A record's fields. `defaults` has those that the field around it sets.
fn list(ty: &Type, defaults: &Value, depth: usize) -> String {
    let items = innermost(ty).fields().iter().map(|field| {
        let own = || schema::to_value(&field.ty, &field.default).unwrap_or_default();
        let default = defaults.get(&field.name).cloned().unwrap_or_else(own);
        let mut text = vec![code(&field.name)];
        text.extend(words(&format!("({}):", terms(field, &default).join("; "))));
        text.extend(words(&field.doc));
        let is_record = !field.ty.fields().is_empty();
        let inner = if is_record { default } else { Value::Null };
        paragraph(&format!("{}- ", "  ".repeat(depth)), &text) + &list(&field.ty, &inner, depth + 1)
    });
    items.collect()
}

fn terms(field: &Field, default: &Value) -> Vec<String> {
    let mut kind = field.ty.label();
    if let Type::Enum(names) = innermost(&field.ty) {
        let names: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
        kind = kind.replace("enum", &names.join(" or "));
    }
    let mut terms = vec![kind];
    terms.extend((!field.unit.is_empty()).then(|| field.unit.clone()));
    terms.extend((!field.holds.is_empty()).then(|| format!("kind `{}`", field.holds)));
    terms.extend(
        match (
            field.min.map(|min| min as f32),
            field.max.map(|max| max as f32),
        ) {
            (Some(min), Some(max)) => Some(format!("{min} to {max}")),
            (Some(min), None) => Some(format!("at least {min}")),
            (None, max) => max.map(|max| format!("at most {max}")),
        },
    );
    let shown = spelt(default);
    if field.required {
        terms.push("required".to_owned());
    } else if field.ty.fields().is_empty() && !["null", "\"\"", "[]", "{}"].contains(&&*shown) {
        terms.push(format!("default `{shown}`"));
    }
    terms.extend((!field.needs.is_empty()).then(|| format!("needs `{}`", field.needs)));
    terms.extend(field.live.then(|| "live".to_owned()));
    terms
}

/// What would be on the pages without a doc.
pub fn undocumented(product: &Product) -> Vec<String> {
    fn search(place: &str, doc: Option<&str>, ty: &Type, found: &mut Vec<String>) {
        found.extend(
            doc.filter(|doc| doc.trim().is_empty())
                .map(|_| place.to_owned()),
        );
        for field in innermost(ty).fields() {
            search(
                &format!("{place} {}", field.name),
                Some(&field.doc),
                &field.ty,
                found,
            );
        }
    }
    let mut found = Vec::new();
    for (title, entries) in chapters(product) {
        for entry in entries {
            search(
                &format!("{title}: {}", entry.name),
                entry.doc,
                entry.ty,
                &mut found,
            );
        }
    }
    found
}
