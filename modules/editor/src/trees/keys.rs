//! The keys that a tree declares, and the changes to them.

use keel::prelude::*;
use keel::{Field, Type};

use super::catalog::{Catalog, wanted_key};
use super::file::{TreeFile, each, field_mut, put};
use super::remarks::{bare, entries};
use crate::Editor;
use crate::answers::Answer;
use crate::form::default_of;
use crate::rewriting::spelling;

pub const TYPES: [(&str, Type); 6] = [
    ("bool", Type::Bool),
    ("int", Type::I64),
    ("float", Type::F32),
    ("string", Type::String),
    ("vector", Type::Vec3),
    ("entity", Type::Entity),
];
const MAX_INCLUDES: usize = 128;

#[derive(Clone)]
pub struct Key {
    pub name: String,
    /// One of [`TYPES`].
    pub ty: &'static str,
    pub default: Value,
    pub shared: bool,
    pub doc: String,
    /// The included file that declares it; empty for the tree's own.
    pub from: String,
    /// Whether it is among the `params` that a caller may give.
    pub is_param: bool,
}

impl Key {
    pub fn read(name: &str, declaration: &Value) -> Self {
        let field = |key: &str| declaration.part(spelling(declaration, key)).clone();
        let default = if matches!(declaration, Value::Map(_)) {
            field("default")
        } else {
            declaration.clone()
        };
        let named = field("type");
        let named = TYPES.into_iter().find(|(ty, _)| {
            named
                .as_str()
                .is_some_and(|named| named.eq_ignore_ascii_case(ty))
        });
        let mut key = Self {
            name: name.to_owned(),
            ty: named.map_or(implied_type(&default).unwrap_or("entity"), |(ty, _)| ty),
            default,
            shared: field("shared") == Value::Bool(true),
            doc: field("doc").as_str().unwrap_or_default().to_owned(),
            from: String::new(),
            is_param: false,
        };
        if key.default == Value::Null {
            key.default = default_of(&key.field());
        }
        key
    }

    /// Those of a tree, and of the files that it includes.
    pub fn all(editor: Editor, tree: &Value) -> Vec<Self> {
        let (mut keys, mut files, mut at) =
            (Vec::<Self>::new(), vec![(String::new(), tree.clone())], 0);
        while let Some((from, file)) = files.get(at).filter(|_| at < MAX_INCLUDES).cloned() {
            for section in ["blackboard", "params"] {
                for (name, declaration) in entries(file.part(spelling(&file, section))) {
                    if keys.iter().all(|key| key.name != *name) {
                        keys.push(Self {
                            from: from.clone(),
                            is_param: section == "params",
                            ..Self::read(name, declaration)
                        });
                    }
                }
            }
            for path in file
                .list(spelling(&file, "include"))
                .iter()
                .filter_map(Value::as_str)
            {
                if files.iter().all(|(known, _)| known != path) {
                    files.push((
                        path.to_owned(),
                        editor
                            .tree_text(path)
                            .and_then(|text| text.parse())
                            .unwrap_or_default(),
                    ));
                }
            }
            at += 1;
        }
        keys
    }

    /// Whether it is of this type, where none means any.
    pub fn is_a(&self, ty: &str) -> bool {
        ty.is_empty() || self.ty == ty
    }

    /// Whether a parameter of this type can take its value.
    pub fn suits(&self, ty: &Type) -> bool {
        match ty {
            Type::Optional(item) => self.suits(item),
            Type::Any => true,
            Type::Bool => self.ty == "bool",
            Type::String | Type::Enum(_) | Type::Asset => self.ty == "string",
            Type::Vec2 | Type::Vec3 => self.ty == "vector",
            Type::Entity => self.ty == "entity",
            Type::F32 | Type::F64 => ["int", "float"].contains(&self.ty),
            Type::U8
            | Type::U16
            | Type::U32
            | Type::U64
            | Type::I8
            | Type::I16
            | Type::I32
            | Type::I64 => self.ty == "int",
            _ => false,
        }
    }

    pub fn field(&self) -> Field {
        let ty = TYPES
            .into_iter()
            .find(|(name, _)| *name == self.ty)
            .map(|(_, ty)| ty);
        Field::new(self.name.as_str(), ty.unwrap_or_default())
    }

    /// As briefly as it can be written.
    pub fn declaration(&self) -> Value {
        if implied_type(&self.default) == Some(self.ty) && !self.shared && self.doc.is_empty() {
            return self.default.clone();
        }
        let mut declaration = Value::map([("type", self.ty.into())]);
        let (shared, doc) = (
            self.shared.then_some(true),
            Some(self.doc.clone()).filter(|doc| !doc.is_empty()),
        );
        for (key, value) in [
            ("default", self.default.clone()),
            ("shared", shared.to_value()),
            ("doc", doc.to_value()),
        ] {
            if value != Value::Null {
                declaration.set(key, value);
            }
        }
        declaration
    }
}

fn implied_type(default: &Value) -> Option<&'static str> {
    match default {
        Value::Bool(_) => Some("bool"),
        Value::Int(_) => Some("int"),
        Value::Float(_) => Some("float"),
        Value::String(_) => Some("string"),
        Value::List(_) => Some("vector"),
        _ => None,
    }
}

fn check_name(name: &str) -> Result<()> {
    match name != "self" && name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        true => Ok(()),
        false => Err(Error::invalid(
            "a key's name starts with a letter or `_`, and is not `self`",
        )),
    }
}

impl TreeFile {
    /// Adds or replaces a key, or with null deletes it.
    pub fn declare(&mut self, name: &str, declaration: Value) -> Result<()> {
        let section = self.section_of(name);
        let mut keys = self.value.part(section).clone();
        match declaration {
            Value::Null => _ = keys.remove(name),
            declaration => check_name(name).map(|()| keys.set(name, declaration))?,
        }
        put(
            &mut self.value,
            section,
            if keys.entries().is_empty() {
                Value::Null
            } else {
                keys
            },
        );
        Ok(())
    }

    /// Renames a key, and its uses in this file.
    pub fn rename_key(&mut self, old: &str, new: &str) -> Result<()> {
        check_name(new)?;
        if old != new && self.value.part(self.section_of(new)).get(new).is_some() {
            return Err(Error::invalid(format_args!(
                "there is a key `{new}` already"
            )));
        }
        let section = self.section_of(old);
        let declared = match field_mut(&mut self.value, section) {
            Some(Value::Map(keys)) => keys.iter_mut().find(|(name, _)| name == old),
            _ => None,
        };
        declared
            .ok_or_else(|| Error::invalid(format_args!("this file declares no key `{old}`")))?
            .0 = new.to_owned();
        let catalog = self.catalog.clone();
        each(
            self.node_mut(&[])?,
            &["children", "conditions", "services"],
            &mut |part| rename_uses(part, &catalog, old, new),
        );
        Ok(())
    }

    fn section_of(&self, name: &str) -> &'static str {
        if self.value.part("params").get(name).is_some() {
            "params"
        } else {
            "blackboard"
        }
    }
}

fn rename_uses(part: &mut Value, catalog: &Catalog, old: &str, new: &str) {
    let (fields, given) = (
        catalog
            .of(part)
            .map(|ty| ty.params.fields())
            .unwrap_or_default(),
        bare(part.part("params")),
    );
    for field in fields.iter().filter(|field| wanted_key(field).is_some()) {
        let name = spelling(&given, &field.name);
        if given
            .get(name)
            .cloned()
            .unwrap_or_else(|| default_of(field))
            .as_str()
            == Some(old)
        {
            let mut params = part.part("params").clone();
            params.set(name, new);
            put(part, "params", params);
        }
    }
    for field in ["params", "score", "weight"] {
        field_mut(part, field)
            .into_iter()
            .for_each(|value| rebind(value, old, new));
    }
}

fn rebind(value: &mut Value, old: &str, new: &str) {
    match value {
        Value::String(text) if text.strip_prefix('$') == Some(old) => *text = format!("${new}"),
        Value::List(items) => items.iter_mut().for_each(|item| rebind(item, old, new)),
        Value::Map(entries) => entries
            .iter_mut()
            .for_each(|(_, item)| rebind(item, old, new)),
        _ => {}
    }
}
