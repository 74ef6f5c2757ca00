//! A `.btree` file. It stays a plain value, so what the editor does not know is kept.

use std::fs;

use keel::prelude::*;
use keel::standard::behavior::NodeKind;
use keel::yaml::Document;

use super::catalog::Catalog;
use super::remarks::{self, bare, is_remark};
use crate::Editor;
use crate::answers::Answer;

/// Which child to take at each level.
pub type Path = Vec<u32>;

const BOM: &str = "\u{feff}";
const MAX_BYTES: u64 = 1 << 20;
/// The fields of a file, a node, a condition and a service, in the order in which new ones are written.
const FIELDS: [&str; 18] = [
    "format",
    "type",
    "name",
    "doc",
    "include",
    "position",
    "score",
    "weight",
    "params",
    "blackboard",
    "aborts",
    "not",
    "interval",
    "conditions",
    "services",
    "child",
    "children",
    "root",
];

pub struct TreeFile {
    /// With its remarks, and with each `child` among the `children`.
    pub value: Value,
    pub catalog: Catalog,
    has_bom: bool,
    ending: &'static str,
}

impl Editor<'_> {
    /// A tree's text, if it is no larger than a tree may be.
    pub(super) fn tree_text(self, path: &str) -> Result<Document> {
        match fs::metadata(self.locate(path)?).is_ok_and(|file| file.len() > MAX_BYTES) {
            true => Err(Error::invalid("it is past the limit of 1 MB").at(path)),
            false => self.read_yaml(path),
        }
    }

    /// Changes a tree's file, as a part of the undo entry with this label.
    pub(super) fn edit_tree<T>(
        self,
        label: &str,
        path: &str,
        change: impl FnOnce(&mut TreeFile) -> Result<T>,
    ) -> Result<T> {
        let mut file = TreeFile::read(&self.tree_text(path)?, Catalog::list(self))?;
        file.has_bom = fs::read(self.locate(path)?)?.starts_with(BOM.as_bytes());
        let old = file.value.clone();
        let result = change(&mut file).map_err(|error| error.at(path))?;
        if file.value != old {
            self.edit_file(label, path, Some(file.text(path)?.as_bytes()))?;
        }
        Ok(result)
    }
}

/// Sets a field in its usual place, or with null takes it away.
pub fn put(map: &mut Value, key: &str, value: Value) {
    let rank = |key: &str| FIELDS.iter().position(|field| *field == key);
    let later = map
        .entries()
        .iter()
        .position(|(other, _)| rank(key).is_some() && rank(other) > rank(key));
    let is_new = map.get(key).is_none();
    match (map, later) {
        (map, _) if value == Value::Null => _ = map.remove(key),
        (Value::Map(entries), Some(later)) if is_new => {
            let at = entries[..later]
                .iter()
                .rposition(|(key, _)| !is_remark(key))
                .map_or(later, |at| at + 1);
            entries.insert(at, (key.to_owned(), value));
        }
        (map, _) => map.set(key, value),
    }
}

pub fn field_mut<'a>(map: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let Value::Map(entries) = map else {
        return None;
    };
    entries
        .iter_mut()
        .find(|(name, _)| name == key)
        .map(|(_, value)| value)
}

/// A node's `children`, `conditions` or `services`.
pub fn list_mut<'a>(node: &'a mut Value, key: &str) -> Result<&'a mut Vec<Value>> {
    if *node.part(key) == Value::Null {
        put(node, key, Value::List(Vec::new()));
    }
    match field_mut(node, key) {
        Some(Value::List(items)) => Ok(items),
        _ => Err(Error::invalid(format_args!("`{key}` is not a list"))),
    }
}

/// Visits a node and all that it lists under these fields, the inner ones first.
pub fn each(node: &mut Value, lists: &[&str], visit: &mut impl FnMut(&mut Value)) {
    for list in lists {
        if let Some(Value::List(items)) = field_mut(node, list) {
            items.iter_mut().for_each(|item| each(item, lists, visit));
        }
    }
    visit(node);
}

pub fn position(node: &Value) -> Option<Vec2> {
    Vec2::from_value(node.get("position")?)
        .ok()
        .filter(|position| position.is_finite())
}

fn rename_field(map: &mut Value, mut name: impl FnMut(&str) -> Option<&'static str>) {
    if let Value::Map(entries) = map {
        for (key, _) in entries {
            if let Some(new) = name(key) {
                *key = new.to_owned();
            }
        }
    }
}

/// Gives the fields one spelling, and the children one place.
pub fn regularise(node: &mut Value) {
    rename_field(node, |key| {
        FIELDS
            .into_iter()
            .find(|field| field.eq_ignore_ascii_case(key))
    });
    match node.part("child").clone() {
        Value::Null => {}
        child if node.get("children").is_none() => {
            rename_field(node, |key| (key == "child").then_some("children"));
            node.set("children", vec![child]);
        }
        child => {
            if list_mut(node, "children")
                .map(|children| children.push(child))
                .is_ok()
            {
                node.remove("child");
            }
        }
    }
    for list in ["children", "conditions", "services"] {
        if let Some(Value::List(items)) = field_mut(node, list) {
            items.iter_mut().for_each(regularise);
        }
    }
}

fn nowhere(path: &[u32]) -> Error {
    Error::invalid(format_args!("there is no node at {path:?}"))
}

impl TreeFile {
    pub fn read(document: &Document, catalog: Catalog) -> Result<Self> {
        let mut value = remarks::read(document)?;
        document.take_format(&mut value.clone(), 1)?;
        if !matches!(value, Value::Map(_)) {
            return Err(Error::invalid("expected a map with a `root`").at(&document.name));
        }
        regularise(&mut value);
        if *value.part("root") == Value::Null {
            put(&mut value, "root", empty());
        }
        field_mut(&mut value, "root")
            .into_iter()
            .for_each(regularise);
        let ending = if document.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        Ok(Self {
            value,
            catalog,
            has_bom: false,
            ending,
        })
    }

    fn text(&self, name: &str) -> Result<String> {
        let mut value = self.value.clone();
        each(
            field_mut(&mut value, "root").ok_or_else(|| nowhere(&[]))?,
            &["children"],
            &mut |node| {
                for list in ["children", "conditions", "services"] {
                    if *node.part(list) == Value::List(Vec::new()) {
                        node.remove(list);
                    }
                }
                if let ([only], Some(NodeKind::Decorator)) =
                    (node.list("children"), self.catalog.kind(node))
                {
                    let only = only.clone();
                    node.remove("child");
                    rename_field(node, |key| (key == "children").then_some("child"));
                    node.set("child", only);
                }
            },
        );
        let text = remarks::write(&value).join(self.ending) + self.ending;
        let document = Document {
            name: name.to_owned(),
            text,
        };
        if document.text.len() as u64 > MAX_BYTES {
            return Err(Error::invalid("this would take it past the limit of 1 MB").at(name));
        }
        match document.parse()? == bare(&value) {
            true => Ok(format!(
                "{}{}",
                if self.has_bom { BOM } else { "" },
                document.text
            )),
            false => Err(Error::invalid(
                "it has a value that the editor cannot write back; edit the file by hand",
            )
            .at(name)),
        }
    }

    pub fn node(&self, path: &[u32]) -> Result<&Value> {
        let found = path.iter().try_fold(self.value.part("root"), |node, at| {
            node.list("children").get(*at as usize)
        });
        found.ok_or_else(|| nowhere(path))
    }

    pub fn node_mut(&mut self, path: &[u32]) -> Result<&mut Value> {
        let mut node = field_mut(&mut self.value, "root");
        for at in path {
            node = match node.and_then(|node| field_mut(node, "children")) {
                Some(Value::List(children)) => children.get_mut(*at as usize),
                _ => None,
            };
        }
        node.ok_or_else(|| nowhere(path))
    }
}

pub fn empty() -> Value {
    Value::map([("type", "selector".into())])
}
