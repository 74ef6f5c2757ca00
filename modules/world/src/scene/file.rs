//! A scene or prefab file, read but not yet given ids. `docs/scenes.md` has the format.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::{self, Problem};
use keel::unknown_name;
use keel::yaml::Document;

use crate::store::MAX_ID;

pub const FORMAT: u32 = 1;

const FILE_KEYS: [&str; 4] = ["format", "next_id", "versions", "entities"];
const ENTRY_KEYS: [&str; 9] = [
    "name",
    "tags",
    "parent",
    "components",
    "without",
    "id",
    "prefab",
    "ids",
    "overrides",
];
const OVERRIDE_KEYS: [&str; 6] = ["name", "tags", "parent", "components", "without", "removed"];

pub struct SceneFile {
    pub document: Document,
    /// Above every id that the scene has ever had.
    pub next_id: u64,
    /// The version of each component when the file was saved.
    pub versions: BTreeMap<String, u32>,
    pub entries: Vec<Entry>,
}

/// What a file says about one entity. On a prefab's entity, it is what differs from the prefab.
#[derive(Default)]
pub struct Patch {
    pub name: Option<String>,
    pub tags: Option<Vec<String>>,
    /// An id or a name; empty for none.
    pub parent: Option<String>,
    pub components: Vec<(String, Value)>,
    pub without: Vec<String>,
    pub removed: bool,
}

#[derive(Default)]
pub struct Entry {
    pub id: Option<u64>,
    pub patch: Patch,
    pub instance: Option<Box<Instance>>,
}

#[derive(Default)]
pub struct Instance {
    pub prefab: Asset,
    /// The ids of the prefab's other entities, by their path in it.
    pub ids: BTreeMap<String, u64>,
    /// By path, each also as it was written.
    pub overrides: Vec<(String, Patch, Value)>,
}

impl SceneFile {
    pub fn parse(document: Document) -> Result<Self> {
        let mut value = document.parse()?;
        // More likely a write that failed or has only begun than a wish for no entities.
        if value == Value::Null {
            let cause = "the file is empty; for a scene with nothing in it, write `entities: []`";
            return Err(Error::invalid(cause).at(&document.name));
        }
        document.take_format(&mut value, FORMAT)?;
        Self::from_value(document, value)
    }

    pub fn from_value(document: Document, value: Value) -> Result<Self> {
        let mut file = Self {
            document,
            next_id: 0,
            versions: BTreeMap::new(),
            entries: Vec::new(),
        };
        let read = each_key(value, &FILE_KEYS, |key, value| file.take(key, value));
        read.map_err(|problem| file.document.explain(&problem))?;
        Ok(file)
    }

    fn take(&mut self, key: &str, value: Value) -> Result<(), Problem> {
        match (key, value) {
            ("next_id", value) => self.next_id = read(&value)?,
            ("versions", value) => self.versions = read(&value)?,
            ("entities", Value::List(items)) => {
                let entries = items.into_iter().enumerate();
                let entries = entries.map(|(at, item)| Entry::read(item).map_err(|p| p.within(at)));
                self.entries = entries.collect::<Result<_, _>>()?;
            }
            ("entities", Value::Null) => {}
            _ => {
                return Err(Problem::new(
                    "expected a list, with `- ` before each entity",
                ));
            }
        }
        Ok(())
    }

    /// The first id that the scene has never had.
    pub fn unused_id(&self) -> u64 {
        let instances = self.entries.iter().flat_map(|entry| &entry.instance);
        let own = self.entries.iter().flat_map(|entry| &entry.id);
        let highest = own.chain(instances.flat_map(|i| i.ids.values())).max();
        highest.map_or(1, |id| id + 1).max(self.next_id.min(MAX_ID))
    }

    /// The entry that an instance of this file is: the first without a parent.
    pub fn root(&self) -> Option<usize> {
        let mut parents = self.entries.iter().map(|entry| &entry.patch.parent);
        parents.position(|parent| parent.as_ref().is_none_or(String::is_empty))
    }

    /// A fault in one entry, with its file and line.
    pub fn explain(&self, entry: usize, problem: Problem) -> Error {
        self.document
            .explain(&problem.within(entry).within("entities"))
    }
}

impl Entry {
    /// The id that the file gives the entity, or with a path one of its members.
    pub fn id_of(&self, path: Option<&str>) -> Option<u64> {
        path.map_or(self.id, |path| {
            self.instance.as_ref()?.ids.get(path).copied()
        })
    }

    fn read(value: Value) -> Result<Self, Problem> {
        let mut entry = Self::default();
        each_key(value, &ENTRY_KEYS, |key, value| {
            if !["prefab", "ids", "overrides"].contains(&key) {
                return match key {
                    "id" => id(&value).map(|id| entry.id = Some(id)),
                    _ => entry.patch.take(key, value),
                };
            }
            entry.instance.get_or_insert_default().take(key, value)
        })?;
        if entry
            .instance
            .as_ref()
            .is_some_and(|i| i.prefab.0.is_empty())
        {
            return Err(Problem::new(
                "`prefab` is missing: it names the prefab's file",
            ));
        }
        Ok(entry)
    }
}

impl Instance {
    fn take(&mut self, key: &str, value: Value) -> Result<(), Problem> {
        if key == "prefab" {
            return read(&value).map(|prefab| self.prefab = prefab);
        }
        for (path, value) in map(value)? {
            let at_path = |problem: Problem| problem.within(&*path);
            if key == "ids" {
                self.ids.insert(path.clone(), id(&value).map_err(at_path)?);
                continue;
            }
            let mut patch = Patch::default();
            each_key(value.clone(), &OVERRIDE_KEYS, |key, v| patch.take(key, v))
                .map_err(at_path)?;
            self.overrides.push((path, patch, value));
        }
        Ok(())
    }
}

impl Patch {
    fn take(&mut self, key: &str, value: Value) -> Result<(), Problem> {
        match key {
            "name" => self.name = Some(word(&value)?),
            "parent" => self.parent = Some(word(&value)?),
            "tags" => self.tags = Some(words(&value)?),
            "without" => self.without = words(&value)?,
            "removed" => self.removed = read(&value)?,
            _ => self.components = map(value)?,
        }
        Ok(())
    }
}

/// Hands each entry of a map to `take`, under its key's proper spelling.
fn each_key(
    value: Value,
    keys: &[&'static str],
    mut take: impl FnMut(&'static str, Value) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut seen = 0_u32;
    for (typed, value) in map(value)? {
        let taken = match keys.iter().position(|key| key.eq_ignore_ascii_case(&typed)) {
            Some(at) if seen >> at & 1 == 1 => Err(Problem::new("this is given twice")),
            Some(at) => {
                seen |= 1 << at;
                take(keys[at], value)
            }
            None => Err(Problem::new(unknown_name(
                "key",
                &typed,
                keys.iter().copied(),
            ))),
        };
        taken.map_err(|problem| problem.within(&*typed))?;
    }
    Ok(())
}

fn map(value: Value) -> Result<Vec<(String, Value)>, Problem> {
    match value {
        Value::Map(entries) => Ok(entries),
        Value::Null => Ok(Vec::new()),
        other => Err(Problem::new(format!(
            "expected a map of `name: value`, found {}",
            other.summary()
        ))),
    }
}

fn read<T: Data>(value: &Value) -> Result<T, Problem> {
    T::from_bytes(&schema::from_value(&T::ty(), value)?).map_err(Problem::new)
}

fn id(value: &Value) -> Result<u64, Problem> {
    let id = word(value).ok().and_then(|text| text.parse().ok());
    id.filter(|id| (1..MAX_ID).contains(id)).ok_or_else(|| {
        let found = value.summary();
        Problem::new(format!(
            "expected an id above 0 and below {MAX_ID}, found {found}"
        ))
    })
}

/// Text, which for a name or a tag may look like a whole number.
pub fn word(value: &Value) -> Result<String, Problem> {
    match value {
        Value::Int(number) => Ok(number.to_string()),
        Value::Null => Ok(String::new()),
        other => read(other),
    }
}

/// A list of words, or one alone.
pub fn words(value: &Value) -> Result<Vec<String>, Problem> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::List(items) => {
            let each = items.iter().enumerate();
            each.map(|(at, item)| word(item).map_err(|p| p.within(at)))
                .collect()
        }
        one => Ok(vec![word(one)?]),
    }
}
