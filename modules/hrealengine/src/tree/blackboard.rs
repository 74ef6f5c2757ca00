//! A tree's keys. HRealEngine has a namespace for each type, and saves no key that holds an entity.

use std::collections::HashMap;

use keel::prelude::*;

use super::typed;
use crate::conversion::Conversion;
use crate::entry::Entry;
use crate::naming::Names;

#[derive(Default)]
pub struct Blackboard {
    keys: Vec<(String, Value)>,
    names: Names,
    /// The new name of the first key of each old one.
    renamed: HashMap<String, String>,
}

impl Blackboard {
    pub fn read(conversion: &mut Conversion, entry: &Entry) -> Result<Self> {
        let mut blackboard = Self::default();
        for map in ["Floats", "Ints", "Bools", "Strings"] {
            for (original, given) in entry.get(map).pairs()? {
                let default = match map {
                    "Floats" => given.number(0.0)?.to_value(),
                    "Ints" => given.whole()?.into(),
                    "Bools" => given.flag(false)?.into(),
                    _ => conversion.rewritten(given.text()?).into(),
                };
                let name = blackboard.declare(original, default);
                if name != original {
                    conversion.warn(format_args!(
                        "the key `{original}` of {map} is now `{name}`"
                    ));
                }
            }
        }
        Ok(blackboard)
    }

    fn declare(&mut self, original: &str, default: Value) -> String {
        let starts_well = original.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let prefix = if starts_well && original != "self" {
            ""
        } else {
            "_"
        };
        let name = self.names.claim(&format!("{prefix}{original}"), "");
        self.renamed
            .entry(original.to_owned())
            .or_insert_with(|| name.clone());
        self.keys.push((name.clone(), default));
        name
    }

    /// The new name of the key that a parameter names, which is declared if the file lacks it.
    pub fn named(&mut self, parameter: &str, original: &str) -> String {
        if let Some(name) = self.renamed.get(original) {
            return name.clone();
        }
        let is_text = parameter
            .split('_')
            .any(|word| matches!(word, "tag" | "name"));
        self.declare(original, typed(if is_text { "string" } else { "entity" }))
    }

    pub fn into_value(self) -> Value {
        Value::Map(self.keys)
    }
}
